//! Credentials: where they go in a request, and which parts of them are secret.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use super::action::Location;
use crate::disclosure::value::{members, plain, string};

/// Anything shorter would blank out ordinary text, and protects nothing.
const MIN_SECRET_BYTES: usize = 4;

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
                let value = plain(value);
                let value = value.trim();
                let secrets = [value, last_word(value)];
                credential(
                    Location::Header,
                    name,
                    value,
                    if is_setting(name) { &[] } else { &secrets },
                )
            };
            members(&auth["headers"]).filter(|(_, value)| !value.is_null()).map(header).collect()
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

/// The secret in a value such as `Token abc123`.
fn last_word(value: &str) -> &str {
    value.rsplit(' ').next().unwrap_or(value)
}

/// Headers that hold no secret. Redacting `Notion-Version: 2022-06-28` would blank out real dates.
fn is_setting(header: &str) -> bool {
    let header = header.to_ascii_lowercase();
    header.starts_with("accept") || header.ends_with("version") || header == "user-agent"
}
