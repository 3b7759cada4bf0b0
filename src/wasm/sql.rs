//! The module that holds the SQL parser.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::disclosure::sql;

/// Takes a `SqlCheck` and returns a `Checked`, as JSON text. A refusal is thrown as a string.
#[wasm_bindgen(js_name = checkSql)]
pub fn check_sql(request: &str) -> Result<String, String> {
    let request = serde_json::from_str(request).map_err(|error| error.to_string())?;
    Ok(serde_json::to_string(&sql::check(&request)?).unwrap_or_default())
}
