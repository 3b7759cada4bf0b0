//! An error's text as plain words, and phrases to look for in them.
//!
//! `maxOutputTokens`, `max_output_tokens` and "Max output tokens" are the same three words. A
//! phrase list is separated by commas, and in a phrase:
//!
//! - `a|b` is either word, and `exceed*` any word that starts so;
//! - `..` is up to six words of the same sentence, none of them a figure;
//! - `EXCESS` is any word for passing a limit;
//! - `#` is the figure wanted, and `N` any other;
//! - `&` joins parts that may stand anywhere in the text.

use super::Failure;

const MAX_CHARS: usize = 8_000;
const MAX_GAP: usize = 6;
/// Ends a sentence, a line or a field.
const STOP: &str = ".";
/// After these fields a body quotes the request or the model's output, which could say anything.
const ECHOES: [&str; 4] = [",\"input\":", ", \"input\":", ", 'input':", "failed_generation"];
const EXCESS: &str =
    "exceed*|overflow*|surpass*|too|than|equal|most|above|over|beyond|reached|>|<|超";
const STATUS: &str = "status|http|code|error|message #, status|error code #, . #";
/// Numbers that count something other than tokens.
const NOT_TOKENS: &str = "code|status|error|http|id|errno|created|timestamp|port|line|index #, . # :, \
    invalid params .. # ., # characters|chars|bytes|seconds|ms|mb|kb|images|items";

pub(super) struct Word {
    pub text: String,
    /// Its value, if it is a number that stands alone and could be a count of tokens.
    pub figure: Option<u32>,
}

pub(super) struct Words(Vec<Word>);

impl Words {
    /// The status, given or found in the text, comes last, as in `http 429`.
    pub fn of(failure: &Failure) -> Self {
        let mut words = Self(Vec::new());
        let text: String = failure.text.chars().take(MAX_CHARS).collect();
        for line in text.lines() {
            let end = ECHOES.iter().filter_map(|echo| line.find(echo)).min();
            words.push(STOP, false);
            let line = line[..end.unwrap_or(line.len())].replace("\\n", " ");
            for chunk in line.split_whitespace() {
                words.read(without_link(chunk));
            }
        }
        words.push(STOP, false);
        let stated = words.places(STATUS).into_iter().find(|&at| words.is_status(at));
        let status = failure.status.map(u32::from).or_else(|| words.0[stated?].figure);
        let repeats = words.places("#").into_iter().filter(|&at| words.0[at].figure == status);
        let mut noise: Vec<usize> = repeats.filter(|&at| words.is_status(at)).collect();
        noise.extend(words.places(NOT_TOKENS));
        for at in noise {
            words.0[at].figure = None;
        }
        words.push("http", false);
        words.push(&status.unwrap_or(0).to_string(), false);
        words
    }

    fn is_status(&self, at: usize) -> bool {
        let counts = self.0.get(at + 1).is_some_and(|next| next.text.starts_with("token"));
        matches!(self.0[at].figure, Some(400..600)) && !counts
    }

    fn read(&mut self, chunk: &str) {
        let chars: Vec<char> = chunk.chars().collect();
        let at = |index: usize| chars.get(index).copied().unwrap_or(' ');
        let is_digit = |index| at(index).is_ascii_digit();
        // Digits inside a name, an id or a date are no figure.
        let glues = |mark, next: char| "-_/".contains(mark) && next.is_ascii_alphanumeric();
        let is_tag = chunk.contains('<') && chunk.contains('>');
        let (mut word, mut glued) = (String::new(), false);
        for index in 0..=chars.len() {
            let (before, char) = (at(index.wrapping_sub(1)), at(index));
            let in_number = before.is_ascii_digit() && is_digit(index + 1);
            let thousands = is_digit(index + 2) && is_digit(index + 3) && !is_digit(index + 4);
            if char == ',' && in_number && thousands {
                continue;
            }
            let continues = char.is_ascii_alphanumeric() || char == '.' && in_number;
            let hump = char.is_ascii_uppercase()
                && (before.is_ascii_lowercase()
                    || before.is_ascii_uppercase() && at(index + 1).is_ascii_lowercase());
            if !word.is_empty() && (!continues || hump) {
                let unit = chars[index..].starts_with(&['-', 't', 'o', 'k']);
                self.push(&word, !glued && (unit || !glues(char, at(index + 1))));
                word.clear();
            }
            if continues {
                if word.is_empty() {
                    glued = glues(before, at(index.wrapping_sub(2)));
                }
                word.push(char.to_ascii_lowercase());
            } else if char == '.' && index + 1 == chars.len() || ends_value(char, at(index + 1)) {
                self.push(STOP, false);
            } else if "<>+".contains(char) && !is_tag || char.is_alphabetic() {
                // Chinese has no spaces, so each character is a word.
                self.push(char.encode_utf8(&mut [0; 4]), false);
            } else if char == ':' && self.0.iter().nth_back(1).is_some_and(|w| w.text == STOP) {
                // Kept only after a leading number, which it marks as an error code.
                if self.0.last().is_some_and(|word| word.figure.is_some()) {
                    self.push(":", false);
                }
            }
        }
    }

    fn push(&mut self, text: &str, stands_alone: bool) {
        let (digits, scale) = text.strip_suffix('k').map_or((text, 1), |digits| (digits, 1000));
        let number = digits.parse::<u32>().ok().and_then(|number| number.checked_mul(scale));
        self.0.push(Word { text: text.into(), figure: number.filter(|_| stands_alone) });
    }

    pub fn has(&self, phrases: &str) -> bool {
        phrases.split(',').any(|phrase| phrase.split('&').all(|part| !self.places(part).is_empty()))
    }

    /// The figures that `phrases` find, in the order of the phrases.
    pub fn figures(&self, phrases: &str) -> impl Iterator<Item = u32> {
        self.after(phrases).filter_map(|words| words.first()?.figure)
    }

    /// The words from each `#` on, or else those that follow each phrase.
    pub fn after(&self, phrases: &str) -> impl Iterator<Item = &[Word]> {
        self.places(phrases).into_iter().map(|at| &self.0[at..])
    }

    /// For each occurrence of each phrase, where its `#` is, or else where it ends.
    fn places(&self, phrases: &str) -> Vec<usize> {
        let mut places = Vec::new();
        for phrase in phrases.split(',') {
            let terms: Vec<&str> = phrase.split_whitespace().collect();
            places.extend((0..self.0.len()).filter_map(|at| self.follow(&terms, at)));
        }
        places
    }

    fn follow(&self, terms: &[&str], at: usize) -> Option<usize> {
        let Some((&term, rest)) = terms.split_first() else { return Some(at) };
        let word = self.0.get(at)?;
        match term {
            ".." => {
                let passable = |word: &&Word| word.figure.is_none() && word.text != STOP;
                let gap = self.0[at..].iter().take(MAX_GAP).take_while(passable).count();
                (at..=at + gap).find_map(|at| self.follow(rest, at))
            }
            "#" => word.figure.and_then(|_| self.follow(rest, at + 1)).map(|_| at),
            "N" => word.figure.and_then(|_| self.follow(rest, at + 1)),
            _ => word.is(term).then(|| self.follow(rest, at + 1))?,
        }
    }
}

impl Word {
    fn is(&self, term: &str) -> bool {
        term.split('|').any(|form| match form.strip_suffix('*') {
            Some(stem) => self.text.starts_with(stem),
            None => self.text == form || form == "EXCESS" && self.is(EXCESS),
        })
    }
}

/// Whether a JSON string ends here.
fn ends_value(char: char, next: char) -> bool {
    char == '"' && ",}".contains(next)
}

/// A link to a page on billing or rate limits says nothing of this error.
fn without_link(chunk: &str) -> &str {
    match chunk.find("://") {
        Some(at) if !chunk[at..].contains('"') => &chunk[..at],
        _ => chunk,
    }
}
