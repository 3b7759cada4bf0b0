//! Shows a schema to a model: in a reply, or as a tool definition.

use serde_json::{Map, Value};

use super::{COMBINING, DEFINING, NAMING, NESTING, Schema, open_object};
use crate::disclosure::text::line;
use crate::disclosure::value::{elements, members, string};
use crate::disclosure::{names, pages};
use crate::tokens::estimate;

/// The lengths to which descriptions are cut, in turn, until a schema fits its page.
const DESCRIPTION_LENGTHS: [usize; 3] = [200, 60, 0];
/// What the definitions attached to one eager tool may cost.
const EAGER_DEFINITION_TOKENS: u32 = 4000;
const MAX_TEMPLATE_DEPTH: usize = 3;

impl Schema {
    /// The schema on one line, then a line for each definition that it leads to, nearest first.
    pub fn lines(&self, room: u32) -> Vec<String> {
        self.lines_from("Parameters", &self.root, room)
    }

    /// The same for one definition, by its name or reference.
    pub fn definition_lines(&self, wanted: &str, room: u32) -> Result<Vec<String>, String> {
        let known = self.definitions(&self.root, usize::MAX);
        match known.iter().find(|(reference, _)| last_part(reference) == last_part(wanted)) {
            Some((reference, schema)) => Ok(self.lines_from(reference, schema, room)),
            None => {
                let mut known = known.iter().map(|(reference, _)| last_part(reference));
                Err(names::unknown("definition", wanted, &mut known))
            }
        }
    }

    fn lines_from(&self, title: &str, start: &Value, room: u32) -> Vec<String> {
        let schemas = [(title, start)].into_iter().chain(self.definitions(start, usize::MAX));
        let render = |(title, schema)| {
            let text = |length| format!("{}: {}", line(title, 300), lean(schema, length));
            let mut shortest = text(usize::MAX);
            for length in DESCRIPTION_LENGTHS {
                if estimate(&shortest) > room / 4 * 3 {
                    shortest = text(length);
                }
            }
            shortest
        };
        schemas.map(render).collect()
    }

    /// The schema as providers accept it: a plain object at the top, and no outside references.
    pub fn standalone(&self) -> Value {
        let mut root = self.root.clone();
        let Some(keywords) = root.as_object_mut() else { return open_object() };
        keywords.insert("type".to_owned(), "object".into());
        keywords.entry("properties").or_insert_with(|| Map::new().into());
        // Anthropic and OpenAI reject these at the top. Validation still applies them.
        for keyword in COMBINING.into_iter().chain(["$ref", "not", "enum"]) {
            keywords.shift_remove(keyword);
        }
        for (name, property) in self.properties(&self.root, &COMBINING) {
            if root["properties"].is_object() && root["properties"].get(name).is_none() {
                root["properties"][name] = property.clone();
            }
        }
        let definitions = self.definitions(&self.root, usize::MAX);
        if self.shared.is_some() && !definitions.is_empty() {
            root["$defs"] = affordable(&definitions).into();
        }
        root
    }

    /// An example of the argument `name` with its required parts, each value naming its type.
    pub fn template(&self, name: &str) -> Option<Value> {
        Some(self.template_of(self.root["properties"].get(name)?, 0))
    }

    fn template_of(&self, schema: &Value, depth: usize) -> Value {
        let parts = self.parts(schema, &["allOf"]);
        let keyword = |name: &str| parts.iter().find_map(|part| part.get(name));
        let first = |name: &str| keyword(name).and_then(|list| list.get(0));
        if let Some(fixed) = keyword("const").or(first("enum")) {
            return fixed.clone();
        }
        if depth < MAX_TEMPLATE_DEPTH {
            let required = parts.iter().flat_map(|part| elements(&part["required"]));
            let required: Vec<_> = required.map(string).collect();
            let mut properties = self.properties(schema, &["allOf"]);
            if !properties.is_empty() {
                properties.retain(|(name, _)| required.contains(name) || required.is_empty());
                properties.truncate(if required.is_empty() { 4 } else { 12 });
                let fill =
                    |(name, schema): (&str, _)| (name.into(), self.template_of(schema, depth + 1));
                return Value::Object(properties.into_iter().map(fill).collect());
            }
            if let Some(items) = keyword("items") {
                return Value::Array(vec![self.template_of(items, depth + 1)]);
            }
            if let Some(alternative) = first("anyOf").or(first("oneOf")) {
                return self.template_of(alternative, depth + 1);
            }
        }
        format!("<{}>", first("type").or(keyword("type")).map_or("value", string)).into()
    }

    fn properties<'s>(&'s self, schema: &'s Value, through: &[&str]) -> Vec<(&'s str, &'s Value)> {
        let parts = self.parts(schema, through).into_iter();
        parts.flat_map(|part| members(&part["properties"])).map(|(n, s)| (n.as_str(), s)).collect()
    }

    /// `schema`, and what it includes by reference or `through` those keywords.
    fn parts<'s>(&'s self, schema: &'s Value, through: &[&str]) -> Vec<&'s Value> {
        let mut parts = vec![schema];
        for next in 0..64 {
            let Some(&part) = parts.get(next) else { break };
            let included = through.iter().flat_map(|keyword| elements(&part[keyword]));
            for other in self.resolve(string(&part["$ref"])).into_iter().chain(included) {
                if !parts.iter().any(|&known| std::ptr::eq(known, other)) {
                    parts.push(other);
                }
            }
        }
        parts
    }
}

/// The nearest definitions in full; those that they refer to beyond the budget accept anything.
fn affordable(definitions: &[(&str, &Value)]) -> Map<String, Value> {
    let texts = definitions.iter().map(|(_, schema)| schema.to_string());
    let whole = pages::fitting(texts, EAGER_DEFINITION_TOKENS);
    let schemas = definitions.iter().enumerate().map(|(index, &(reference, schema))| {
        let schema = if index < whole { schema.clone() } else { Map::new().into() };
        (last_part(reference).to_owned(), schema)
    });
    schemas.collect()
}

fn last_part(reference: &str) -> &str {
    reference.rsplit('/').next().unwrap_or(reference)
}

/// `schema` without what tells a model nothing, and with descriptions of at most `length`.
fn lean(schema: &Value, length: usize) -> Value {
    let keywords = match schema {
        Value::Object(keywords) => keywords,
        Value::Array(list) => return list.iter().map(|schema| lean(schema, length)).collect(),
        _ => return schema.clone(),
    };
    let kept = keywords.iter().filter_map(|(keyword, value)| {
        let value = match keyword.as_str() {
            "$schema" | "$comment" => return None,
            "title" if keywords.contains_key("description") => return None,
            "description" if length == 0 => return None,
            "description" if length < usize::MAX => line(string(value), length).into(),
            keyword if DEFINING.contains(&keyword) => return None,
            keyword if NESTING.contains(&keyword) => lean(value, length),
            keyword if NAMING.contains(&keyword) => Value::Object(
                members(value).map(|(name, schema)| (name.clone(), lean(schema, length))).collect(),
            ),
            _ => value.clone(),
        };
        Some((keyword.clone(), value))
    });
    Value::Object(kept.collect())
}
