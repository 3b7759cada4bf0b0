//! The tool loop's decisions, for `run`.

use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};

#[wasm_bindgen(js_name = nextMove)]
pub fn next_move(progress: JsValue) -> Result<JsValue, JsValue> {
    Ok(to_js(&crate::agent::next_move(&from_js(progress)?)))
}

#[wasm_bindgen]
pub fn refusal(tool: &str, answer: &str) -> Option<String> {
    crate::disclosure::refusal(tool, &serde_json::from_str(answer).unwrap_or_default())
}

#[wasm_bindgen(js_name = failureText)]
pub fn failure_text(message: &str) -> String {
    crate::agent::failure_text(message)
}
