//! Request bodies: JSON, forms and plain text.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_128;

use super::action::Body;
use super::request::{Pairs, deep_pairs, join_pairs};
use crate::disclosure::value::{members, plain};

/// The `Content-Type` and text of a body.
pub fn encode(format: &Body, value: &Value) -> (String, String) {
    let content_type = format.content_type.clone();
    match content_type.to_ascii_lowercase() {
        // JSON Lines are no single value.
        kind if kind.contains("ndjson") || kind.contains("jsonl") => {
            let lines = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            (
                content_type,
                lines.iter().map(|line| plain(line).trim_end().to_owned() + "\n").collect(),
            )
        }
        kind if kind.contains("json") => (content_type, value.to_string()),
        kind if kind.starts_with("application/x-www-form-urlencoded") => {
            (content_type, join_pairs(&fields(format, value), "&"))
        }
        kind if kind.starts_with("multipart/form-data") => multipart(format, value),
        _ => (content_type, plain(value)),
    }
}

fn fields(format: &Body, value: &Value) -> Pairs {
    let mut pairs = Vec::new();
    for (name, value) in members(value) {
        match value {
            _ if format.deep_fields.contains(name) => pairs.extend(deep_pairs(name, value)),
            Value::Null => {}
            Value::Array(items) => {
                pairs.extend(items.iter().map(|item| (name.clone(), plain(item))))
            }
            _ => pairs.push((name.clone(), plain(value))),
        }
    }
    pairs
}

fn multipart(format: &Body, value: &Value) -> (String, String) {
    // The content cannot hold its own hash, so it cannot end a part early.
    let boundary = format!("{:032x}", xxh3_128(value.to_string().as_bytes()));
    let mut text = String::new();
    for (name, value) in fields(format, value) {
        let name = name.replace('"', "%22").replace('\r', "%0D").replace('\n', "%0A");
        let file = if format.file_fields.contains(&name) {
            format!("; filename=\"{name}\"")
        } else {
            String::new()
        };
        text += &format!(
            "--{boundary}\r\nContent-Disposition: form-data; name=\"{name}\"{file}\r\n\r\n{value}\r\n"
        );
    }
    (format!("multipart/form-data; boundary={boundary}"), format!("{text}--{boundary}--\r\n"))
}
