//! Reading parts for their [`Facts`], without a model.

use serde_json::Value;

use super::calls::Arguments;
use super::draft::Draft;
use super::facts::{Facts, Quote};
use super::paths::{Mention, mentions};
use super::shorten::MAX_ARGUMENTS_LENGTH;
use crate::Result;
use crate::archive::Entry;
use crate::effect::Slice;
use crate::ledger::{Fingerprint, Fingerprints, Kind, Part, Position, Role};
use crate::tokens::clip;

/// One directory listing must not push out every other path.
const MAX_MENTIONS_PER_TEXT: usize = 120;
const STUDIED_LENGTH: u32 = 128 * 1024;
const REQUEST_TOKENS: u32 = 200;
const GIST_TOKENS: u32 = 30;

/// A reading under way.
#[derive(Default)]
pub(super) struct Study {
    pub facts: Facts,
    /// The paths in parts that are not edited.
    pub intact_paths: Fingerprints,
    is_intact: bool,
    open: Vec<OpenCall>,
}

/// A call whose result has not been read yet.
struct OpenCall {
    id: Option<Fingerprint>,
    gist: String,
    edits: Vec<String>,
}

impl Draft<'_> {
    /// The facts so far, and what `parts` add to them.
    pub(super) async fn study(&self, parts: &[Position]) -> Result<Study> {
        let slice = |&at: &Position| match self.part(at).kind {
            _ if self.fold.written(self.scene.history[at.message].hash).is_some() => {
                self.start_of(at, 0)
            }
            Kind::Call => self.start_of(at, MAX_ARGUMENTS_LENGTH),
            Kind::Text | Kind::Result | Kind::Reasoning => self.start_of(at, STUDIED_LENGTH),
            _ => self.start_of(at, 0),
        };
        let slices: Vec<Slice> = parts.iter().map(slice).collect();
        let mut study = Study { facts: Facts::clone(&self.fold.facts), ..Study::default() };
        let read = &mut |index: usize, text: &str| {
            let (at, entry) = (parts[index], self.entry(parts[index]));
            study.is_intact = self.fold.edit_at(at).is_none();
            study.read(self.part(at), &entry, text, self.settings.protects(entry.tool.as_deref()));
        };
        self.host.read_each(&slices, read).await?;
        Ok(study)
    }
}

impl Study {
    fn read(&mut self, part: &Part, entry: &Entry, text: &str, is_protected: bool) {
        let is_instruction = match part.kind {
            Kind::Text => matches!(entry.role, Role::User | Role::System),
            kind => kind == Kind::Result && is_protected,
        };
        if is_instruction && !text.is_empty() {
            self.facts.requests.bump(Quote::new(entry, text, REQUEST_TOKENS));
        }
        match part.kind {
            Kind::Call => self.read_call(part, entry, text),
            Kind::Result => self.read_result(part, entry, text),
            Kind::Media | Kind::Document => self.facts.results.bump(Quote::new(entry, "", 0)),
            // A long user message is pasted output rather than the user's own words.
            _ => self.read_mentions(text, !is_instruction || entry.tokens <= REQUEST_TOKENS),
        }
    }

    fn read_call(&mut self, part: &Part, entry: &Entry, text: &str) {
        let input = serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
        let arguments = Arguments::new(&input);
        let paths = arguments.paths();
        arguments.texts().for_each(|(_, text)| self.read_mentions(text, true));
        paths.iter().take(MAX_MENTIONS_PER_TEXT).for_each(|path| self.note_path(path, true));
        arguments
            .identifiers()
            .take(MAX_MENTIONS_PER_TEXT)
            .for_each(|name| self.facts.identifiers.bump(name));
        if let Some(plan) = arguments.plan(&self.facts.plan) {
            self.facts.plan = plan;
        }
        let gist = paths.first().copied().or(arguments.texts().next().map(|(_, text)| text));
        self.open.push(OpenCall {
            id: part.call,
            gist: clip::preview(gist.unwrap_or(""), GIST_TOKENS),
            edits: arguments.edited_files(entry.tool.as_deref().unwrap_or("")),
        });
    }

    fn read_result(&mut self, part: &Part, entry: &Entry, text: &str) {
        self.read_mentions(text, false);
        let call = self
            .open
            .iter()
            .rposition(|call| call.id == part.call)
            .map(|index| self.open.swap_remove(index));
        if part.is_error || reads_as_error(text) {
            self.facts.errors.bump(Quote::new(entry, text, GIST_TOKENS));
        } else if let Some(call) = call {
            // Only an edit that went through counts: a refused one must not get the file read.
            call.edits.into_iter().for_each(|path| self.facts.edited.bump(path));
            if entry.tokens > REQUEST_TOKENS {
                self.facts.results.bump(Quote { text: call.gist, ..Quote::new(entry, "", 0) });
            }
        }
    }

    fn read_mentions(&mut self, text: &str, is_deliberate: bool) {
        let mut found: Vec<Mention> = Vec::new();
        for mention in mentions(text) {
            if found.len() == MAX_MENTIONS_PER_TEXT {
                break;
            } else if !found.contains(&mention) {
                found.push(mention);
            }
        }
        // Backwards, so that a text's first mentions are the last to be forgotten.
        for mention in found.into_iter().rev() {
            match mention {
                Mention::Path(path) => self.note_path(path, is_deliberate),
                Mention::Url(url) if is_deliberate => self.facts.identifiers.bump(url.into()),
                Mention::Url(_) => {}
            }
        }
    }

    fn note_path(&mut self, path: &str, is_deliberate: bool) {
        (if is_deliberate { &mut self.facts.touched } else { &mut self.facts.seen })
            .bump(path.into());
        if self.is_intact {
            self.intact_paths.insert(Fingerprint::of(path));
        }
    }
}

/// For formats with no error flag, and summarisers that return a failure as text.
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
    let start = start.to_ascii_lowercase();
    let opens_with = |opening: &&str| {
        start.strip_prefix(opening).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    OPENINGS.iter().any(opens_with)
}
