//! Cutting text to a number of tokens.

use super::estimate;

/// Few texts have more bytes, or UTF-16 units, per token.
pub(crate) const MAX_UNITS_PER_TOKEN: u32 = 8;

/// The start of `text` that is estimated at `tokens` or fewer.
pub(crate) fn head(text: &str, tokens: u32) -> &str {
    clip(text, tokens, |bytes| &text[..text.floor_char_boundary(bytes)])
}

/// The end of `text` that is estimated at `tokens` or fewer.
pub(crate) fn tail(text: &str, tokens: u32) -> &str {
    clip(text, tokens, |bytes| &text[text.ceil_char_boundary(text.len() - bytes)..])
}

fn clip<'a>(text: &'a str, tokens: u32, take: impl Fn(usize) -> &'a str) -> &'a str {
    let mut taken =
        take(text.len().min((tokens as usize).saturating_mul(MAX_UNITS_PER_TOKEN as usize)));
    loop {
        let share = f64::from(tokens) / f64::from(estimate(taken));
        if share >= 1.0 || taken.is_empty() {
            return taken;
        }
        taken = take((taken.len() as f64 * share.min(0.97)) as usize);
    }
}

/// The start of `text` on one line, with an ellipsis where it was cut.
pub(crate) fn preview(text: &str, tokens: u32) -> String {
    let text = text.trim();
    let start = head(text, tokens);
    let mut line = String::with_capacity(start.len() + "…".len());
    for word in start.split_whitespace() {
        line.extend((!line.is_empty()).then_some(' '));
        line.push_str(word);
    }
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
