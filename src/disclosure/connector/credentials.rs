//! Credentials: where they go in a request, and keeping them out of everything else.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::action::Location;
use super::request::encode;
use crate::disclosure::value::{members, string};

/// Anything shorter would blank out ordinary text, and protects nothing.
const MIN_SECRET_BYTES: usize = 4;
/// With fewer letters and digits, ordinary text could pass for an escaped secret.
const MIN_PLAIN_BYTES: usize = 8;
/// As in `\u002b` and `&#x2F;`.
const MAX_ESCAPE_BYTES: usize = 6;

pub struct Credential {
    pub location: Location,
    pub name: String,
    pub value: String,
    secrets: Vec<String>,
}

/// Reads the host's credentials: one, a list, or null. The error never quotes them.
pub fn read(auth: &Value) -> Result<Vec<Credential>, String> {
    let text = |name: &str| auth[name].as_str().ok_or(format!("its credentials lack `{name}`"));
    let credential = |location, name: &str, value: &str, secrets: &[&str]| Credential {
        location,
        name: name.to_owned(),
        value: value.to_owned(),
        secrets: secrets.iter().map(|secret| secret.trim().to_owned()).collect(),
    };
    let authorization = |value: String, secrets: &[&str]| {
        vec![credential(Location::Header, "Authorization", &value, secrets)]
    };
    Ok(match (auth, string(&auth["type"])) {
        (Value::Null, _) => Vec::new(),
        (Value::Array(all), _) => {
            all.iter().map(read).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect()
        }
        (_, "bearer") => {
            authorization(format!("Bearer {}", text("token")?.trim()), &[text("token")?])
        }
        (_, "basic") => {
            let (user, password) = (text("username")?, string(&auth["password"]));
            let encoded = STANDARD.encode(format!("{user}:{password}"));
            // Some APIs take their key as the user name, with no password.
            let secret = if password.len() < MIN_SECRET_BYTES { user } else { password };
            authorization(format!("Basic {encoded}"), &[&encoded, secret])
        }
        (_, "apiKey") => {
            let location = match string(&auth["in"]) {
                "" | "header" => Location::Header,
                "query" => Location::Query,
                "cookie" => Location::Cookie,
                _ => return Err("its API key's `in` must be header, query or cookie".to_owned()),
            };
            let value = text("value")?.trim();
            vec![credential(location, text("name")?, value, &[value, last_word(value)])]
        }
        (_, "headers") => {
            let header = |(name, value): (&String, &Value)| {
                let value = string(value).trim();
                let secrets = [value, last_word(value)];
                credential(
                    Location::Header,
                    name,
                    value,
                    if is_setting(name) { &[] } else { &secrets },
                )
            };
            members(&auth["headers"]).map(header).collect()
        }
        _ => {
            return Err(
                "its credentials' `type` must be bearer, basic, apiKey or headers".to_owned()
            );
        }
    })
}

pub fn secrets(credentials: &[Credential]) -> impl Iterator<Item = &String> {
    credentials
        .iter()
        .flat_map(|credential| &credential.secrets)
        .filter(|secret| secret.len() >= MIN_SECRET_BYTES)
}

/// `text` without the secrets, which servers and network errors like to echo.
pub fn redact(mut text: String, credentials: &[Credential]) -> String {
    for secret in secrets(credentials) {
        let quoted = crate::json::quote(secret);
        let escaped = &quoted[1..quoted.len() - 1];
        for spelling in [secret, &encode(secret), escaped, &escaped.replace('/', "\\/")] {
            if text.contains(spelling) {
                text = text.replace(spelling, "[redacted]");
            }
        }
        text = redact_escaped(&text, secret);
    }
    text
}

/// URLs, JSON and HTML each escape punctuation in several ways, but leave letters and digits. So
/// this looks for the secret's words in order, with no more between them than escapes could take.
fn redact_escaped(mut text: &str, secret: &str) -> String {
    let is_gap = |c: char| !c.is_ascii_alphanumeric();
    let words: Vec<_> = secret.split(is_gap).filter(|word| !word.is_empty()).collect();
    let plain = words.concat().len();
    let longest = plain + (secret.len() - plain) * MAX_ESCAPE_BYTES;
    let mut clean = String::new();
    while let Some(start) =
        words.first().filter(|_| plain >= MIN_PLAIN_BYTES).and_then(|first| text.find(first))
    {
        let near = &text[..text.floor_char_boundary(start + longest)];
        let end =
            words.iter().try_fold(start, |at, word| Some(at + near[at..].find(word)? + word.len()));
        clean.extend([
            &text[..start],
            if end.is_some() { "[redacted]" } else { &text[start..=start] },
        ]);
        text = &text[end.unwrap_or(start + 1)..];
    }
    clean + text
}

/// The secret in a value such as `Token abc123`.
fn last_word(value: &str) -> &str {
    value.rsplit(' ').next().unwrap_or(value)
}

/// Headers that hold no secret. Redacting `Notion-Version: 2022-06-28` would blank out real dates.
fn is_setting(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    header.starts_with("accept") || header.ends_with("version") || header == "user-agent"
}
