//! A schema as a tool definition. Providers reject the whole request over one that they dislike.

use serde_json::{Map, Value};

use super::tree::{COMBINING, edit};
use super::{Schema, last_part, open_object};
use crate::disclosure::pages;
use crate::disclosure::value::one_or_many;

/// What the definitions attached to one tool may cost.
const DEFINITION_TOKENS: u32 = 4000;

impl Schema {
    /// The schema in draft 2020-12, with a plain object at the top and no outside references.
    pub fn portable(&self) -> Value {
        let mut root = self.root().clone();
        let Some(keywords) = root.as_object_mut() else { return open_object() };
        keywords.insert("type".to_owned(), "object".into());
        keywords.entry("properties").or_insert_with(|| Map::new().into());
        // Anthropic and OpenAI reject these at the top. Validation still applies them.
        for keyword in COMBINING.into_iter().chain(["$ref", "not", "enum"]) {
            keywords.shift_remove(keyword);
        }
        for (name, property) in self.properties(self.root(), &COMBINING) {
            if root["properties"].is_object() && root["properties"].get(name).is_none() {
                root["properties"][name] = property.clone();
            }
        }
        let required = self.required(self.root());
        if !required.is_empty() {
            root["required"] = required.as_slice().into();
        }
        let definitions = self.definitions(self.root(), usize::MAX);
        if self.shared.is_some() && !definitions.is_empty() {
            root["$defs"] = affordable(&definitions).into();
        }
        edit(&mut root, &modernise);
        root
    }
}

/// Respells the bounds and tuples of older drafts, and gives an array the `items` that OpenAI demands.
fn modernise(keywords: &mut Map<String, Value>) {
    let rename = |keywords: &mut Map<_, _>, old: &str, new: &str| {
        if let Some(value) = keywords.shift_remove(old) {
            keywords.insert(new.to_owned(), value);
        }
    };
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if let Some(&Value::Bool(is_exclusive)) = keywords.get(flag) {
            keywords.shift_remove(flag);
            if is_exclusive {
                rename(keywords, bound, flag);
            }
        }
    }
    if keywords.get("items").is_some_and(Value::is_array) {
        rename(keywords, "items", "prefixItems");
        rename(keywords, "additionalItems", "items");
    }
    // A reference into a tuple follows it to its new name.
    if let Some(Value::String(reference)) = keywords.get_mut("$ref") {
        for digit in 0..10 {
            *reference =
                reference.replace(&format!("/items/{digit}"), &format!("/prefixItems/{digit}"));
        }
    }
    if keywords.get("type").is_some_and(|names| one_or_many(names).iter().any(|n| n == "array")) {
        keywords.entry("items").or_insert_with(|| Map::new().into());
    }
}

/// The nearest definitions in full; those that they refer to beyond the budget accept anything.
fn affordable(definitions: &[(&str, &Value)]) -> Map<String, Value> {
    let texts = definitions.iter().map(|(_, schema)| schema.to_string());
    let whole = pages::fitting(texts, DEFINITION_TOKENS);
    let schemas = definitions.iter().enumerate().map(|(index, &(reference, schema))| {
        let schema = if index < whole { schema.clone() } else { Map::new().into() };
        (last_part(reference).to_owned(), schema)
    });
    schemas.collect()
}
