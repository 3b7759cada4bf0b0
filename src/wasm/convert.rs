//! Values on their way across the boundary.

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

use crate::Error;

/// Makes plain objects, arrays and numbers: no `Map`, no `BigInt`.
pub fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&Serializer::new().serialize_maps_as_objects(true))
        .unwrap_or_else(JsValue::from)
}

#[cfg(feature = "core")]
pub fn from_js<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// The variant of an enum that has this name.
#[cfg(feature = "core")]
pub fn named<T: serde::de::DeserializeOwned>(name: &str) -> Option<T> {
    use serde::de::value::{Error, StrDeserializer};
    T::deserialize(StrDeserializer::<Error>::new(name)).ok()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        to_js(&error)
    }
}
