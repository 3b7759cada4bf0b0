//! Finds what is wrong with a schema itself.

use serde_json::Value;

use super::{Holds, Schema};
use crate::disclosure::text::{label, line};
use crate::disclosure::value::{elements, one_or_many, string};

const TYPES: [&str; 7] = ["object", "array", "string", "number", "integer", "boolean", "null"];

/// A fault, and the path to it from the schema's root, such as `.properties.city.type`.
pub struct Flaw {
    pub path: String,
    pub problem: String,
}

impl Schema {
    /// Fails on the first thing that makes this no schema for a tool's arguments.
    pub fn check(&self) -> Result<(), Flaw> {
        let types = one_or_many(&self.root()["type"]);
        if !self.root().is_object() || !types.iter().any(|name| name.is_null() || name == "object")
        {
            return Err(flaw("must be a JSON Schema of type \"object\""));
        }
        self.check_node(self.root())
    }

    fn check_node(&self, schema: &Value) -> Result<(), Flaw> {
        match schema {
            Value::Bool(_) => Ok(()),
            Value::Object(keywords) => keywords.iter().try_for_each(|(keyword, value)| {
                let checked = self.check_keyword(keyword, value);
                checked.map_err(|flaw| flaw.below(format!(".{keyword}")))
            }),
            _ => Err(flaw("must be a schema: an object, or true or false")),
        }
    }

    fn check_keyword(&self, keyword: &str, value: &Value) -> Result<(), Flaw> {
        let is_type = |name: &Value| TYPES.contains(&string(name));
        match keyword {
            "type" if !one_or_many(value).iter().all(is_type) => {
                let found = line(&value.to_string(), 60);
                Err(flaw(format!("{found} is not one of {}", TYPES.join(", "))))
            }
            "enum" | "required" | "allOf" | "anyOf" | "oneOf" if !value.is_array() => {
                Err(flaw("must be an array"))
            }
            "required" if !elements(value).iter().all(Value::is_string) => {
                Err(flaw("must hold property names"))
            }
            "minimum" | "maximum" | "multipleOf" | "minLength" | "maxLength" | "minItems"
            | "maxItems"
                if !value.is_number() =>
            {
                Err(flaw("must be a number"))
            }
            "$ref" if string(value).starts_with("#/") && self.resolve(string(value)).is_none() => {
                Err(flaw(format!("{} leads nowhere", line(string(value), 200))))
            }
            _ => self.check_children(Holds::of(keyword), value),
        }
    }

    fn check_children(&self, holds: Holds, value: &Value) -> Result<(), Flaw> {
        match (holds, value) {
            (Holds::Data, _) => Ok(()),
            (Holds::Schemas, Value::Array(list)) => {
                list.iter().enumerate().try_for_each(|(index, child)| {
                    self.check_node(child).map_err(|flaw| flaw.below(format!("[{index}]")))
                })
            }
            (Holds::Schemas, _) => self.check_node(value),
            (_, Value::Object(named)) => named.iter().try_for_each(|(name, child)| {
                self.check_node(child).map_err(|flaw| flaw.below(format!(".{}", label(name))))
            }),
            _ => Err(flaw("must be an object")),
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
