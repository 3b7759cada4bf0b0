//! Turns OpenAPI's schemas into plain JSON Schema for a request.
//!
//! References are kept, not expanded: that is what makes cycles harmless and large APIs cheap.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::node::Node;
use super::repairs;
use crate::disclosure::names;
use crate::disclosure::schema::Holds;
use crate::disclosure::value::{elements, string};

const DEFINITIONS: &str = "#/$defs/";

#[derive(Default)]
pub struct Schemas<'d> {
    /// The name of the definition for each place that has been referred to.
    names: HashMap<String, String>,
    pending: Vec<Node<'d>>,
    definitions: Map<String, Value>,
    /// The definitions to which an `allOf` adds properties.
    extended: Vec<String>,
}

impl<'d> Schemas<'d> {
    /// Converts an argument's schema. Its own reference is resolved, so that it hides nothing.
    pub fn argument(&mut self, node: &Node<'d>) -> Result<Value, String> {
        let says_more = |(keyword, _): (&String, _)| {
            keyword != "$ref" && keyword != "description" && is_understood(keyword)
        };
        if node.value.as_object().is_some_and(|keywords| keywords.iter().any(says_more)) {
            return self.convert(node);
        }
        let mut schema = self.convert(&node.follow()?)?;
        if let (Some(keywords), Some(about)) =
            (schema.as_object_mut(), node.value["description"].as_str())
        {
            keywords.insert("description".to_owned(), about.into());
        }
        Ok(schema)
    }

    /// Every definition that the converted schemas lead to.
    pub fn finish(mut self) -> Result<Map<String, Value>, String> {
        while let Some(node) = self.pending.pop() {
            let schema = self.convert(&node)?;
            self.definitions.insert(self.names[&node.place].clone(), schema);
        }
        for name in &self.extended {
            self.definitions[name].as_object_mut().into_iter().for_each(repairs::open);
        }
        Ok(self.definitions)
    }

    fn convert(&mut self, node: &Node<'d>) -> Result<Value, String> {
        match node.value {
            Value::Object(keywords) => self.convert_keywords(node, keywords),
            Value::Bool(_) => Ok(node.value.clone()),
            Value::Array(list) if !list.is_empty() => {
                node.elements()?.iter().map(|item| self.convert(item)).collect()
            }
            Value::Array(_) | Value::Null => Ok(json!({})),
            _ => Err(node.fault("must be a schema")),
        }
    }

    fn convert_keywords(
        &mut self,
        node: &Node<'d>,
        keywords: &'d Map<String, Value>,
    ) -> Result<Value, String> {
        let mut schema = Map::new();
        if let Some(target) = node.target()? {
            schema
                .insert("$ref".to_owned(), format!("{DEFINITIONS}{}", self.define(target)).into());
        }
        for (keyword, value) in keywords.iter().filter(|(k, v)| !repairs::is_unset(k, v)) {
            let value = match Holds::of(keyword) {
                Holds::Schemas => self.convert(&node.child(keyword, value))?,
                Holds::Named => self.convert_writable(&node.child(keyword, value))?,
                Holds::Data if is_kept(keyword) => repairs::keyword(keyword, value),
                Holds::Data | Holds::Definitions => continue,
            };
            // APIs tell their alternatives apart by a discriminator, so that several often match.
            let is_choice = keyword == "oneOf" && !keywords.contains_key("anyOf");
            schema.insert(if is_choice { "anyOf" } else { keyword }.to_owned(), value);
        }
        if schema.contains_key("required") || schema.contains_key("allOf") {
            self.reconcile_parts(&mut schema, node);
        }
        repairs::schema(&mut schema);
        let is_nullable = ["nullable", "x-nullable"].iter().any(|flag| node.value[flag] == true);
        Ok(if is_nullable { or_null(schema) } else { schema.into() })
    }

    fn convert_writable(&mut self, properties: &Node<'d>) -> Result<Value, String> {
        let mut converted = Map::new();
        for (name, node) in properties.members()? {
            if !is_read_only(&node) {
                converted.insert(name.to_owned(), self.convert(&node)?);
            }
        }
        Ok(converted.into())
    }

    /// Keeps a schema and the parts of its `allOf` from demanding what the others rule out.
    fn reconcile_parts(&mut self, schema: &mut Map<String, Value>, node: &Node<'d>) {
        let parts = node.get("allOf").elements().unwrap_or_default();
        let mut owners: Vec<_> = parts.iter().filter_map(|part| part.follow().ok()).collect();
        owners.retain(|part| ["properties", "allOf"].iter().any(|k| part.value.get(k).is_some()));
        owners.extend(node.value.get("properties").map(|_| node.clone()));
        let is_sent = |name: &Value| {
            !owners.iter().any(|owner| is_read_only(&owner.get("properties").get(string(name))))
        };
        let mut reconcile = |part: &mut Map<String, Value>| {
            let mut required =
                elements(&part.shift_remove("required").unwrap_or_default()).to_vec();
            required.retain(is_sent);
            part.extend((!required.is_empty()).then(|| ("required".to_owned(), required.into())));
            if owners.len() > 1 {
                repairs::open(part);
                let name = part.get("$ref").and_then(|to| string(to).strip_prefix(DEFINITIONS));
                self.extended.extend(name.map(str::to_owned));
            }
        };
        reconcile(schema);
        if let Some(Value::Array(parts)) = schema.get_mut("allOf") {
            parts.iter_mut().filter_map(Value::as_object_mut).for_each(reconcile);
        }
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

/// The keywords that constrain or explain a value. Examples and extensions are left out.
#[rustfmt::skip]
fn is_kept(keyword: &str) -> bool {
    matches!(keyword,
        "type" | "description" | "enum" | "const" | "default" | "format" | "pattern" | "required"
        | "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf"
        | "minLength" | "maxLength" | "minItems" | "maxItems" | "uniqueItems" | "minProperties"
        | "maxProperties" | "dependentRequired" | "deprecated" | "contentEncoding"
        | "contentMediaType")
}

fn is_understood(keyword: &str) -> bool {
    is_kept(keyword) || keyword == "nullable" || Holds::of(keyword) != Holds::Data
}

/// The server fills in such a property, and a request must not be asked for it.
fn is_read_only(node: &Node) -> bool {
    let is_marked = |node: &Node| node.value["readOnly"] == true;
    is_marked(node)
        || (node.value.get("$ref").is_some() && node.follow().is_ok_and(|t| is_marked(&t)))
}

/// OpenAPI 3.0's `nullable`, in JSON Schema.
fn or_null(mut schema: Map<String, Value>) -> Value {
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
