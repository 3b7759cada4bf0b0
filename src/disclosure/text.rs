//! Outside text on its way into ours. Nothing that passes through here can start a line.

use crate::json::quote;

/// `text` as one line of at most `max` characters.
pub fn line(text: &str, max: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty());
    let mut chars = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let mut line: String = chars.by_ref().take(max).collect();
    if chars.next().is_some() && line.pop().is_some() {
        line.truncate(line.trim_end().len());
        line.push('…');
    }
    line
}

/// A name as it is, or quoted if it could be mistaken for the punctuation of a list.
pub fn label(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./$".contains(c);
    if !name.is_empty() && name.chars().all(is_plain) { name.to_owned() } else { quote(name) }
}

/// A list item: the name, and at most `max` characters of description.
pub fn item(name: &str, description: &str, max: usize) -> String {
    match line(description, max).as_str() {
        "" => format!("- {}", label(name)),
        description => format!("- {}: {description}", label(name)),
    }
}

/// Names, separated by commas.
pub fn labels<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    names.into_iter().map(label).collect::<Vec<_>>().join(", ")
}

/// "1 table", "2 tables".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
