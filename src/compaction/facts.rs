//! What is worth remembering of messages that leave the request, found without a model.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::calls::Arguments;
use super::draft::Draft;
use super::paths::{Mention, mentions};
use super::shorten::MAX_ARGUMENTS_LENGTH;
use super::standing::Item;
use crate::Result;
use crate::archive::Entry;
use crate::effect::{Slice, Source};
use crate::ledger::{Fingerprint, Kind, Position, Role};
use crate::tokens::clip;

const MAX_PATHS: usize = 500;
const MAX_QUOTES: usize = 40;
/// One directory listing must not push out every other path.
const MAX_PATHS_PER_TEXT: usize = 120;
const STUDIED_LENGTH: u32 = 128 * 1024;
const REQUEST_TOKENS: u32 = 200;

/// Every list is oldest first, and bounded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Facts {
    /// What users, system messages and protected tools said.
    pub requests: Vec<Quote>,
    pub errors: Vec<Quote>,
    pub results: Vec<Quote>,
    pub edited: Vec<String>,
    /// Paths that the user or the model named.
    pub touched: Vec<String>,
    /// Paths that only tool output named.
    pub seen: Vec<String>,
    pub identifiers: Vec<String>,
    pub plan: Vec<Item>,
}

/// The start of an archived text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Quote {
    pub id: String,
    pub from: String,
    pub text: String,
}

/// A call whose result has not been read yet.
struct OpenCall {
    id: Option<Fingerprint>,
    gist: String,
    edits: Vec<String>,
}

impl Draft<'_> {
    /// Adds what `parts` say to `facts`.
    pub(super) async fn study(&self, parts: &[Position], facts: &mut Facts) -> Result<()> {
        let slice = |&at: &Position| {
            let wanted = match self.part(at).kind {
                Kind::Call => MAX_ARGUMENTS_LENGTH,
                Kind::Text | Kind::Result | Kind::Reasoning => STUDIED_LENGTH,
                _ => 0,
            };
            Slice {
                source: Source::History(at),
                start: 0,
                end: wanted.min(self.part(at).extent.length),
            }
        };
        let mut open: Vec<OpenCall> = Vec::new();
        let slices: Vec<Slice> = parts.iter().map(slice).collect();
        self.host
            .read_each(&slices, &mut |index, text| {
                let (part, entry) = (self.part(parts[index]), self.entry(parts[index]));
                let is_our_note =
                    self.fold.written(self.scene.history[parts[index].message].hash).is_some();
                match (part.kind, entry.role) {
                    _ if is_our_note => {}
                    (Kind::Call, _) => open.push(facts.learn_call(part.call, &entry, text)),
                    (Kind::Result, _) => {
                        let call = open
                            .iter()
                            .rposition(|call| call.id == part.call)
                            .map(|found| open.remove(found));
                        facts.learn_result(
                            &entry,
                            text,
                            call,
                            part.is_error || reads_as_error(text),
                        );
                        if self.settings.protects(entry.tool.as_deref()) {
                            bump(
                                &mut facts.requests,
                                Quote::new(&entry, text, REQUEST_TOKENS),
                                MAX_QUOTES,
                            );
                        }
                    }
                    (Kind::Text, Role::User | Role::System) if !text.is_empty() => {
                        bump(
                            &mut facts.requests,
                            Quote::new(&entry, text, REQUEST_TOKENS),
                            MAX_QUOTES,
                        );
                        // A long user message is pasted output rather than the user's own words.
                        facts.learn_mentions(text, entry.tokens <= REQUEST_TOKENS);
                    }
                    (Kind::Media | Kind::Document, _) => {
                        bump(&mut facts.results, Quote::new(&entry, "", 0), MAX_QUOTES)
                    }
                    _ => facts.learn_mentions(text, true),
                }
            })
            .await
    }
}

impl Facts {
    fn learn_call(&mut self, id: Option<Fingerprint>, entry: &Entry, text: &str) -> OpenCall {
        let input = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
        let arguments = Arguments::new(&input);
        arguments.texts().for_each(|(_, text)| self.learn_mentions(text, true));
        for path in arguments.paths().into_iter().take(MAX_PATHS_PER_TEXT) {
            bump(&mut self.touched, path.into(), MAX_PATHS);
        }
        for identifier in arguments.identifiers().take(MAX_QUOTES) {
            bump(&mut self.identifiers, identifier, MAX_QUOTES);
        }
        if let Some(plan) = arguments.plan() {
            self.plan = plan;
        }
        let gist =
            arguments.paths().first().copied().or(arguments.texts().next().map(|(_, text)| text));
        OpenCall {
            id,
            gist: clip::preview(gist.unwrap_or(""), 24),
            edits: arguments.edited_files(entry.tool.as_deref().unwrap_or("")),
        }
    }

    fn learn_result(&mut self, entry: &Entry, text: &str, call: Option<OpenCall>, failed: bool) {
        self.learn_mentions(text, false);
        if failed {
            bump(&mut self.errors, Quote::new(entry, text, 40), MAX_QUOTES);
        } else if let Some(call) = call {
            // Only an edit that went through counts: a refused one must not get the file read.
            call.edits.into_iter().for_each(|path| bump(&mut self.edited, path, MAX_QUOTES));
            if entry.tokens > REQUEST_TOKENS {
                bump(&mut self.results, Quote::new(entry, &call.gist, 30), MAX_QUOTES);
            }
        }
    }

    fn learn_mentions(&mut self, text: &str, is_deliberate: bool) {
        let mut found: Vec<Mention> = Vec::new();
        for mention in mentions(text) {
            if found.len() == MAX_PATHS_PER_TEXT {
                break;
            } else if !found.contains(&mention) {
                found.push(mention);
            }
        }
        // Backwards, so that a text's first mentions are the last to be forgotten.
        for mention in found.into_iter().rev() {
            match (mention, is_deliberate) {
                (Mention::Path(path), true) => bump(&mut self.touched, path.into(), MAX_PATHS),
                (Mention::Path(path), false) => bump(&mut self.seen, path.into(), MAX_PATHS),
                (Mention::Url(url), true) => bump(&mut self.identifiers, url.into(), MAX_QUOTES),
                (Mention::Url(_), false) => {}
            }
        }
    }
}

impl Quote {
    fn new(entry: &Entry, text: &str, tokens: u32) -> Self {
        Self { id: entry.id.clone(), from: entry.describe(), text: clip::preview(text, tokens) }
    }
}

/// Makes `item` the newest of `list`.
fn bump<T: PartialEq>(list: &mut Vec<T>, item: T, capacity: usize) {
    if let Some(index) =
        list.iter().rposition(|other| *other == item).or((list.len() >= capacity).then_some(0))
    {
        list.remove(index);
    }
    list.push(item);
}

/// For formats with no error flag, and summarisers that return their failure as text.
pub(super) fn reads_as_error(text: &str) -> bool {
    const OPENINGS: [&str; 9] = [
        "error",
        "apierror",
        "api error",
        "traceback",
        "exception",
        "fatal",
        "failed",
        "permission denied",
        "denied",
    ];
    let start: String =
        text.trim_start_matches(|c: char| !c.is_alphabetic()).chars().take(24).collect();
    let start = start.to_lowercase();
    let opens_with = |opening: &&str| {
        start.strip_prefix(opening).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    OPENINGS.iter().any(opens_with)
}
