//! The digest: as many of the facts as a budget allows, newest first.

use super::facts::{Facts, Quote};
use crate::json::quote;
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

/// Renders `facts` in about `tokens`, leaving out paths that are among the `visible` ones.
pub(super) fn render(facts: &Facts, visible: &Facts, tokens: u32) -> Vec<String> {
    let request_tokens = (tokens / 12).max(20);
    let is_hidden = |path: &String| !visible.touched.contains(path) && !visible.seen.contains(path);
    let edited = words(&facts.edited, &|_| true);
    let touched = words(&facts.touched, &|path| is_hidden(path) && !facts.edited.contains(path));
    let seen = words(&facts.seen, &|path| is_hidden(path) && !facts.touched.contains(path));
    let section =
        |title, share, separator, items| Section { title, share, separator, items, shown: 0 };
    let mut sections = [
        section("Earlier requests and answers", 0.2, "\n", quotes(&facts.requests, request_tokens)),
        section("Files edited", 0.15, " ", edited),
        section("Other files worked with", 0.3, " ", touched),
        section("Files named in tool output", 0.2, " ", seen),
        section("Identifiers", 0.04, " ", words(&facts.identifiers, &|_| true)),
        section(
            "Errors",
            0.05,
            "\n",
            quotes(&facts.errors[facts.errors.len().saturating_sub(8)..], 30),
        ),
        section("Archived output", 0.06, "\n", quotes(&facts.results, 30)),
    ];
    let mut left = tokens;
    for section in &mut sections {
        left -= section.take((f64::from(tokens) * section.share) as u32);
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
            let price =
                estimate(item) + 1 + if self.shown == 0 { estimate(self.title) + 2 } else { 0 };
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

fn quotes(quotes: &[Quote], tokens: u32) -> Vec<String> {
    let line = |Quote { id, from, text }: &Quote| match text.as_str() {
        "" => format!("- {id}, {from}"),
        text => format!("- {id}, {from}: {}", quote(&clip::preview(text, tokens))),
    };
    quotes.iter().rev().map(line).collect()
}

/// Anything but a plain path is quoted, so that it cannot pass for our own words.
fn words(words: &[String], keep: &dyn Fn(&String) -> bool) -> Vec<String> {
    let is_plain =
        |word: &str| word.chars().all(|c| c.is_alphanumeric() || "/\\._-~@+:=".contains(c));
    words
        .iter()
        .rev()
        .filter(|word| keep(word))
        .map(|word| if is_plain(word) { word.clone() } else { quote(word) })
        .collect()
}
