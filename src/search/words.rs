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

/// Calls `found` with each word, in its original case.
///
/// `snake_case`, `camelCase` and `HTTPServer` come apart; a camel-cased word is also given whole,
/// so that "github" finds "GitHub". Korean, Chinese and Japanese do not mark where words end, and
/// are given as single characters and overlapping pairs.
pub fn split<'t>(text: &'t str, mut found: impl FnMut(&'t str)) {
    // Decoding characters is most of the cost, and most text needs none.
    if text.is_ascii() {
        let mut start = 0;
        for run in text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()) {
            if !run.is_empty() {
                split_camel_case(&text[start..start + run.len()], &mut found);
            }
            start += run.len() + 1;
        }
        return;
    }
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let unspaced = rest.starts_with(is_unspaced);
        let end = rest.find(|c: char| !c.is_alphanumeric() || is_unspaced(c) != unspaced);
        let (run, after) = rest.split_at(end.unwrap_or(rest.len()));
        if unspaced {
            split_pairs(run, &mut found);
        } else {
            split_camel_case(run, &mut found);
        }
        rest = after;
    }
}

/// The form under which `word` is indexed, or nothing for a stop word.
pub fn term(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    if STOP_WORDS.contains(&format!(" {word} ")) {
        return None;
    }
    let is_english = word.is_ascii() && word.len() <= 40;
    Some(if is_english { Stemmer::create(Algorithm::English).stem(&word).into() } else { word })
}

fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{1100}'..='\u{11ff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

fn split_pairs<'t>(run: &'t str, found: &mut impl FnMut(&'t str)) {
    let mut previous = None;
    for (start, c) in run.char_indices() {
        let end = start + c.len_utf8();
        found(&run[start..end]);
        if let Some(pair) = previous.replace(start) {
            found(&run[pair..end]);
        }
    }
}

fn split_camel_case<'t>(run: &'t str, found: &mut impl FnMut(&'t str)) {
    let bytes = run.as_bytes();
    let mut start = 0;
    for at in 1..bytes.len() {
        // Two lower-case letters must follow an acronym, or "URLs" would end in a word "Ls".
        let ends_acronym = || {
            bytes[at - 1].is_ascii_alphanumeric()
                && bytes.get(at + 1..at + 3).is_some_and(|s| s.iter().all(u8::is_ascii_lowercase))
        };
        if bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || ends_acronym())
        {
            found(&run[start..at]);
            start = at;
        }
    }
    found(&run[start..]);
    if start > 0 {
        found(run);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> String {
        let mut terms = Vec::new();
        split(text, |word| terms.extend(term(word)));
        terms.join(" ")
    }

    #[test]
    fn identifiers_come_apart() {
        assert_eq!(terms("list_pull-requests"), "list pull request");
        assert_eq!(terms("getHTTPServer"), "get http server gethttpserv");
        assert_eq!(terms("the URLs"), "url");
    }

    #[test]
    fn unspaced_scripts_become_characters_and_pairs() {
        assert_eq!(terms("API날씨를"), "api 날 씨 날씨 를 씨를");
    }
}
