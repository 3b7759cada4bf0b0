//! Finds what is wrong with a schema itself.

use serde_json::Value;

use super::{COMBINING, DEFINING, NAMING, NESTING, Schema, one_or_many};
use crate::disclosure::text::{label, line};
use crate::disclosure::value::{elements, members, string};

const TYPES: [&str; 7] = ["object", "array", "string", "number", "integer", "boolean", "null"];
const BOUNDS: [&str; 7] =
    ["minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems"];

/// A fault, and the path to it from the schema's root, such as `.properties.city.type`.
pub struct Flaw {
    pub path: String,
    pub problem: String,
}

impl Schema {
    /// Fails on the first thing that makes this no schema for a tool's arguments.
    pub fn check(&self) -> Result<(), Flaw> {
        let types = one_or_many(&self.root["type"]);
        if !self.root.is_object() || !types.iter().any(|name| name.is_null() || name == "object") {
            return Err(flaw("must be a JSON Schema of type \"object\""));
        }
        self.check_node(&self.root)
    }

    fn check_node(&self, schema: &Value) -> Result<(), Flaw> {
        if !schema.is_object() && !schema.is_boolean() {
            return Err(flaw("must be a schema: an object, or true or false"));
        }
        members(schema).try_for_each(|(keyword, value)| {
            self.check_keyword(keyword, value).map_err(|flaw| flaw.below(format!(".{keyword}")))
        })
    }

    fn check_keyword(&self, keyword: &str, value: &Value) -> Result<(), Flaw> {
        let is_type = |name: &Value| TYPES.contains(&string(name));
        let is_list = keyword == "enum" || keyword == "required" || COMBINING.contains(&keyword);
        match keyword {
            "type" if !one_or_many(value).iter().all(is_type) => {
                let found = line(&value.to_string(), 60);
                Err(flaw(format!("{found} is not one of {}", TYPES.join(", "))))
            }
            _ if is_list && !value.is_array() => Err(flaw("must be an array")),
            "required" if !elements(value).iter().all(Value::is_string) => {
                Err(flaw("must hold property names"))
            }
            _ if BOUNDS.contains(&keyword) && !value.is_number() => Err(flaw("must be a number")),
            "$ref" if string(value).starts_with("#/") && self.resolve(string(value)).is_none() => {
                Err(flaw(format!("{} leads nowhere", line(string(value), 200))))
            }
            _ if NAMING.contains(&keyword) || DEFINING.contains(&keyword) => {
                let children = value.as_object().ok_or_else(|| flaw("must be an object"))?;
                children.iter().try_for_each(|(name, child)| {
                    self.check_node(child).map_err(|flaw| flaw.below(format!(".{}", label(name))))
                })
            }
            _ if NESTING.contains(&keyword) && value.is_array() => {
                elements(value).iter().enumerate().try_for_each(|(index, child)| {
                    self.check_node(child).map_err(|flaw| flaw.below(format!("[{index}]")))
                })
            }
            _ if NESTING.contains(&keyword) => self.check_node(value),
            _ => Ok(()),
        }
    }
}

impl Flaw {
    fn below(self, parent: String) -> Self {
        Self { path: parent + &self.path, ..self }
    }
}

fn flaw(problem: impl Into<String>) -> Flaw {
    Flaw { path: String::new(), problem: problem.into() }
}
