//! Looks for phrases in an error's words. Commas separate the phrases of a list, and in a phrase:
//!
//! - `a|b` is either word, and `exceed*` any word that starts so;
//! - `.` is the edge of a sentence;
//! - `..` is up to six words of the same sentence, none of them a figure;
//! - `EXCESS` is any word for passing a limit;
//! - `#` is the figure wanted, and `N` any other;
//! - `&` joins parts that may stand anywhere in the text.

use super::words::{STOP, Word, Words};

const MAX_GAP: usize = 6;
const EXCESS: &str =
    "exceed*|overflow*|surpass*|too|than|equal|most|above|over|beyond|reached|>|<|超";

impl Words {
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
    pub fn places(&self, phrases: &str) -> Vec<usize> {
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
