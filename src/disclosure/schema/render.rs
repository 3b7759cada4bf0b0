//! Shows a schema to a model in a reply.

use serde_json::Value;

use super::tree::edit;
use super::{Schema, last_part};
use crate::disclosure::names;
use crate::disclosure::text::line;
use crate::disclosure::value::string;
use crate::tokens::estimate;

/// The lengths to which descriptions are cut, in turn, until a schema fits its page.
const DESCRIPTION_LENGTHS: [usize; 3] = [200, 60, 0];
const MAX_TEMPLATE_DEPTH: usize = 3;

impl Schema {
    /// The schema on one line, then a line for each definition that it leads to, nearest first.
    pub fn lines(&self, room: u32) -> Vec<String> {
        self.lines_from("Parameters", self.root(), room)
    }

    /// The same for one definition, by its name or reference.
    pub fn definition_lines(&self, wanted: &str, room: u32) -> Result<Vec<String>, String> {
        let known = self.definitions(self.root(), usize::MAX);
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
                if estimate(&shortest) <= room / 4 * 3 {
                    break;
                }
                shortest = text(length);
            }
            shortest
        };
        schemas.map(render).collect()
    }

    /// An example of the argument `name` with its required parts, each value naming its type.
    pub fn template(&self, name: &str) -> Option<Value> {
        Some(self.template_of(self.root()["properties"].get(name)?, 0))
    }

    fn template_of(&self, schema: &Value, depth: usize) -> Value {
        let parts = self.parts(schema, &["allOf"]);
        let keyword = |name: &str| parts.iter().find_map(|part| part.get(name));
        let first = |name: &str| keyword(name).and_then(|list| list.get(0));
        if let Some(fixed) = keyword("const").or(first("enum")) {
            return fixed.clone();
        }
        if depth < MAX_TEMPLATE_DEPTH {
            let required = self.required(schema);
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
}

/// `schema` without what tells a model nothing, and with descriptions of at most `length`.
fn lean(schema: &Value, length: usize) -> Value {
    let mut lean = schema.clone();
    edit(&mut lean, &|keywords| {
        if let Some(description) = keywords.get_mut("description") {
            if length < usize::MAX {
                *description = line(string(description), length).into();
            }
            keywords.shift_remove("title");
        }
        if length == 0 {
            keywords.shift_remove("description");
        }
        for keyword in ["$schema", "$comment", "$defs", "definitions"] {
            keywords.shift_remove(keyword);
        }
    });
    lean
}
