//! What a tool definition costs at OpenAI, by the formula in its cookbook.
//!
//! The formula covers flat schemas. Here nested schemas are charged like properties, and every
//! other keyword as its JSON text, so that no part of a schema is free.

use serde_json::{Map, Value};

/// The cookbook's charge for a list of properties, for each property and for each enum value.
const ENTRY: i32 = 3;

/// The cost of one tool: the tokens of `texts`, plus `overhead`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolTexts {
    /// Strings to count, each on its own.
    pub texts: Vec<String>,
    /// Fixed tokens, apart from those that every tool costs.
    pub overhead: i32,
}

/// Splits a tool into the strings to count and its fixed tokens.
pub fn openai_texts(name: &str, description: &str, schema: &Value) -> ToolTexts {
    let mut tool = ToolTexts::default();
    tool.texts.push(format!("{name}:{}", without_full_stop(description)));
    let mut schemas = vec![(None, schema)];
    while let Some((key, schema)) = schemas.pop() {
        if let Some(key) = key {
            let kind = schema.get("type").map(text).unwrap_or_default();
            let description = without_full_stop(schema["description"].as_str().unwrap_or(""));
            tool.add(format!("{key}:{kind}:{description}"));
        } else if let Some(description) = schema["description"].as_str() {
            tool.add(description.to_owned());
        }
        for (keyword, value) in schema.as_object().into_iter().flat_map(Map::iter) {
            match (keyword.as_str(), value) {
                ("type" | "description" | "required" | "$schema", _)
                | ("additionalProperties", Value::Bool(_)) => {}
                ("properties" | "$defs" | "definitions", Value::Object(properties)) => {
                    tool.overhead += if properties.is_empty() { 0 } else { ENTRY };
                    schemas.extend(properties.iter().map(|(key, value)| (Some(key), value)));
                }
                ("enum", Value::Array(values)) if !values.is_empty() => {
                    tool.overhead -= ENTRY;
                    values.iter().for_each(|value| tool.add(text(value)));
                }
                ("items" | "additionalProperties", Value::Object(_)) => {
                    schemas.push((Some(keyword), value));
                }
                ("anyOf" | "oneOf" | "allOf" | "prefixItems", Value::Array(choices)) => {
                    schemas.extend(choices.iter().map(|choice| (Some(keyword), choice)));
                }
                _ => tool.add(format!("{keyword}:{value}")),
            }
        }
    }
    tool
}

impl ToolTexts {
    fn add(&mut self, text: String) {
        self.texts.push(text);
        self.overhead += ENTRY;
    }
}

fn without_full_stop(description: &str) -> &str {
    description.strip_suffix('.').unwrap_or(description)
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn follows_the_cookbook_on_a_flat_schema() {
        let schema = json!({ "type": "object", "required": ["city"], "properties": {
            "city": { "type": "string", "description": "A city." },
            "unit": { "type": "string", "description": "A unit", "enum": ["c", "f"] },
        } });
        let mut tool = openai_texts("weather", "Gets it.", &schema);
        tool.texts.sort();
        assert_eq!(
            tool.texts,
            ["c", "city:string:A city", "f", "unit:string:A unit", "weather:Gets it"]
        );
        assert_eq!(tool.overhead, 12);
    }

    #[test]
    fn a_tool_without_parameters_costs_its_heading() {
        for schema in [json!(null), json!({ "type": "object", "properties": {} })] {
            let tool = openai_texts("now", "", &schema);
            assert_eq!(tool, ToolTexts { texts: vec!["now:".into()], overhead: 0 });
        }
    }

    #[test]
    fn no_nested_text_is_free() {
        let schema = json!({ "description": "alpha", "$defs": { "bravo": { "enum": ["charlie", 7] } },
            "properties": { "list": { "items": { "anyOf": [
                { "properties": { "delta": { "description": "echo", "default": { "a": "foxtrot" } } } },
                { "not": { "const": "golf" } },
            ] } } } });
        let text = openai_texts("t", "", &schema).texts.concat();
        for word in ["alpha", "bravo", "charlie", "7", "delta", "echo", "foxtrot", "golf"] {
            assert!(text.contains(word), "{word}");
        }
    }
}
