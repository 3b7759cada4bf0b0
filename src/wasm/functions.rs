//! The core's stateless functions.

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use super::convert::{from_js, named, to_js};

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
    crate::redact::masked(message)
}

#[wasm_bindgen(js_name = thinkingBudget)]
pub fn thinking_budget(requested: u32, output_limit: u32) -> Option<u32> {
    crate::models::thinking_budget(requested, output_limit)
}

#[wasm_bindgen]
pub fn withholding(vendor: &str, media_type: &str, length: usize) -> Option<String> {
    crate::models::withholding(named(vendor).unwrap_or_default(), media_type, length)
        .map(Into::into)
}

#[wasm_bindgen(js_name = shortCallId)]
pub fn short_call_id(id: &str) -> String {
    crate::models::short_call_id(id)
}
