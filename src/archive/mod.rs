//! The index of everything that has left the request. The text itself is in the host's store.

mod restore;
mod rows;
mod search;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub(crate) use restore::{RESTORE_TOOL, answer, definition};

use crate::compaction::Tier;
use crate::effect::{Effect, Host, Reply, Source};
use crate::ledger::{ByFingerprint, Extent, Fingerprint, Fingerprints, Kind, Prose, Role};
use crate::{Code, Error, Result};

/// One archived text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "ArchiveEntry"))]
pub struct Entry {
    /// What `restore` and the model's `restore_tool_result` take.
    pub id: String,
    /// Whose message it was in.
    pub role: Role,
    /// What it was.
    pub kind: Kind,
    /// The tool that it called or came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub tool: Option<String>,
    /// Roughly what it cost in the request.
    pub tokens: u32,
    /// Its length as a JavaScript string.
    pub length: u32,
    /// The tier that first took it out. Absent for a result that was too large when it arrived.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub tier: Option<Tier>,
}

impl Entry {
    /// The entry of a text that the core holds itself, as a note.
    pub(crate) fn of(prefix: Prefix, text: &Prose) -> Self {
        let Extent { estimate: tokens, length, .. } = text.extent;
        Self {
            id: prefix.id(text.extent),
            role: Role::System,
            kind: Kind::Text,
            tool: None,
            tokens,
            length,
            tier: None,
        }
    }

    /// Says what the entry is, to the model.
    pub(crate) fn describe(&self) -> String {
        // A tool's name can come from a server, so it gets no say in the layout.
        let is_plain = |c: &char| c.is_ascii_alphanumeric() || "_-.:".contains(*c);
        let tool: String =
            self.tool.as_deref().unwrap_or("tool").chars().filter(is_plain).take(64).collect();
        match (self.kind, self.role) {
            (Kind::Call, _) => format!("{tool} call"),
            (Kind::Result, _) | (Kind::Text, Role::Tool) => format!("{tool} result"),
            (Kind::Media | Kind::Document, _) => "attachment".into(),
            (Kind::Reasoning | Kind::Sealed, _) => "reasoning".into(),
            (_, Role::User) => "user message".into(),
            (_, Role::System) => "note".into(),
            _ => "assistant message".into(),
        }
    }
}

/// The random name of one conversation's archive, so that conversations can share a store.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prefix(Fingerprint, Fingerprint);

impl Prefix {
    pub fn random() -> Result<Self> {
        let half = || {
            let problem =
                |error| Error::new(Code::Internal, format!("no source of randomness: {error}"));
            getrandom::u64().map(Fingerprint).map_err(problem)
        };
        Ok(Self(half()?, half()?))
    }

    /// A number that no one can work out without the prefix.
    pub fn sign(self, text: Fingerprint) -> u64 {
        self.0.then(text).then(self.1).0
    }

    /// Ids follow from the text, so two branches of one saved state never overwrite each other's
    /// entries, and a tool cannot make one up. Digits are the cheapest way to spell them in tokens.
    pub fn id(self, text: Extent) -> String {
        format!("r{:015}", self.sign(text.hash) % 1_000_000_000_000_000)
    }

    pub fn is_id(text: &str) -> bool {
        let digits = text.strip_prefix('r').unwrap_or_default();
        digits.len() == 15 && digits.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn key(self, id: &str) -> String {
        format!("{:016x}{:016x}-{id}", self.0.0, self.1.0)
    }
}

/// A conversation's archive.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Archive {
    pub prefix: Prefix,
    #[serde(with = "rows")]
    entries: Rc<Vec<Entry>>,
    /// Built on demand, since most turns never look anything up.
    #[serde(skip)]
    index: ByFingerprint<usize>,
}

impl Archive {
    pub fn new() -> Result<Self> {
        Ok(Self {
            prefix: Prefix::random()?,
            entries: Rc::default(),
            index: ByFingerprint::default(),
        })
    }

    pub fn entries(&self) -> &Rc<Vec<Entry>> {
        &self.entries
    }

    pub fn find(&mut self, id: &str) -> Option<&Entry> {
        if self.index.is_empty() {
            self.index.extend(self.entries.iter().map(|entry| Fingerprint::of(&entry.id)).zip(0..));
        }
        self.index.get(&Fingerprint::of(id)).map(|&index| &self.entries[index])
    }

    pub fn clear(&mut self) {
        (self.entries, self.index) = Default::default();
    }

    /// Forgets entries that nothing refers to any more.
    pub fn forget(&mut self, ids: &[String]) {
        let ids: Fingerprints = ids.iter().map(|id| Fingerprint::of(id)).collect();
        Rc::make_mut(&mut self.entries).retain(|entry| !ids.contains(&Fingerprint::of(&entry.id)));
        self.index.clear();
    }

    /// Records an entry whose text the store has accepted.
    pub fn add(&mut self, entry: Entry) {
        if self.find(&entry.id).is_none() {
            self.index.insert(Fingerprint::of(&entry.id), self.entries.len());
            Rc::make_mut(&mut self.entries).push(entry);
        }
    }
}

/// Texts on their way into the archive.
#[derive(Debug, Default)]
pub(crate) struct Deposits(pub Vec<(Entry, Source)>);

impl Deposits {
    /// Keeps one of each text that `archive` does not have yet.
    pub fn retain_new(&mut self, archive: &mut Archive) {
        let mut seen = Fingerprints::default();
        self.0.retain(|(entry, _)| {
            archive.find(&entry.id).is_none() && seen.insert(Fingerprint::of(&entry.id))
        });
    }

    /// Writes the texts to the store, and returns their entries.
    pub async fn write(self, host: &Host, prefix: Prefix) -> Result<Vec<Entry>> {
        let (entries, writes): (Vec<_>, Vec<_>) = self
            .0
            .into_iter()
            .map(|(entry, source)| {
                let key = prefix.key(&entry.id);
                (entry, (key, source))
            })
            .unzip();
        if entries.is_empty() {
            return Ok(entries);
        }
        match host.ask(Effect::Store { writes }).await {
            Reply::Done => Ok(entries),
            other => Err(Error::new(
                Code::StoreFailed,
                format!("cannot write to the archive: {}", other.problem()),
            )),
        }
    }
}
