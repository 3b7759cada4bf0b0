//! The digest: as many of the facts as a budget allows, newest first.

use super::facts::{Facts, Quote};
use crate::json::quote;
use crate::ledger::{Fingerprint, Fingerprints};
use crate::tokens::{clip, estimate};

/// One list of the digest.
struct Section {
    title: &'static str,
    /// Its share of the budget. What it does not need goes to the sections that want more.
    share: f64,
    separator: &'static str,
    /// Newest first.
    items: Vec<String>,
    shown: usize,
}

/// Renders `facts` in about `tokens`, leaving out the paths that are `in_view` anyway.
pub(super) fn render(facts: &Facts, mut in_view: Fingerprints, tokens: u32) -> Vec<String> {
    let quotes = |quotes: &[Quote]| {
        quotes.iter().rev().map(|each| line(each, (tokens / 12).max(30))).collect()
    };
    let words = |words: &[String]| words.iter().rev().map(|each| word(each)).collect();
    in_view.extend(facts.edited.0.iter().map(|path| Fingerprint::of(path)));
    let mut unlisted = |paths: &[String]| {
        paths
            .iter()
            .rev()
            .filter(|path| in_view.insert(Fingerprint::of(path)))
            .map(|path| word(path))
            .collect()
    };
    let section =
        |title, share, separator, items| Section { title, share, separator, items, shown: 0 };
    let mut sections = [
        section("Earlier requests and answers", 0.2, "\n", quotes(&facts.requests.0)),
        section("Files edited", 0.15, " ", words(&facts.edited.0)),
        section("Other files worked with", 0.3, " ", unlisted(&facts.touched.0)),
        section("Files named in tool output", 0.2, " ", unlisted(&facts.seen.0)),
        section("Identifiers", 0.04, " ", words(&facts.identifiers.0)),
        section("Errors", 0.05, "\n", quotes(&facts.errors.0)),
        section("Archived output", 0.06, "\n", quotes(&facts.results.0)),
    ];
    let mut left = tokens;
    for section in &mut sections {
        left -= section.take(left.min((f64::from(tokens) * section.share) as u32));
    }
    for section in &mut sections {
        left -= section.take(left);
    }
    sections.iter().filter(|section| section.shown > 0).map(Section::render).collect()
}

impl Section {
    /// Shows more items, up to `tokens`, and returns what they cost.
    fn take(&mut self, tokens: u32) -> u32 {
        let mut spent = 0;
        for item in &self.items[self.shown..] {
            let heading = if self.shown == 0 { estimate(self.title) + 2 } else { 0 };
            let price = heading + estimate(item) + 1;
            if spent + price > tokens {
                break;
            }
            spent += price;
            self.shown += 1;
        }
        spent
    }

    fn render(&self) -> String {
        let oldest_first: Vec<&str> =
            self.items[..self.shown].iter().rev().map(String::as_str).collect();
        format!("## {}\n{}", self.title, oldest_first.join(self.separator))
    }
}

fn line(Quote { id, from, text }: &Quote, tokens: u32) -> String {
    match text.as_str() {
        "" => format!("- {id}, {from}"),
        text => format!("- {id}, {from}: {}", quote(&clip::preview(text, tokens))),
    }
}

/// Anything but a plain path is quoted, so that it cannot pass for our own words.
fn word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/\\._-~@+:=".contains(c));
    if is_plain { word.into() } else { quote(word) }
}
