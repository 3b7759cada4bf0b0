//! Builds a request from validated arguments. No argument can move it off the base URL.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;

use super::action::{Location, Parameter, Route};
use super::body;
use super::credentials::Credential;
use crate::disclosure::text::label;
use crate::disclosure::value::{members, plain};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A request, ready for `fetch`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct HttpRequest {
    /// In upper case.
    pub method: String,
    /// Absolute, with its query.
    pub url: String,
    /// Names and values.
    pub headers: Vec<(String, String)>,
    /// The encoded body.
    pub body: Option<String>,
}

pub type Pairs = Vec<(String, String)>;

pub fn is_base_url(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once("://") else { return false };
    let authority = rest.split('/').next().unwrap_or_default();
    ["http", "https"].iter().any(|known| known.eq_ignore_ascii_case(scheme))
        && !authority.is_empty()
        && !authority.contains('@')
        && !url.contains(['?', '#', '\\', '{', ' '])
}

pub fn build(
    base_url: &str,
    route: &Route,
    input: &Value,
    credentials: &[Credential],
) -> Result<HttpRequest, String> {
    let mut path = route.path.clone();
    let mut placed: Vec<(Location, String, String)> = Vec::new();
    for slot in &route.slots {
        let (parameter, value) = (&slot.parameter, &input[&slot.argument]);
        match slot.location {
            Location::Path => {
                let text = segment(parameter, value).ok_or_else(|| {
                    format!(
                        "{} cannot be empty or hold a `.` or `..` segment",
                        label(&slot.argument)
                    )
                })?;
                path = path.replace(&format!("{{{}}}", parameter.name), &text);
            }
            _ if value.is_null() => {}
            location => {
                let pairs = spread(parameter, value, location == Location::Query).into_iter();
                placed.extend(pairs.map(|(name, value)| (location, name, value)));
            }
        }
    }
    for Credential { location, name, value, .. } in credentials {
        placed.retain(|(place, other, _)| place != location || !other.eq_ignore_ascii_case(name));
        placed.push((*location, name.clone(), value.clone()));
    }
    let at = |location| -> Pairs {
        let here = placed.iter().filter(|(place, ..)| *place == location);
        here.map(|(_, name, value)| (name.clone(), value.clone())).collect()
    };
    let mut url = format!("{}{path}", base_url.trim_end_matches('/'));
    let (query, cookies, mut headers) =
        (at(Location::Query), at(Location::Cookie), at(Location::Header));
    if !query.is_empty() {
        url.extend([if path.contains('?') { "&" } else { "?" }, &join_pairs(&query, "&")]);
    }
    if !cookies.is_empty() {
        headers.push(("Cookie".to_owned(), cookie_header(&cookies)));
    }
    if let Some((name, _)) = headers.iter().find(|(_, value)| value.contains(char::is_control)) {
        return Err(format!(
            "the header {} cannot hold a line break or control character",
            label(name)
        ));
    }
    let body = route.body.as_ref().zip(input.get("body")).map(|(format, value)| {
        let (content_type, text) = body::encode(format, value);
        headers.push(("Content-Type".to_owned(), content_type));
        text
    });
    Ok(HttpRequest { method: route.method.clone(), url, headers, body })
}

pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

pub fn join_pairs(pairs: &Pairs, separator: &str) -> String {
    let pairs = pairs.iter().map(|(name, value)| format!("{}={}", encode(name), encode(value)));
    pairs.collect::<Vec<_>>().join(separator)
}

/// `name[key]=value` for every leaf of `value`.
pub fn deep_pairs(name: &str, value: &Value) -> Pairs {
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

/// Servers do not decode cookies alike, so only what would end one is escaped.
fn cookie_header(cookies: &Pairs) -> String {
    const UNSAFE: &AsciiSet =
        &percent_encoding::CONTROLS.add(b' ').add(b';').add(b',').add(b'"').add(b'\\');
    let cookies = cookies
        .iter()
        .map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, UNSAFE)));
    cookies.collect::<Vec<_>>().join("; ")
}

/// A value as part of the path, unless some server or proxy would read it as a step up.
fn segment(parameter: &Parameter, value: &Value) -> Option<String> {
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
    let encoded = if explodes { exploded(value, &parts, &separator) } else { parts.join(",") };
    let climbs = climbs || matches!(encoded.as_str(), "." | "..");
    (!encoded.is_empty() && !value.is_null() && !climbs).then(|| prefix + &encoded)
}

/// The flattened `parts` of `value`, with an object's as `key=value`.
fn exploded(value: &Value, parts: &[String], separator: &str) -> String {
    let pairs = parts.chunks(if value.is_object() { 2 } else { 1 }).map(|pair| pair.join("="));
    pairs.collect::<Vec<_>>().join(separator)
}

/// The pairs that stand for a parameter, by OpenAPI's `style` and `explode`.
fn spread(parameter: &Parameter, value: &Value, is_query: bool) -> Pairs {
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
        ("spaceDelimited", _) => one(flatten(value).join(" ")),
        ("pipeDelimited", _) => one(flatten(value).join("|")),
        _ => one(flatten(value).join(",")),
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
