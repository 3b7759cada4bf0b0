//! Slips that published documents make, and that have one sensible reading. Taken at its word,
//! each would refuse the whole document or leave an argument with no valid value.

use serde_json::{Map, Value, json};

use crate::disclosure::value::{one_or_many, plain, string};

/// Generators write what they have no value for as null, or as an empty list.
pub fn is_unset(keyword: &str, value: &Value) -> bool {
    match keyword {
        "const" | "default" => false,
        "enum" | "allOf" | "anyOf" | "oneOf" | "prefixItems" if *value == json!([]) => true,
        _ => value.is_null(),
    }
}

/// The value of a keyword that holds no schema.
pub fn keyword(keyword: &str, value: &Value) -> Value {
    match (keyword, value) {
        // YAML reads an unquoted `null` as no name.
        ("type", Value::Array(names)) => names.iter().map(|n| plain(n).to_lowercase()).collect(),
        ("type", Value::String(name)) => name.to_lowercase().into(),
        ("pattern", Value::String(pattern)) => without_slashes(pattern).into(),
        (_, Value::String(digits)) if keyword.starts_with("min") || keyword.starts_with("max") => {
            digits.parse().map_or_else(|_| value.clone(), Value::Number)
        }
        _ => value.clone(),
    }
}

/// A pattern that was copied from code, such as `/^a+$/i`.
fn without_slashes(pattern: &str) -> &str {
    let literal = pattern.strip_prefix('/').filter(|rest| rest.starts_with('^'));
    match literal.and_then(|rest| rest.rsplit_once('/')) {
        Some((inner, "" | "g" | "u")) => inner,
        // JSON Schema has no flags, and the empty pattern matches anything.
        Some(_) => "",
        None => pattern,
    }
}

/// Keywords that contradict the schema's `type`.
pub fn schema(schema: &mut Map<String, Value>) {
    let Some(types) = schema.get("type").cloned() else { return };
    let mut types = one_or_many(&types).iter().map(string).filter(|&name| name != "null");
    let (Some(only_type), None) = (types.next(), types.next()) else { return };
    if only_type == "file" {
        schema.extend([("type".into(), "string".into()), ("format".into(), "binary".into())]);
    }
    let Some(Value::Array(choices)) = schema.get_mut("enum") else { return };
    for choice in choices.iter_mut() {
        *choice = match (only_type, &*choice) {
            ("string", Value::Number(_) | Value::Bool(_)) => choice.to_string().into(),
            ("integer" | "number" | "boolean", Value::String(text)) => {
                serde_json::from_str(text).unwrap_or_else(|_| choice.clone())
            }
            _ => continue,
        };
    }
    // These are the choices for its items.
    if only_type == "array" && !choices.iter().any(Value::is_array) {
        let choices = schema.shift_remove("enum").unwrap_or_default();
        if let Value::Object(items) = schema.entry("items").or_insert(json!({})) {
            items.entry("enum").or_insert(choices);
        }
    }
}

/// Generators close each class of a hierarchy, which would forbid the properties of the others.
pub fn open(part: &mut Map<String, Value>) {
    if part.get("additionalProperties") == Some(&Value::Bool(false)) {
        part.shift_remove("additionalProperties");
    }
}
