//! Splits text into the pieces that are merged one by one, as the vocabulary's regex would.

use super::layout::PAGE;
use super::layout::class::{BLANK, LOWER, MARK, NEWLINE, NUMBER, SYMBOL, UNCASED, UPPER};

const LETTER: u8 = UPPER | LOWER | UNCASED;
const SPACE: u8 = BLANK | NEWLINE;
/// The class past the end of the text, which is in no set.
const END: u8 = 0;

static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/class.index"));
static PAGES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/class.pages"));

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    /// Words end where lower case turns to upper, and take their marks and a contraction.
    O200k,
    /// Words are runs of letters, and a contraction stands alone.
    Cl100k,
}

impl Pattern {
    /// The end of the piece that starts at `start`.
    pub fn piece_end(self, text: &[u8], start: usize) -> usize {
        let (first, second_at) = class_at(text, start);
        // A number is at most three digits.
        if first == NUMBER {
            return (0..2).fold(second_at, |at, _| match class_at(text, at) {
                (NUMBER, next) => next,
                _ => at,
            });
        }
        if self == Self::Cl100k
            && let Some(end) = contraction_end(text, start)
        {
            return end;
        }
        let in_word = if self == Self::O200k { LETTER | MARK } else { LETTER };
        if first & in_word != 0 {
            return self.word_end(text, start);
        }
        let (second, _) = class_at(text, second_at);
        if first != NEWLINE && second & in_word != 0 {
            self.word_end(text, second_at)
        } else if first & SPACE == 0 || (text[start] == b' ' && second & (SYMBOL | MARK) != 0) {
            let end = skip(text, second_at, SYMBOL | MARK);
            let trails = |byte| matches!((byte, self), (b'\r' | b'\n', _) | (b'/', Self::O200k));
            end + text[end..].iter().take_while(|&&byte| trails(byte)).count()
        } else {
            self.space_end(text, start)
        }
    }

    #[inline(always)]
    fn word_end(self, text: &[u8], start: usize) -> usize {
        if self == Self::Cl100k {
            return skip(text, start, LETTER);
        }
        // Uncased letters count as either case, so without lower case the word ends at the last.
        let (mut at, mut after_uncased) = (start, None);
        let end = loop {
            match class_at(text, at) {
                (UPPER, next) => at = next,
                (UNCASED | MARK, next) => (at, after_uncased) = (next, Some(next)),
                (LOWER, next) => break skip(text, next, LOWER | UNCASED | MARK),
                _ => break after_uncased.unwrap_or(at),
            }
        };
        contraction_end(text, end).unwrap_or(end)
    }

    /// White space runs to its last newline, or else leaves its last character to what follows.
    fn space_end(self, text: &[u8], start: usize) -> usize {
        let (mut at, mut last, mut after_newline) = (start, start, None);
        while let (class @ (BLANK | NEWLINE), next) = class_at(text, at) {
            (last, at) = (at, next);
            if class == NEWLINE {
                after_newline = Some(next);
            }
        }
        match after_newline {
            _ if at == text.len() && self == Self::Cl100k => at,
            Some(end) => end,
            None if at == text.len() || last == start => at,
            None => last,
        }
    }
}

/// The last place after `from` where text can be cut without changing how either side splits.
pub fn last_cut(text: &[u8], from: usize) -> Option<usize> {
    // Digits alone have no such place between classes, but they split in threes.
    if text.iter().rev().all(u8::is_ascii_digit) {
        return Some(text.len() / 3 * 3);
    }
    let mut starts = (from..text.len()).rev().filter(|&at| !is_continuation(text[at]));
    let mut cut = starts.next()?;
    for before in starts {
        let clean = match (class_at(text, before).0, class_at(text, cut).0) {
            (BLANK | NEWLINE, _) | (NUMBER, NUMBER) => false,
            (NUMBER, _) | (_, NUMBER | BLANK) => true,
            (UPPER | LOWER | UNCASED, NEWLINE | SYMBOL) => text[cut] != b'\'',
            _ => false,
        };
        if clean {
            return Some(cut);
        }
        cut = before;
    }
    None
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

fn contraction_end(text: &[u8], at: usize) -> Option<usize> {
    match text[at..] {
        // Case folding makes the long s, U+017F, an s.
        [b'\'', 0xc5, 0xbf, ..] => Some(at + 3),
        [b'\'', a, ..] if b"sdmt".contains(&a.to_ascii_lowercase()) => Some(at + 2),
        [b'\'', a, b, ..] => {
            let ending = [a, b].map(|byte| byte.to_ascii_lowercase());
            matches!(&ending, b"ll" | b"ve" | b"re").then_some(at + 3)
        }
        _ => None,
    }
}

#[inline(always)]
fn skip(text: &[u8], mut at: usize, classes: u8) -> usize {
    loop {
        match class_at(text, at) {
            (class, next) if class & classes != 0 => at = next,
            _ => return at,
        }
    }
}

/// The class of the character at `at`, and where the next one starts.
#[inline(always)]
fn class_at(text: &[u8], at: usize) -> (u8, usize) {
    let low = |byte: u8, bits: u32| usize::from(byte) & ((1 << bits) - 1);
    let (code, length) = match text[at..] {
        [a @ ..0x80, ..] => return (PAGES[usize::from(a)], at + 1),
        [a @ ..0xe0, b, ..] => (low(a, 5) << 6 | low(b, 6), 2),
        [a @ ..0xf0, b, c, ..] => (low(a, 4) << 12 | low(b, 6) << 6 | low(c, 6), 3),
        [a, b, c, d, ..] => (low(a, 3) << 18 | low(b, 6) << 12 | low(c, 6) << 6 | low(d, 6), 4),
        _ => return (END, text.len()),
    };
    (PAGES[usize::from(INDEX[code / PAGE]) * PAGE + code % PAGE], at + length)
}
