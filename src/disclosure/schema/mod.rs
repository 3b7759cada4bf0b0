//! JSON Schema: checking a schema, validating arguments against it, and showing it to a model.
//!
//! The established validators are each larger than this package's whole download budget, so this
//! is a small interpreter. It covers the assertions of drafts 4 to 2020-12, except `unevaluated*`
//! and `$dynamicRef`. What it does not understand it lets pass: the tool has the last word.

mod check;
mod portable;
mod render;
mod scalars;
mod tree;
mod validate;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::rc::Rc;

use percent_encoding::percent_decode_str;
use serde_json::Value;

pub use self::tree::Holds;
use self::tree::{COMBINING, walk};
use super::value::{elements, members, one_or_many, string};

/// How many of the nearest definitions lend their words to search.
const SEARCHED_DEFINITIONS: usize = 4;
const MAX_PARTS: usize = 64;

/// The schema of a tool's arguments.
pub struct Schema {
    root: OnceCell<Value>,
    /// The text from which a packed schema reads `root` again.
    json: String,
    /// A second document in which references are looked up, shared by a connector's actions.
    shared: Option<Rc<Value>>,
    searchable_text: OnceCell<String>,
}

impl Schema {
    /// Null stands for any object.
    pub fn new(root: Value, shared: Option<Rc<Value>>) -> Self {
        let root = if root.is_null() { open_object() } else { root }.into();
        Self { root, json: String::new(), shared, searchable_text: OnceCell::new() }
    }

    /// Swaps the tree for the `json` that it was read from, until it is next needed. A tree takes
    /// several times the memory, and most tools of a large catalog are only ever searched.
    pub fn packed(self, json: String) -> Self {
        self.searchable_text();
        Self { root: OnceCell::new(), json, ..self }
    }

    /// The names, descriptions and choices of the arguments, for search.
    pub fn searchable_text(&self) -> &str {
        self.searchable_text.get_or_init(|| {
            let mut text = String::new();
            if collect_words(self.root(), &mut text) {
                for (_, definition) in self.definitions(self.root(), SEARCHED_DEFINITIONS) {
                    collect_words(definition, &mut text);
                }
            }
            text
        })
    }

    /// The fields of the argument `name` that stand for a file, or for several.
    pub fn file_fields(&self, name: &str) -> Vec<String> {
        let is_file = |part: &&Value| {
            let media_type = part["contentMediaType"].as_str();
            part["format"] == "binary"
                || part["contentEncoding"] == "binary"
                || media_type.is_some_and(|media_type| media_type != "application/json")
        };
        let mut fields = self.properties(&self.root()["properties"][name], &COMBINING);
        let through = ["allOf", "anyOf", "oneOf", "items"];
        fields.retain(|(_, field)| self.parts(field, &through).iter().any(is_file));
        fields.into_iter().map(|(name, _)| name.to_owned()).collect()
    }

    /// The tree of a schema that is not packed.
    pub fn into_root(self) -> Value {
        self.root.into_inner().unwrap_or_default()
    }

    fn root(&self) -> &Value {
        self.root.get_or_init(|| serde_json::from_str(&self.json).unwrap_or_default())
    }

    fn resolve(&self, reference: &str) -> Option<&Value> {
        let pointer = pointer(reference)?;
        self.root().pointer(&pointer).or_else(|| self.shared.as_ref()?.pointer(&pointer))
    }

    /// Up to `limit` definitions that `start` leads to, nearest first, each with its reference.
    fn definitions<'s>(&'s self, start: &'s Value, limit: usize) -> Vec<(&'s str, &'s Value)> {
        let (mut found, mut seen) = (vec![("", start)], HashSet::new());
        let mut next = 0;
        while let Some(&(_, schema)) = found.get(next).filter(|_| found.len() <= limit) {
            walk(schema, &mut |node| {
                let reference = string(&node["$ref"]);
                let is_definition =
                    reference.split('/').any(|step| Holds::of(step) == Holds::Definitions);
                if is_definition && seen.insert(reference) {
                    let target = self.resolve(reference).filter(|&t| !std::ptr::eq(t, start));
                    found.extend(target.map(|target| (reference, target)));
                }
            });
            next += 1;
        }
        found.into_iter().skip(1).take(limit).collect()
    }

    /// The properties of all its [`Schema::parts`].
    fn properties<'s>(&'s self, schema: &'s Value, through: &[&str]) -> Vec<(&'s str, &'s Value)> {
        let parts = self.parts(schema, through).into_iter();
        parts.flat_map(|part| members(&part["properties"])).map(|(n, s)| (n.as_str(), s)).collect()
    }

    /// The names that `schema` requires, itself or through what it includes.
    fn required<'s>(&'s self, schema: &'s Value) -> Vec<&'s str> {
        let mut names = Vec::new();
        for part in self.parts(schema, &["allOf"]) {
            for name in elements(&part["required"]).iter().map(string) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names
    }

    /// `schema`, and what it includes by reference or `through` those keywords.
    fn parts<'s>(&'s self, schema: &'s Value, through: &[&str]) -> Vec<&'s Value> {
        let mut parts = vec![schema];
        for next in 0..MAX_PARTS {
            let Some(&part) = parts.get(next) else { break };
            let included = through.iter().filter_map(|&key| part.get(key)).flat_map(one_or_many);
            for other in self.resolve(string(&part["$ref"])).into_iter().chain(included) {
                if !parts.iter().any(|&known| std::ptr::eq(known, other)) {
                    parts.push(other);
                }
            }
        }
        parts
    }
}

/// Adds the words of `schema` to `text`, and tells whether it refers to others.
fn collect_words(schema: &Value, text: &mut String) -> bool {
    let mut has_references = false;
    let mut add = |words: &str| {
        text.push_str(words);
        text.push(' ');
    };
    walk(schema, &mut |node| {
        let mut description = "";
        // One pass over a schema's few keywords is quicker than looking up four.
        for (keyword, value) in members(node) {
            match keyword.as_str() {
                "properties" => members(value).for_each(|(name, _)| add(name)),
                "enum" => elements(value).iter().for_each(|choice| add(string(choice))),
                "description" => description = string(value),
                "$ref" => has_references = true,
                _ => {}
            }
        }
        add(description);
    });
    has_references
}

/// The name at the end of a reference.
fn last_part(reference: &str) -> &str {
    reference.rsplit('/').next().unwrap_or(reference)
}

/// The JSON pointer in a reference to the same document.
pub fn pointer(reference: &str) -> Option<String> {
    Some(percent_decode_str(reference.strip_prefix('#')?).decode_utf8_lossy().into())
}

/// A schema that accepts any object.
pub fn open_object() -> Value {
    serde_json::json!({ "type": "object", "properties": {} })
}
