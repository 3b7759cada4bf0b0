//! An error's text as plain words, with its token counts told apart from its other numbers.
//!
//! `maxOutputTokens`, `max_output_tokens` and "Max output tokens" are the same three words.

use super::Failure;

const MAX_CHARS: usize = 8_000;
/// The word that ends a sentence, a line or a field.
pub(super) const STOP: &str = ".";
/// After these fields a body quotes the request or the model's output, which could say anything.
const ECHOES: [&str; 4] = [",\"input\":", ", \"input\":", ", 'input':", "failed_generation"];

// These two are in the notation of `phrases`.
const STATUS: &str = "status|http|code|error|message #, status|error code #, . #";
const NOT_TOKENS: &str = "code|status|error|http|id|errno|created|timestamp|port|line|index #, \
    . # :, invalid params .. # ., text bytes #, text bytes N .. #, \
    # characters|chars|bytes|seconds|ms|mb|kb|images|items|pixels";

pub(super) struct Word {
    pub text: String,
    /// Its value, if it is a number that stands alone and could be a count of tokens.
    pub figure: Option<u32>,
}

pub(super) struct Words(pub(super) Vec<Word>);

impl Words {
    /// The status, given or found in the text, comes last, as in `http 429`.
    pub fn of(failure: &Failure) -> Self {
        let mut words = Self(Vec::new());
        let text: String = failure.text.chars().take(MAX_CHARS).collect();
        for line in text.lines() {
            words.push(STOP, false);
            for chunk in without_echo(line).replace("\\n", " ").split_whitespace() {
                words.read(&without_links(chunk));
            }
        }
        words.push(STOP, false);
        let status = failure.status.map(u32::from).or_else(|| words.stated_status());
        words.keep_token_counts(status);
        words.push("http", false);
        words.push(&status.unwrap_or(0).to_string(), false);
        words
    }

    fn stated_status(&self) -> Option<u32> {
        self.0[self.places(STATUS).into_iter().find(|&at| self.may_be_status(at))?].figure
    }

    fn may_be_status(&self, at: usize) -> bool {
        let counts = self.0.get(at + 1).is_some_and(|next| next.text.starts_with("token"));
        matches!(self.0[at].figure, Some(400..600)) && !counts
    }

    /// Makes plain words of the status, wherever it is repeated, and of codes and other units.
    fn keep_token_counts(&mut self, status: Option<u32>) {
        let mut others = self.places("#");
        others.retain(|&at| self.0[at].figure == status && self.may_be_status(at));
        others.extend(self.places(NOT_TOKENS));
        for at in others {
            self.0[at].figure = None;
        }
    }

    /// Splits text that has no white space in it.
    fn read(&mut self, chunk: &str) {
        let chars: Vec<char> = chunk.chars().collect();
        let is_markup = chunk.contains('<') && chunk.contains('>');
        let (mut word, mut is_glued) = (String::new(), false);
        // One step past the end finishes the last word.
        for index in 0..=chars.len() {
            let here = Cursor { chars: &chars, index };
            if here.separates_thousands() {
                continue;
            }
            if !word.is_empty() && (!here.is_in_word() || here.starts_hump()) {
                self.push(&word, !is_glued && !here.glues_forward());
                word.clear();
            }
            let char = here.at(0);
            if here.is_in_word() {
                if word.is_empty() {
                    is_glued = glues(here.at(-1), here.at(-2));
                }
                word.push(char.to_ascii_lowercase());
            } else if here.is_stop() {
                self.push(STOP, false);
            } else if "<>+".contains(char) && !is_markup
                // Chinese has no spaces, so each character is a word.
                || char.is_alphabetic()
                // A colon marks a leading number as an error code.
                || char == ':' && self.ends_in_leading_figure()
            {
                self.push(char.encode_utf8(&mut [0; 4]), false);
            }
        }
    }

    fn ends_in_leading_figure(&self) -> bool {
        matches!(&self.0[..], [.., before, last] if before.text == STOP && last.figure.is_some())
    }

    fn push(&mut self, text: &str, stands_alone: bool) {
        let (digits, scale) = text.strip_suffix('k').map_or((text, 1), |digits| (digits, 1000));
        let number = digits.parse::<u32>().ok().and_then(|number| number.checked_mul(scale));
        self.0.push(Word { text: text.into(), figure: number.filter(|_| stands_alone) });
    }
}

/// A character among its neighbours.
struct Cursor<'a> {
    chars: &'a [char],
    index: usize,
}

impl Cursor<'_> {
    /// A space stands beyond either end.
    fn at(&self, offset: isize) -> char {
        self.chars.get(self.index.wrapping_add_signed(offset)).copied().unwrap_or(' ')
    }

    fn has_digits(&self, offsets: &[isize]) -> bool {
        offsets.iter().all(|&offset| self.at(offset).is_ascii_digit())
    }

    fn separates_thousands(&self) -> bool {
        self.at(0) == ',' && self.has_digits(&[-1, 1, 2, 3]) && !self.has_digits(&[4])
    }

    fn is_in_word(&self) -> bool {
        self.at(0).is_ascii_alphanumeric() || self.at(0) == '.' && self.has_digits(&[-1, 1])
    }

    /// The `T` of `maxTokens`, or the `E` of `APIError`.
    fn starts_hump(&self) -> bool {
        let before = self.at(-1);
        let ends_capitals = before.is_ascii_uppercase() && self.at(1).is_ascii_lowercase();
        self.at(0).is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_capitals)
    }

    /// `4096-token` still counts tokens.
    fn glues_forward(&self) -> bool {
        glues(self.at(0), self.at(1))
            && !self.chars[self.index..].starts_with(&['-', 't', 'o', 'k'])
    }

    /// The end of a sentence, or of a JSON string.
    fn is_stop(&self) -> bool {
        matches!((self.at(0), self.at(1)), ('.', ' ') | ('"', ',' | '}'))
    }
}

/// Whether `mark` ties digits into a name, an id or a date, where they are no figure.
fn glues(mark: char, beyond: char) -> bool {
    "-_/".contains(mark) && beyond.is_ascii_alphanumeric()
}

fn without_echo(line: &str) -> &str {
    &line[..ECHOES.iter().filter_map(|echo| line.find(echo)).min().unwrap_or(line.len())]
}

/// A link to a page on billing or rate limits says nothing of this error. In JSON, a quote ends it.
fn without_links(chunk: &str) -> String {
    let mut kept = String::new();
    let mut rest = chunk;
    while let Some((before, link)) = rest.split_once("://") {
        kept.push_str(before);
        rest = &link[link.find('"').unwrap_or(link.len())..];
    }
    kept + rest
}
