//! Where a schema holds other schemas.

use serde_json::{Map, Value};

use crate::disclosure::value::one_or_many;

/// The keywords that make one schema of several.
pub const COMBINING: [&str; 3] = ["allOf", "anyOf", "oneOf"];

/// What the value of a keyword is.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// A schema, or a list of them.
    Schemas,
    /// Schemas by name.
    Named,
    /// Schemas by name, which are there only for others to refer to.
    Definitions,
    /// No schema.
    Data,
}

impl Holds {
    pub fn of(keyword: &str) -> Self {
        match keyword {
            "items" | "prefixItems" | "additionalItems" | "contains" => Self::Schemas,
            "additionalProperties" | "propertyNames" | "contentSchema" => Self::Schemas,
            "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" => Self::Schemas,
            "properties" | "patternProperties" | "dependentSchemas" => Self::Named,
            "$defs" | "definitions" => Self::Definitions,
            _ => Self::Data,
        }
    }
}

/// Visits `schema` and the schemas inside it, but not its definitions.
pub fn walk<'s>(schema: &'s Value, visit: &mut dyn FnMut(&'s Value)) {
    visit(schema);
    let Value::Object(keywords) = schema else { return };
    for (keyword, value) in keywords {
        match (Holds::of(keyword), value) {
            (Holds::Named, Value::Object(named)) => named.values().for_each(|s| walk(s, visit)),
            (Holds::Schemas, _) => one_or_many(value).iter().for_each(|s| walk(s, visit)),
            _ => {}
        }
    }
}

/// Lets `change` edit `schema`, and then each schema that is left inside it.
pub fn edit(schema: &mut Value, change: &dyn Fn(&mut Map<String, Value>)) {
    match schema {
        Value::Array(list) => list.iter_mut().for_each(|schema| edit(schema, change)),
        Value::Object(keywords) => {
            change(keywords);
            for (keyword, value) in keywords {
                match (Holds::of(keyword), value) {
                    (Holds::Data, _) => {}
                    (Holds::Named | Holds::Definitions, Value::Object(named)) => {
                        named.values_mut().for_each(|schema| edit(schema, change));
                    }
                    (_, value) => edit(value, change),
                }
            }
        }
        _ => {}
    }
}
