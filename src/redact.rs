//! Quoting a callback's error without the credentials that it may hold.

const MAX_BYTES: usize = 400;
const KEY_LENGTH: usize = 20;

/// The start of `message` on one line, without anything shaped like a key or a URL's password.
pub(crate) fn summary(message: &str) -> String {
    let start = &message[..message.floor_char_boundary(MAX_BYTES)];
    let mut follows_scheme = false;
    let words = start.split_whitespace().map(|word| {
        let is_secret = std::mem::replace(
            &mut follows_scheme,
            word.ends_with("Bearer") || word.ends_with("Basic"),
        );
        if is_secret || holds_secret(word) { "[redacted]" } else { word }
    });
    words.collect::<Vec<_>>().join(" ")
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
    fn keys_go_and_model_names_stay() {
        let message = "claude-sonnet-4-5-20250929: bad key sk-abc123.\nBearer hunter2 at https://x.example/v1?key=k";
        assert_eq!(
            summary(message),
            "claude-sonnet-4-5-20250929: bad key [redacted] Bearer [redacted] at [redacted]"
        );
    }
}
