//! Request bodies: JSON, forms and plain text.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_128;

use super::Parameter;
use super::styles::{Pairs, query_string, spread};
use crate::disclosure::value::{members, one_or_many, plain};

/// The format of an action's body.
pub struct Body {
    pub content_type: String,
    pub styled_fields: Vec<Parameter>,
    pub file_fields: Vec<String>,
    pub is_required: bool,
}

impl Body {
    /// The `Content-Type` and text of a body.
    pub fn encode(&self, value: &Value) -> (String, String) {
        let text = if self.is_multipart() {
            return self.multipart(value);
        } else if self.is("ndjson") || self.is("jsonl") {
            one_or_many(value).iter().map(|line| plain(line).trim_end().to_owned() + "\n").collect()
        } else if self.is("json") {
            value.to_string()
        } else if self.is("x-www-form-urlencoded") && !value.is_string() {
            query_string(&self.fields(value))
        } else {
            plain(value)
        };
        (self.content_type.clone(), text)
    }

    pub fn is_multipart(&self) -> bool {
        self.is("multipart/form-data")
    }

    fn is(&self, format: &str) -> bool {
        self.content_type.to_ascii_lowercase().contains(format)
    }

    fn fields(&self, value: &Value) -> Pairs {
        let mut pairs = Vec::new();
        for (name, value) in members(value).filter(|(_, value)| !value.is_null()) {
            match self.styled_fields.iter().find(|field| field.name == *name) {
                Some(field) => pairs.extend(spread(field, value, true)),
                None => pairs.extend(one_or_many(value).iter().map(|v| (name.clone(), plain(v)))),
            }
        }
        pairs
    }

    fn multipart(&self, value: &Value) -> (String, String) {
        // The content cannot hold its own hash, so it cannot end a part early.
        let boundary = format!("{:032x}", xxh3_128(value.to_string().as_bytes()));
        let mut text = String::new();
        for (name, value) in self.fields(value) {
            let is_file = self.file_fields.contains(&name);
            let name = name.replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A");
            text += &format!("--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"");
            if is_file {
                text += &format!("; filename=\"{name}\"");
            }
            text += &format!("\r\n\r\n{value}\r\n");
        }
        (format!("multipart/form-data; boundary={boundary}"), format!("{text}--{boundary}--\r\n"))
    }
}
