//! Lenient reading of JSON that models and servers wrote.

use serde_json::Value;

/// A value as plain text: a string without its quotes, and anything else as JSON.
pub fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        // Models write `5.0` for an integer, which a server would not take for one.
        _ => value.to_string().trim_end_matches(".0").to_owned(),
    }
}

/// The elements of an array, and nothing for any other value.
pub fn elements(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The elements of an array, and any other value alone.
pub fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The members of an object, and nothing for any other value.
pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// A string, and the empty string for any other value.
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A call's arguments. Models leave out empty ones, and often send nested ones as JSON text.
pub fn arguments(value: &Value) -> Value {
    match value {
        Value::String(json) if !json.trim().is_empty() => {
            serde_json::from_str(json).unwrap_or_else(|_| value.clone())
        }
        Value::Null | Value::String(_) => Value::Object(Default::default()),
        _ => value.clone(),
    }
}
