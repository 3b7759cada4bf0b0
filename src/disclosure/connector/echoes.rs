//! Keeps credentials out of what a server or the network says back.

use super::credentials::{Credential, secrets};
use super::styles::encode;

/// With fewer letters and digits, ordinary text could pass for an escaped secret.
const MIN_PLAIN_BYTES: usize = 8;
/// As in `\u002b` and `&#x2F;`.
const MAX_ESCAPE_BYTES: usize = 6;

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
    let unescaped = words.concat().len();
    if unescaped < MIN_PLAIN_BYTES {
        return text.to_owned();
    }
    let longest = unescaped + (secret.len() - unescaped) * MAX_ESCAPE_BYTES;
    let mut clean = String::new();
    while let Some(start) = text.find(words[0]) {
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
