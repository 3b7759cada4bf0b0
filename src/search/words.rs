//! Splits text into the words that search compares.

use rust_stemmers::{Algorithm, Stemmer};

/// Grammar and the courtesies of a request. In a small collection their rarity would mislead.
const STOP_WORDS: &str = " \
    a able about above after again against all also always am an and any are as at be because \
    been before being below between both but by can could d did didn do does doesn don during \
    each even ever few for from further give had has have he hello help her here hers herself hi \
    him himself his how i if in into is isn it its itself just know let like ll looking m me \
    might more most much must my myself need needs no nor not now of on once only or other our \
    ours over own please re really s same she should so some such t tell than thank thanks that \
    the their them then there these they this those through to too trying under until us ve very \
    want was way we well were what when where which while who whose why will with wondering \
    would yes you your yourself ";

/// A shorter part of a word is part of too many others.
pub const MIN_PARTIAL_BYTES: usize = 4;
/// Anything longer is an id or an encoding.
pub const MAX_ENGLISH_BYTES: usize = 40;

/// Calls `found` with each word, in its original case.
///
/// `snake_case`, `camelCase` and `HTTPServer` come apart; a camel-cased word is also given whole,
/// so that "github" finds "GitHub". Korean, Chinese and Japanese do not mark where words end, and
/// are given as single characters and overlapping pairs.
pub fn split<'t>(text: &'t str, found: &mut dyn FnMut(&'t str)) {
    let (mut start, mut at, mut run) = (0, 0, Script::Gap);
    while at <= text.len() {
        // Decoding characters would be most of the cost, and most text needs none.
        let (script, width) = match text.as_bytes().get(at) {
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9') => (Script::Spaced, 1),
            Some(0..0x80) | None => (Script::Gap, 1),
            Some(_) => Script::of_first(&text[at..]),
        };
        if script != run {
            match run {
                Script::Gap => {}
                Script::Spaced => split_camel_case(&text[start..at], found),
                Script::Unspaced => split_pairs(&text[start..at], found),
            }
            (start, run) = (at, script);
        }
        at += width;
    }
}

/// The form under which `word` is indexed, or nothing for a stop word.
pub fn term(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    if !word.is_ascii() || word.len() > MAX_ENGLISH_BYTES || !word.contains(char::is_lowercase) {
        return Some(word);
    }
    let is_stop_word = STOP_WORDS.contains(&format!(" {word} "));
    (!is_stop_word).then(|| Stemmer::create(Algorithm::English).stem(&word).into())
}

/// What to look for in lower-cased text that has no index: the word, and the beginning that its
/// other forms share, so that "queries" finds "query". Nothing for a stop word or a single letter.
pub fn substrings(word: &str) -> Vec<String> {
    let Some(term) = term(word).filter(|_| word.len() > 1) else { return Vec::new() };
    // A stem ends in "i" where some forms of the word have "y".
    let stem = term.strip_suffix('i').unwrap_or(&term);
    let mut substrings = vec![word.to_lowercase()];
    substrings.extend((stem.len() >= MIN_PARTIAL_BYTES).then(|| stem.to_owned()));
    substrings
}

/// How a character joins its neighbours into words.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    Gap,
    Spaced,
    Unspaced,
}

impl Script {
    /// The script of the first character, and its length.
    fn of_first(text: &str) -> (Self, usize) {
        let c = text.chars().next().unwrap_or(' ');
        let script = match c {
            _ if !c.is_alphanumeric() => Self::Gap,
            '\u{1100}'..='\u{11ff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => {
                Self::Unspaced
            }
            '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}' => {
                Self::Unspaced
            }
            _ => Self::Spaced,
        };
        (script, c.len_utf8())
    }
}

fn split_pairs<'t>(run: &'t str, found: &mut dyn FnMut(&'t str)) {
    let mut previous = None;
    for (start, c) in run.char_indices() {
        let end = start + c.len_utf8();
        found(&run[start..end]);
        if let Some(pair) = previous.replace(start) {
            found(&run[pair..end]);
        }
    }
}

fn split_camel_case<'t>(run: &'t str, found: &mut dyn FnMut(&'t str)) {
    let bytes = run.as_bytes();
    let mut start = 0;
    for at in 1..bytes.len() {
        if !bytes[at].is_ascii_uppercase() {
            continue;
        }
        // Two lower-case letters must follow an acronym, or "URLs" would end in a word "Ls".
        let ends_acronym = || {
            bytes[at - 1].is_ascii_alphanumeric()
                && bytes.get(at + 1..at + 3).is_some_and(|s| s.iter().all(u8::is_ascii_lowercase))
        };
        if bytes[at - 1].is_ascii_lowercase() || ends_acronym() {
            found(&run[start..at]);
            start = at;
        }
    }
    if start > 0 {
        found(&run[start..]);
    }
    found(run);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> String {
        let mut terms = Vec::new();
        split(text, &mut |word| terms.extend(term(word)));
        terms.join(" ")
    }

    #[test]
    fn identifiers_come_apart() {
        assert_eq!(terms("list_pull-requests"), "list pull request");
        assert_eq!(terms("getHTTPServer"), "get http server gethttpserv");
        assert_eq!(terms("the URLs"), "url");
    }

    #[test]
    fn a_word_is_also_sought_by_what_its_forms_share() {
        assert_eq!(substrings("Queries"), ["queries", "quer"]);
        assert_eq!(substrings("runs"), ["runs"]);
        assert!(substrings("which").is_empty());
    }

    #[test]
    fn unspaced_scripts_become_characters_and_pairs() {
        assert_eq!(terms("API날씨를"), "api 날 씨 날씨 를 씨를");
    }
}
