//! Quoting a callback's error without the credentials that it may hold.

const MAX_BYTES: usize = 400;
const KEY_LENGTH: usize = 20;
/// What names a secret in a connection string, a query or a header.
const LABELS: &str = "password pwd secret apikey api_key api-key _token -token ?token &token";

/// The start of [`masked`], on one line.
pub(crate) fn summary(message: &str) -> String {
    let start = masked(&message[..message.floor_char_boundary(MAX_BYTES)]);
    start.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `message` without anything shaped like a key or a URL's password.
pub(crate) fn masked(message: &str) -> String {
    let (mut text, mut follows_label) = (String::new(), false);
    for piece in message.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        if word.is_empty() {
            text.push_str(piece);
            continue;
        }
        let name = word.to_ascii_lowercase().replace(['"', '\''], "");
        let mut labels = name.match_indices(['=', ':']).map(|(at, _)| at);
        let label = labels.find(|&at| LABELS.split(' ').any(|label| name[..at].ends_with(label)));
        let is_bare = label.is_some_and(|at| at + 1 == name.len());
        let is_scheme = name.ends_with("bearer") || word.ends_with("Basic");
        let is_secret = std::mem::replace(&mut follows_label, is_bare || is_scheme);
        let is_hidden = is_secret || (label.is_some() && !is_bare) || holds_secret(word);
        text.extend([if is_hidden { "[redacted]" } else { word }, &piece[word.len()..]]);
    }
    text
}

fn holds_secret(word: &str) -> bool {
    let is_random =
        |run: &str| run.len() >= KEY_LENGTH && run.contains(|c: char| c.is_ascii_digit());
    let mut tokens = word.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_');
    tokens.any(|token| {
        token.starts_with("sk-")
            || token.starts_with("AIza")
            || token.split(['-', '_']).any(is_random)
    }) || (word.contains("://") && word.contains(['@', '=']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_masked_message_keeps_its_layout() {
        assert_eq!(
            masked("401\n  password:  x\r\n\tat run"),
            "401\n  password:  [redacted]\r\n\tat run"
        );
    }

    #[test]
    fn keys_go_and_model_names_stay() {
        let message = "claude-sonnet-4-5-20250929: bad key sk-abc123.\nBearer hunter2 at https://x.example/v1?key=k";
        assert_eq!(
            summary(message),
            "claude-sonnet-4-5-20250929: bad key [redacted] Bearer [redacted] at [redacted]"
        );
    }

    #[test]
    fn labelled_secrets_go_and_sql_errors_stay() {
        for leak in [
            "user=a password=hunter2",
            "Id=a;Pwd=hunter2;",
            r#"{"password": "hunter2"}"#,
            "X-Api-Key: hunter2",
            "/mcp?token=hunter2",
        ] {
            assert!(!summary(leak).contains("hunter2"), "{leak}");
        }
        let error = "unrecognized token: x, no such column: password";
        assert_eq!(summary(error), error);
    }
}
