//! Spells a value for a URL, header or form, by OpenAPI's `style` and `explode`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

use super::Parameter;
use crate::disclosure::value::{members, plain};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub type Pairs = Vec<(String, String)>;

pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

pub fn query_string(pairs: &Pairs) -> String {
    let pairs = pairs.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value)));
    pairs.collect::<Vec<_>>().join("&")
}

/// A value as part of the path, unless some server or proxy would read it as a step up.
pub fn segment(parameter: &Parameter, value: &Value) -> Option<String> {
    let parts = flatten(value);
    let text = parts.join(",");
    let decoded = percent_decode_str(&text).decode_utf8_lossy();
    let climbs = decoded.split(['/', '\\', ';']).any(|part| matches!(part.trim(), "." | ".."));
    let (name, style) = (encode(&parameter.name), parameter.style.as_deref());
    let explodes = parameter.explode == Some(true);
    let (prefix, separator) = match style {
        Some("label") => (".".to_owned(), ".".to_owned()),
        Some("matrix") if explodes && value.is_object() => (";".to_owned(), ";".to_owned()),
        Some("matrix") => (format!(";{name}="), format!(";{name}=")),
        _ => (String::new(), ",".to_owned()),
    };
    let parts: Vec<_> = parts.iter().map(|part| encode(part)).collect();
    let comma = style.and_then(delimiter).map_or_else(|| ",".into(), encode);
    let encoded = if explodes { exploded(value, &parts, &separator) } else { parts.join(&comma) };
    let climbs = climbs || matches!(encoded.as_str(), "." | "..");
    (!encoded.is_empty() && !value.is_null() && !climbs).then(|| prefix + &encoded)
}

/// The flattened `parts` of `value`, with an object's as `key=value`.
fn exploded(value: &Value, parts: &[String], separator: &str) -> String {
    let pairs = parts.chunks(if value.is_object() { 2 } else { 1 }).map(|pair| pair.join("="));
    pairs.collect::<Vec<_>>().join(separator)
}

/// The pairs that stand for a parameter. Only a query or form can hold more than one.
pub fn spread(parameter: &Parameter, value: &Value, is_query: bool) -> Pairs {
    let (name, style) = (&parameter.name, parameter.style.as_deref().unwrap_or("form"));
    let explodes = is_query && parameter.explode.unwrap_or(style == "form");
    let one = |text: String| vec![(name.clone(), text)];
    match (style, value) {
        ("json", _) => one(value.to_string()),
        ("deepObject", _) if is_query => deep_pairs(name, value),
        (_, Value::Array(items)) if explodes => {
            items.iter().flat_map(|item| one(plain(item))).collect()
        }
        (_, Value::Object(_)) if explodes => {
            members(value).map(|(k, v)| (k.clone(), plain(v))).collect()
        }
        _ if parameter.explode == Some(true) => one(exploded(value, &flatten(value), ",")),
        _ => one(flatten(value).join(delimiter(style).unwrap_or(","))),
    }
}

fn delimiter(style: &str) -> Option<&'static str> {
    match style {
        "spaceDelimited" => Some(" "),
        "tabDelimited" => Some("\t"),
        "pipeDelimited" => Some("|"),
        _ => None,
    }
}

fn flatten(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(_) => {
            members(value).flat_map(|(key, value)| [key.clone(), plain(value)]).collect()
        }
        scalar => vec![plain(scalar)],
    }
}

/// `name[key]=value` for every leaf of `value`.
fn deep_pairs(name: &str, value: &Value) -> Pairs {
    let below = |key: &dyn std::fmt::Display, child| deep_pairs(&format!("{name}[{key}]"), child);
    match value {
        Value::Null => Vec::new(),
        Value::Object(members) => {
            members.iter().flat_map(|(key, child)| below(key, child)).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(i, child)| below(&i, child)).collect()
        }
        leaf => vec![(name.to_owned(), plain(leaf))],
    }
}
