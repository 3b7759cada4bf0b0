//! The adapters' decisions about their conversations.

use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use crate::pool::{self, Member};

#[wasm_bindgen]
pub fn continued(matching: JsValue) -> Result<Option<usize>, JsValue> {
    Ok(pool::continued(&from_js::<Vec<Member>>(matching)?))
}

#[wasm_bindgen]
pub fn eviction(members: JsValue) -> Result<JsValue, JsValue> {
    Ok(to_js(&pool::eviction(&from_js::<Vec<Member>>(members)?)))
}

#[wasm_bindgen(js_name = archiveKeys)]
pub fn archive_keys(saved: &str) -> JsValue {
    to_js(&pool::archive_keys(saved))
}
