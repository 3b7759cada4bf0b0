//! The tool loop's decision, for `run`.

use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};

#[wasm_bindgen(js_name = nextMove)]
pub fn next_move(progress: JsValue) -> Result<JsValue, JsValue> {
    Ok(to_js(&crate::agent::next_move(&from_js(progress)?)))
}
