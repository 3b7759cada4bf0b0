//! The stateless functions behind `loadCore`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_name = estimateInbox)]
pub fn estimate_inbox(length: usize) -> u32 {
    super::inbox::read(length, crate::tokens::estimate)
}
