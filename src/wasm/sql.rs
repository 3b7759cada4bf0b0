//! The module that holds the SQL parser.

use wasm_bindgen::prelude::*;

use crate::disclosure::sql;
use crate::{Code, Error};

/// Takes a `SqlCheck` and returns a `Checked`, as JSON text. A refusal is thrown.
#[wasm_bindgen(js_name = checkSql)]
pub fn check_sql(request: &str) -> Result<String, JsValue> {
    let request = crate::json::parse(request, "check", Code::Internal)?;
    let checked = sql::check(&request).map_err(|why| Error::new(Code::InvalidOption, why))?;
    Ok(serde_json::to_string(&checked).unwrap_or_default())
}
