//! Cutting text to a number of tokens.

use super::estimate;

/// No text has more UTF-16 units per token, short of long runs of one character.
pub(crate) const MAX_UNITS_PER_TOKEN: u32 = 8;

/// The longest start of `text` that is estimated at `tokens` or fewer.
pub(crate) fn head(text: &str, tokens: u32) -> &str {
    clip(text, tokens, |bytes| &text[..text.floor_char_boundary(bytes)])
}

/// The longest end of `text` that is estimated at `tokens` or fewer.
pub(crate) fn tail(text: &str, tokens: u32) -> &str {
    clip(text, tokens, |bytes| &text[text.ceil_char_boundary(text.len() - bytes)..])
}

fn clip<'a>(text: &'a str, tokens: u32, take: impl Fn(usize) -> &'a str) -> &'a str {
    let (mut fits, mut limit) =
        (0, text.len().min(tokens as usize * 3 * MAX_UNITS_PER_TOKEN as usize));
    if estimate(take(limit)) <= tokens {
        return take(limit);
    }
    while limit - fits > 1 + fits / 64 {
        let middle = fits.midpoint(limit);
        if estimate(take(middle)) <= tokens { fits = middle } else { limit = middle }
    }
    take(fits)
}

/// The start of `text` on one line, with an ellipsis where it was cut.
pub(crate) fn preview(text: &str, tokens: u32) -> String {
    let text = text.trim();
    let start = head(text, tokens);
    let line = start.split_whitespace().collect::<Vec<_>>().join(" ");
    if start.len() < text.len() { line + "…" } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_between_characters_and_within_the_budget() {
        let text = "한국어 👩‍👩‍👧 text ".repeat(40);
        for tokens in 0..80 {
            assert!(
                estimate(head(&text, tokens)) <= tokens && text.starts_with(head(&text, tokens))
            );
            assert!(estimate(tail(&text, tokens)) <= tokens && text.ends_with(tail(&text, tokens)));
        }
        assert!(estimate(head(&text, 80)) > 70);
    }

    #[test]
    fn a_preview_is_one_line() {
        assert_eq!(preview("  first\r\n\tsecond\n", 50), "first second");
    }
}
