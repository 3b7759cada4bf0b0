//! `$ref` inside one OpenAPI document.

use serde_json::Value;

use crate::disclosure::schema::pointer;
use crate::disclosure::text::line;

const MAX_CHAIN: usize = 32;

/// A value, and the JSON pointer at which it stands.
#[derive(Clone)]
pub struct Node<'d> {
    pub value: &'d Value,
    pub place: String,
}

impl<'d> Node<'d> {
    pub fn get(&self, key: &str) -> Self {
        let step = key.replace('~', "~0").replace('/', "~1");
        Self { value: &self.value[key], place: format!("{}/{step}", self.place) }
    }

    /// The elements of a list that may be absent.
    pub fn elements(&self) -> Result<Vec<Self>, String> {
        let element = |(index, value)| Self { value, place: format!("{}/{index}", self.place) };
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Array(values) => Ok(values.iter().enumerate().map(element).collect()),
            _ => Err(self.fault("must be a list")),
        }
    }

    /// The members of a mapping that may be absent.
    pub fn members(&self) -> Result<Vec<(&'d str, Self)>, String> {
        match self.value {
            Value::Null => Ok(Vec::new()),
            Value::Object(members) => {
                Ok(members.keys().map(|key| (key.as_str(), self.get(key))).collect())
            }
            _ => Err(self.fault("must be a mapping")),
        }
    }

    /// What this node's `$ref` points at, if it has one.
    pub fn target(&self, document: &'d Value) -> Result<Option<Self>, String> {
        let Some(reference) = self.value["$ref"].as_str() else { return Ok(None) };
        let fault = |problem| self.fault(&format!("$ref {} {problem}", line(reference, 200)));
        let path = pointer(reference)
            .ok_or_else(|| fault("is outside the document; bundle it into one file"))?;
        let value = document.pointer(&path).ok_or_else(|| fault("leads nowhere"))?;
        Ok(Some(Self { value, place: format!("#{path}") }))
    }

    /// The end of a chain of references.
    pub fn follow(&self, document: &'d Value) -> Result<Self, String> {
        let mut node = self.clone();
        for _ in 0..MAX_CHAIN {
            let Some(target) = node.target(document)? else { return Ok(node) };
            node = target;
        }
        Err(self.fault("its $ref leads only to other references"))
    }

    pub fn fault(&self, problem: &str) -> String {
        format!("at {}: {problem}", line(&self.place, 300))
    }
}
