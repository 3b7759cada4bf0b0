//! The stateless functions behind `loadCore`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_name = estimateTokens)]
pub fn estimate_tokens(text: &str) -> u32 {
    crate::tokens::estimate(text)
}
