//! JSON Schema: checking a schema, validating arguments against it, and showing it to a model.
//!
//! The established validators are each larger than this package's whole download budget, so this
//! is a small interpreter. It covers the assertions of drafts 4 to 2020-12, except `unevaluated*`
//! and `$dynamicRef`. What it does not understand it lets pass: the tool has the last word.

mod check;
mod render;
mod scalars;
mod validate;

use std::collections::HashSet;
use std::rc::Rc;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::value::{elements, members, string};

/// Keywords that hold a schema, or a list of them.
pub const NESTING: [&str; 13] = [
    "items",
    "prefixItems",
    "additionalItems",
    "contains",
    "additionalProperties",
    "propertyNames",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "if",
    "then",
    "else",
];
/// Keywords that hold schemas by name.
pub const NAMING: [&str; 3] = ["properties", "patternProperties", "dependentSchemas"];
/// Keywords that hold schemas only so that others can refer to them.
const DEFINING: [&str; 2] = ["$defs", "definitions"];
const COMBINING: [&str; 3] = ["allOf", "anyOf", "oneOf"];

/// The schema of a tool's arguments.
pub struct Schema {
    root: Value,
    /// A second document in which references are looked up, shared by a connector's actions.
    shared: Option<Rc<Value>>,
}

impl Schema {
    /// Null stands for any object.
    pub fn new(root: Value, shared: Option<Rc<Value>>) -> Self {
        Self { root: if root.is_null() { open_object() } else { root }, shared }
    }

    /// The names, descriptions and choices of the arguments, for search.
    pub fn searchable_text(&self) -> String {
        let mut text = String::new();
        let mut collect = |schema: &Value| {
            let names = members(&schema["properties"]).map(|(name, _)| name.as_str());
            let choices = elements(&schema["enum"]).iter().map(string);
            for words in names.chain(choices).chain([string(&schema["description"])]) {
                text.extend([words, " "]);
            }
        };
        walk(&self.root, &mut collect);
        for (_, definition) in self.definitions(&self.root, 4) {
            walk(definition, &mut collect);
        }
        text
    }

    fn resolve(&self, reference: &str) -> Option<&Value> {
        let pointer = pointer(reference)?;
        self.root.pointer(&pointer).or_else(|| self.shared.as_ref()?.pointer(&pointer))
    }

    /// Up to `limit` definitions that `start` leads to, nearest first, each with its reference.
    fn definitions<'s>(&'s self, start: &'s Value, limit: usize) -> Vec<(&'s str, &'s Value)> {
        let (mut found, mut seen) = (vec![("", start)], HashSet::new());
        let mut next = 0;
        while let Some(&(_, schema)) = found.get(next).filter(|_| found.len() <= limit) {
            walk(schema, &mut |node| {
                let reference = string(&node["$ref"]);
                let is_definition =
                    reference.split('/').nth(1).is_some_and(|k| DEFINING.contains(&k));
                if is_definition && seen.insert(reference) {
                    let target = self.resolve(reference).filter(|&t| !std::ptr::eq(t, start));
                    found.extend(target.map(|target| (reference, target)));
                }
            });
            next += 1;
        }
        found.into_iter().skip(1).take(limit).collect()
    }
}

/// The JSON pointer in a reference to the same document.
pub fn pointer(reference: &str) -> Option<String> {
    Some(percent_decode_str(reference.strip_prefix('#')?).decode_utf8_lossy().into())
}

/// A schema that accepts any object.
pub fn open_object() -> Value {
    serde_json::json!({ "type": "object", "properties": {} })
}

/// Visits `schema` and the schemas inside it, without following references.
fn walk<'s>(schema: &'s Value, visit: &mut dyn FnMut(&'s Value)) {
    visit(schema);
    for (keyword, value) in members(schema) {
        if NAMING.contains(&keyword.as_str()) {
            members(value).for_each(|(_, child)| walk(child, visit));
        } else if NESTING.contains(&keyword.as_str()) {
            one_or_many(value).iter().for_each(|child| walk(child, visit));
        }
    }
}

fn one_or_many(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
