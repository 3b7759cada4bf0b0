//! The stateless functions behind `loadCore`.

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::{from_js, to_js};

#[wasm_bindgen(js_name = estimateInbox)]
pub fn estimate_inbox(length: usize) -> u32 {
    super::inbox::read(length, crate::tokens::estimate)
}

#[wasm_bindgen]
pub fn threshold(context_window: u32, max_output_tokens: Option<u32>) -> u32 {
    crate::compaction::threshold(context_window, max_output_tokens)
}

#[wasm_bindgen]
pub fn classify(failure: JsValue) -> Result<JsValue, JsValue> {
    Ok(to_js(&crate::models::classify(&from_js(failure)?)))
}

#[wasm_bindgen]
pub fn redact(message: &str) -> String {
    crate::redact::summary(message)
}
