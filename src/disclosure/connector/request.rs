//! Builds a request from validated arguments. No argument can move it off the base URL.

use percent_encoding::{AsciiSet, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;

use super::credentials::Credential;
use super::styles::{Pairs, query_string, segment, spread};
use super::{Location, Route};
use crate::disclosure::text::label;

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
        url.extend([if path.contains('?') { "&" } else { "?" }, &query_string(&query)]);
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
        let (content_type, text) = format.encode(value);
        headers.push(("Content-Type".to_owned(), content_type));
        text
    });
    Ok(HttpRequest { method: route.method.clone(), url, headers, body })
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
