//! Quoting a callback's error without the credentials that it may hold.

const MAX_BYTES: usize = 400;
const KEY_LENGTH: usize = 20;
const KEY_PREFIXES: &str = "sk- sk_ AIza AKIA ghp_ gho_ github_pat_ glpat- xoxb- xoxp- eyJ";
/// What names a secret in a connection string, a query or a header.
const LABELS: &str =
    "password pwd secret apikey api_key api-key _token -token ?token &token ?key &key";

/// The start of `message` on one line, without anything that might be a credential.
pub(crate) fn summary(message: &str) -> String {
    let start = without(may_be_secret, &message[..message.floor_char_boundary(MAX_BYTES)]);
    start.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// All of `message` but its keys and passwords. Hashes, ids and links stay, as a model needs them.
pub(crate) fn masked(message: &str) -> String {
    without(holds_key, message)
}

fn without(is_hidden: fn(&str) -> bool, message: &str) -> String {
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
        let is_hidden = is_secret || (label.is_some() && !is_bare) || is_hidden(word);
        text.extend([if is_hidden { "[redacted]" } else { word }, &piece[word.len()..]]);
    }
    text
}

fn holds_key(word: &str) -> bool {
    let is_mixed = |run: &str| {
        let count = |is_kind: fn(&u8) -> bool| run.bytes().filter(is_kind).count();
        count(u8::is_ascii_digit) > 1 && count(u8::is_ascii_uppercase) > 3
    };
    let has_prefix = |token: &str| KEY_PREFIXES.split(' ').any(|prefix| token.starts_with(prefix));
    word.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').any(has_prefix)
        || long_runs(word).any(is_mixed)
        || (word.contains("://") && word.contains('@'))
}

fn may_be_secret(word: &str) -> bool {
    holds_key(word)
        || long_runs(word).any(|run| run.contains(|c: char| c.is_ascii_digit()))
        || (word.contains("://") && word.contains('='))
}

fn long_runs(word: &str) -> impl Iterator<Item = &str> {
    word.split(|c: char| !c.is_ascii_alphanumeric()).filter(|run| run.len() >= KEY_LENGTH)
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
    fn a_masked_message_keeps_what_a_model_needs() {
        let useful = "507f1f77bcf86cd799439011 https://docs.example/e?code=7 src/OAuth2CallbackController.ts:12";
        assert_eq!(masked(useful), useful);
        for key in
            ["ghp_abc", "Zx81kQp0LmN4vB7cT2yHs9", "https://x.example/?key=k", "pg://me:pw@db"]
        {
            assert_eq!(masked(key), "[redacted]");
        }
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
