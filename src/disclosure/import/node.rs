//! A place in an OpenAPI document, from which `$ref` can be followed and a fault reported.

use serde_json::Value;

use crate::disclosure::schema::pointer;
use crate::disclosure::text::line;

const MAX_CHAIN: usize = 32;

/// A value, and the JSON pointer at which it stands.
#[derive(Clone)]
pub struct Node<'d> {
    pub value: &'d Value,
    pub place: String,
    document: &'d Value,
}

impl<'d> Node<'d> {
    pub fn root(document: &'d Value) -> Self {
        Self { value: document, place: "#".to_owned(), document }
    }

    pub fn get(&self, key: &str) -> Self {
        self.child(key, &self.value[key])
    }

    /// [`Node::get`], when the member's `value` is already in hand.
    pub fn child(&self, key: &str, value: &'d Value) -> Self {
        let place = if key.contains(['~', '/']) {
            [&self.place, "/", &key.replace('~', "~0").replace('/', "~1")].concat()
        } else {
            [&self.place, "/", key].concat()
        };
        Self { value, place, ..*self }
    }

    /// The elements of a list that may be absent.
    pub fn elements(&self) -> Result<Vec<Self>, String> {
        let element = |(index, value): (usize, _)| self.child(&index.to_string(), value);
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
            // PHP writes an empty mapping as an empty list.
            Value::Array(list) if list.is_empty() => Ok(Vec::new()),
            Value::Object(members) => {
                Ok(members.iter().map(|(key, value)| (&**key, self.child(key, value))).collect())
            }
            _ => Err(self.fault("must be a mapping")),
        }
    }

    /// What this node's `$ref` points at, if it has one.
    pub fn target(&self) -> Result<Option<Self>, String> {
        let Some(reference) = self.value["$ref"].as_str() else { return Ok(None) };
        let fault = |problem| self.fault(&format!("$ref {} {problem}", line(reference, 200)));
        let path = pointer(reference)
            .ok_or_else(|| fault("is outside the document; bundle it into one file"))?;
        let value = self.document.pointer(&path).ok_or_else(|| fault("leads nowhere"))?;
        Ok(Some(Self { value, place: format!("#{path}"), ..*self }))
    }

    /// The end of a chain of references.
    pub fn follow(&self) -> Result<Self, String> {
        let mut node = self.clone();
        for _ in 0..MAX_CHAIN {
            let Some(target) = node.target()? else { return Ok(node) };
            node = target;
        }
        Err(self.fault("its $ref leads only to other references"))
    }

    pub fn fault(&self, problem: &str) -> String {
        format!("at {}: {problem}", line(&self.place, 300))
    }
}
