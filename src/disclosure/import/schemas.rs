//! Turns OpenAPI's schemas into plain JSON Schema for a request.
//!
//! References are kept, not expanded: that is what makes cycles harmless and large APIs cheap.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::references::Node;
use crate::disclosure::names;
use crate::disclosure::schema::{NAMING, NESTING};
use crate::disclosure::value::{elements, string};

/// The keywords that constrain or explain a value. Examples and extensions are left out.
const KEPT: &str = "type description enum const default format pattern required minimum maximum \
    exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems \
    minProperties maxProperties dependentRequired deprecated contentEncoding";

pub struct Schemas<'d> {
    document: &'d Value,
    /// The name of the definition for each place that has been referred to.
    names: HashMap<String, String>,
    pending: Vec<Node<'d>>,
    definitions: Map<String, Value>,
}

impl<'d> Schemas<'d> {
    pub fn new(document: &'d Value) -> Self {
        Self { document, names: HashMap::new(), pending: Vec::new(), definitions: Map::new() }
    }

    /// Converts an argument's schema. Its own reference is resolved, so that it hides nothing.
    pub fn argument(&mut self, node: &Node<'d>) -> Result<Value, String> {
        match node.value {
            Value::Null => Ok(json!({})),
            _ => self.convert(&node.follow(self.document)?),
        }
    }

    /// Every definition that the converted schemas lead to.
    pub fn finish(mut self) -> Result<Map<String, Value>, String> {
        while let Some(node) = self.pending.pop() {
            let schema = self.convert(&node)?;
            self.definitions.insert(self.names[&node.place].clone(), schema);
        }
        Ok(self.definitions)
    }

    fn convert(&mut self, node: &Node<'d>) -> Result<Value, String> {
        match node.value {
            Value::Object(_) => {}
            Value::Bool(_) => return Ok(node.value.clone()),
            Value::Array(_) => {
                return node.elements()?.iter().map(|item| self.convert(item)).collect();
            }
            Value::Null => return Ok(json!({})),
            _ => return Err(node.fault("must be a schema")),
        }
        let mut schema = Map::new();
        if let Some(target) = node.target(self.document)? {
            schema.insert("$ref".to_owned(), format!("#/$defs/{}", self.define(target)).into());
        }
        for (keyword, child) in node.members()? {
            let value = if NESTING.contains(&keyword) {
                self.convert(&child)?
            } else if NAMING.contains(&keyword) {
                let writable =
                    child.members()?.into_iter().filter(|(_, node)| !self.is_read_only(node));
                let writable: Vec<_> = writable.collect();
                let converted =
                    writable.iter().map(|(name, node)| Ok((name.to_string(), self.convert(node)?)));
                Value::Object(converted.collect::<Result<_, String>>()?)
            } else if KEPT.split(' ').any(|kept| kept == keyword) {
                child.value.clone()
            } else {
                continue;
            };
            // APIs tell their alternatives apart by a discriminator, so that several often match.
            let is_choice = keyword == "oneOf" && node.value.get("anyOf").is_none();
            schema.insert(if is_choice { "anyOf" } else { keyword }.to_owned(), value);
        }
        Ok(self.modernise(schema, node))
    }

    /// Respells what OpenAPI 3.0 says differently from JSON Schema.
    fn modernise(&self, mut schema: Map<String, Value>, node: &Node<'d>) -> Value {
        for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
            if schema.get(flag).is_some_and(Value::is_boolean)
                && schema.shift_remove(flag) == Some(true.into())
                && let Some(value) = schema.shift_remove(bound)
            {
                schema.insert(flag.to_owned(), value);
            }
        }
        // The parts of an `allOf` often require properties that another of them defines.
        let parts = node.get("allOf").elements().unwrap_or_default();
        let parts = parts.iter().filter_map(|part| part.follow(self.document).ok());
        let owners: Vec<_> =
            parts.chain([node.clone()]).map(|part| part.get("properties")).collect();
        let is_sent =
            |name: &Value| !owners.iter().any(|owner| self.is_read_only(&owner.get(string(name))));
        let prune = |schema: &mut Map<String, Value>| {
            let mut required =
                elements(&schema.shift_remove("required").unwrap_or_default()).to_vec();
            required.retain(is_sent);
            schema.extend((!required.is_empty()).then(|| ("required".to_owned(), required.into())));
        };
        prune(&mut schema);
        if let Some(Value::Array(parts)) = schema.get_mut("allOf") {
            parts.iter_mut().filter_map(Value::as_object_mut).for_each(prune);
        }
        // YAML reads an unquoted `1` or `true` as no string, and then no value would be valid.
        if let Some(Value::Array(choices)) =
            schema.get_mut("enum").filter(|_| node.value["type"] == "string")
        {
            for choice in
                choices.iter_mut().filter(|choice| choice.is_number() || choice.is_boolean())
            {
                *choice = choice.to_string().into();
            }
        }
        if node.value["nullable"] != true {
            return schema.into();
        }
        if ["$ref", "allOf", "anyOf"].iter().any(|keyword| schema.contains_key(*keyword)) {
            return json!({ "anyOf": [schema, { "type": "null" }] });
        }
        if let Some(name @ Value::String(_)) = schema.get_mut("type") {
            *name = json!([name, "null"]);
        }
        if let Some(Value::Array(choices)) = schema.get_mut("enum") {
            choices.extend((!choices.contains(&Value::Null)).then_some(Value::Null));
        }
        schema.into()
    }

    /// The server fills in such a property, and a request must not be asked for it.
    fn is_read_only(&self, node: &Node<'d>) -> bool {
        let is_marked = |node: &Node| node.value["readOnly"] == true;
        is_marked(node) || node.follow(self.document).is_ok_and(|target| is_marked(&target))
    }

    fn define(&mut self, target: Node<'d>) -> String {
        if let Some(name) = self.names.get(&target.place) {
            return name.clone();
        }
        let last = target.place.rsplit('/').next().unwrap_or_default();
        let mut name = names::portable(last);
        if self.definitions.contains_key(&name) {
            name = names::distinct(last, &target.place);
        }
        self.definitions.insert(name.clone(), Value::Null);
        self.names.insert(target.place.clone(), name.clone());
        self.pending.push(target);
        name
    }
}
