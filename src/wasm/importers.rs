//! The module that reads `SKILL.md` and OpenAPI. Each function returns JSON text.

use serde_json::to_string;
use wasm_bindgen::prelude::*;

use super::room::make_room;
use crate::disclosure::import;

#[wasm_bindgen(js_name = importSkill)]
pub fn import_skill(text: &str, field: &str) -> Result<String, JsValue> {
    Ok(to_string(&import::import_skill(text, field)?).unwrap_or_default())
}

#[wasm_bindgen(js_name = importOpenApi)]
pub fn import_openapi(text: &str, name: &str, field: &str) -> Result<String, JsValue> {
    make_room(text.len());
    Ok(to_string(&import::import_openapi(text, name, field)?).unwrap_or_default())
}
