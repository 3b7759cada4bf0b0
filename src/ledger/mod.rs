//! The host owns the messages; the core owns this ledger of their roles, sizes, call links and
//! fingerprints.

mod boundaries;
mod estimates;
mod fingerprint;
mod part;
mod prices;
mod prose;
mod schema;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

pub(crate) use estimates::{Estimates, KnownEstimates};
pub(crate) use fingerprint::{ByFingerprint, Fingerprint, Fingerprints};
pub(crate) use part::{Extent, Shape, utf16_length};
pub use part::{Kind, Label, Part, PartReader};
pub(crate) use prices::Price;
pub use prose::Prose;
pub(crate) use schema::Schema;

/// Who a message is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum Role {
    /// The application: a system prompt or a tool definition.
    System,
    /// The user. In some formats this role carries tool results too.
    User,
    /// The model.
    Assistant,
    /// A tool.
    Tool,
}

/// One message, without its text.
#[derive(Clone, Debug)]
pub struct Message {
    pub(crate) role: Role,
    pub(crate) parts: Vec<Part>,
    pub(crate) hash: Fingerprint,
}

impl Message {
    /// A message made of `parts`, in the order that the host's format visits them.
    pub fn new(role: Role, parts: Vec<Part>) -> Self {
        let hash = Self::hash_of(role, parts.iter().map(|part| part.identity(part.extent.hash)));
        Self { role, parts, hash }
    }

    /// A message of plain text.
    pub fn text(role: Role, text: &str) -> Self {
        Self::new(role, vec![Part::new(Label::default(), text)])
    }

    pub(crate) fn hash_of(role: Role, parts: impl Iterator<Item = Fingerprint>) -> Fingerprint {
        parts.fold(Fingerprint(role as u64), Fingerprint::then)
    }

    /// The hash that `Message::text` would have, without measuring the text again.
    pub(crate) fn hash_of_text(role: Role, text: &Prose) -> Fingerprint {
        Self::hash_of(role, [Fingerprint(Kind::Text as u64).then(text.extent.hash)].into_iter())
    }

    pub(crate) fn has_reasoning(&self) -> bool {
        self.parts.iter().any(|part| part.kind.is_reasoning())
    }

    pub(crate) fn has(&self, kind: Kind) -> bool {
        self.parts.iter().any(|part| part.kind == kind)
    }
}

/// Where a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Position {
    /// The index of its message.
    pub message: usize,
    /// Its index within that message.
    pub part: usize,
}

/// Names the first `messages` messages of a history, so that a decision made about them can be
/// recognised as stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub messages: usize,
    pub hash: Fingerprint,
}

/// A list of messages.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    messages: Vec<Message>,
    /// `chain[i]` covers messages `0..=i`.
    chain: Vec<Fingerprint>,
    totals: RefCell<prices::Totals>,
}

impl Ledger {
    /// Replaces the message at `index`, or appends one. Call [`Ledger::seal`] afterwards.
    pub fn set(&mut self, index: usize, message: Message) {
        self.chain.truncate(index);
        self.totals.get_mut().forget_from(index);
        match self.messages.get_mut(index) {
            Some(slot) => *slot = message,
            None => self.messages.push(message),
        }
    }

    /// Ends a round of updates, and drops any messages past the first `length`.
    pub fn seal(&mut self, length: usize) {
        self.messages.truncate(length);
        self.chain.truncate(length);
        self.totals.get_mut().forget_from(length);
        for message in &self.messages[self.chain.len()..] {
            self.chain.push(self.chain.last().copied().unwrap_or_default().then(message.hash));
        }
    }

    /// Appends a message.
    pub fn push(&mut self, message: Message) {
        self.set(self.len(), message);
        self.seal(self.len());
    }

    pub(crate) fn len(&self) -> usize {
        self.messages.len()
    }

    pub(crate) fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub(crate) fn get(&self, at: Position) -> Option<&Part> {
        self.messages.get(at.message)?.parts.get(at.part)
    }

    /// The parts of the messages at `indices`.
    pub(crate) fn parts(
        &self,
        indices: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = (Position, &Part)> {
        indices.into_iter().flat_map(|message| {
            let parts = self.messages[message].parts.iter().enumerate();
            parts.map(move |(index, part)| (Position { message, part: index }, part))
        })
    }

    /// The estimated tokens of all the text.
    pub(crate) fn estimate(&self) -> u32 {
        self.parts(0..self.len())
            .fold(0, |total, (_, part)| total.saturating_add(part.extent.estimate))
    }

    pub(crate) fn mark(&self, messages: usize) -> Mark {
        let hash = messages.checked_sub(1).and_then(|last| self.chain.get(last));
        Mark { messages, hash: hash.copied().unwrap_or_default() }
    }

    /// Whether the history still starts with the messages that `mark` names.
    pub(crate) fn holds(&self, mark: Mark) -> bool {
        mark.messages <= self.len() && self.mark(mark.messages) == mark
    }

    /// The tool that the part at `at` calls or answers. Real transcripts reuse call ids, so a
    /// result belongs to the nearest call before it.
    pub(crate) fn tool_at(&self, at: Position) -> Option<&str> {
        const SEARCHED_MESSAGES: usize = 512;
        let part = self.get(at)?;
        part.tool.as_deref().or_else(|| {
            let call = part.call?;
            let earlier = self.messages[..=at.message].iter().rev().take(SEARCHED_MESSAGES);
            let mut parts = earlier.flat_map(|message| &message.parts);
            parts
                .find(|other| other.kind == Kind::Call && other.call == Some(call))?
                .tool
                .as_deref()
        })
    }
}

impl std::ops::Index<usize> for Ledger {
    type Output = Message;

    fn index(&self, index: usize) -> &Message {
        &self.messages[index]
    }
}
