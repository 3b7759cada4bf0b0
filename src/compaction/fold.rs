//! The decisions that turn the caller's history into the request.
//!
//! They are kept between turns and applied unchanged, which is what keeps the provider's cache
//! warm. Each one records what it was based on, so an edited or branched history drops just the
//! decisions that no longer apply.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::authors::Authors;
use super::facts::Facts;
use super::view::KeptHead;
use crate::ledger::{Fingerprint, Ledger, Mark, Message, Position, Prose, Role};

const REMEMBERED_NOTES: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fold {
    /// The messages that `cut`, `summary` and `facts` were worked out from.
    pub(super) basis: Mark,
    /// Messages before this index are out of the request, except those in `carried`.
    pub(super) cut: usize,
    pub(super) carried: Vec<usize>,
    /// Stands in for the messages that are out.
    pub(super) note: Option<Prose>,
    pub(super) summary: Option<Prose>,
    pub(super) facts: Rc<Facts>,
    /// In order of position.
    pub(super) edits: Vec<Edit>,
    /// Calls before this index may come from a model that has another rule for them.
    #[serde(default, rename = "unsigned")]
    pub(super) foreign_calls: usize,
    /// Pins added since the last compaction, oldest first.
    pub(super) pin_notes: Vec<PinNote>,
    /// Our own recent notes, to know them by when a caller feeds our output back in.
    pub(super) written: Vec<Written>,
    #[serde(default)]
    pub(super) authors: Authors,
    #[serde(skip)]
    pub(super) head: KeptHead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub at: Position,
    /// The text that was replaced.
    pub original: Fingerprint,
    /// `None` removes the part.
    pub text: Option<Prose>,
    /// It is reasoning that returns when its author serves again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_foreign: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PinNote {
    pub after: Mark,
    pub text: Prose,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Written {
    pub message: Fingerprint,
    /// How many of the pins the model has been shown, once it has seen this note.
    pub pins: usize,
}

impl Fold {
    /// The decisions that still apply to `history`.
    pub fn reconcile(mut self: Rc<Self>, history: &Ledger) -> Rc<Self> {
        let index_of = |note: &Prose| {
            let hash = Message::hash_of_text(Role::User, note);
            history.messages().iter().position(|message| message.hash == hash)
        };
        if let Some(index) = self.note.as_ref().and_then(index_of) {
            // The history is our own last output, so the decisions are already part of it.
            let (summary, facts) = (self.summary.clone(), self.facts.clone());
            return Rc::new(Self {
                basis: history.mark(index + 1),
                summary,
                facts,
                foreign_calls: 0,
                ..self.blank()
            });
        }
        if !self.cut_applies(history) {
            return Rc::new(self.blank());
        }

        let newest = self.edits.first().and_then(|_| self.newest_request(history));
        let edit_applies = |edit: &Edit| {
            let cuts_request = Some(edit.at.message) == newest && edit.text.is_some();
            history.get(edit.at).is_some_and(|part| {
                part.extent.hash == edit.original && (part.answers_call() || !cuts_request)
            })
        };
        let note_applies = |note: &PinNote| {
            history.holds(note.after)
                && history.starts_exchange(note.after.messages)
                && index_of(&note.text).is_none()
        };
        if !(self.edits.iter().all(edit_applies) && self.pin_notes.iter().all(note_applies)) {
            let fold = Self::edit(&mut self);
            fold.edits.retain(edit_applies);
            fold.pin_notes.retain(note_applies);
        }
        self
    }

    /// The only way to change a fold, as it must forget the head that it led to.
    pub(super) fn edit(shared: &mut Rc<Self>) -> &mut Self {
        let fold = Rc::make_mut(shared);
        fold.head = KeptHead::default();
        fold
    }

    /// A fold that has decided nothing yet.
    pub fn blank(&self) -> Self {
        let (written, authors) = (self.written.clone(), self.authors.clone());
        Self { written, authors, foreign_calls: self.foreign_calls, ..Self::default() }
    }

    fn cut_applies(&self, history: &Ledger) -> bool {
        history.holds(self.basis)
            && (self.cut == 0 || history.starts_exchange(self.cut))
            && self.carried.iter().all(|&index| index < self.cut)
            && (self.cut == 0
                || self.newest_request(history).is_none_or(|newest| self.shows(newest)))
    }

    /// Whether the request differs from the history at all.
    pub fn is_empty(&self) -> bool {
        self.cut == 0 && self.edits.is_empty() && self.pin_notes.is_empty()
    }

    pub(super) fn written(&self, message: Fingerprint) -> Option<&Written> {
        self.written.iter().find(|note| note.message == message)
    }

    pub(super) fn remember(&mut self, note: &Prose, pins: usize) {
        let message = Message::hash_of_text(Role::User, note);
        self.written.retain(|note| note.message != message);
        self.written.push(Written { message, pins });
        self.written.drain(..self.written.len().saturating_sub(REMEMBERED_NOTES));
    }

    /// [`Fold::foreign_calls`], moved on where a branch has put it between a call and its results.
    pub(super) fn foreign_calls_end(&self, history: &Ledger) -> usize {
        let is_apart = |&index: &usize| history[index].role != Role::Tool;
        (self.foreign_calls..history.len()).find(is_apart).unwrap_or(history.len())
    }

    pub(super) fn shows(&self, index: usize) -> bool {
        index >= self.cut || self.carried.contains(&index)
    }

    /// The indices of the messages that are in the request.
    pub(super) fn shown(&self, history: &Ledger) -> Vec<usize> {
        self.carried.iter().copied().chain(self.cut..history.len()).collect()
    }

    pub(super) fn edits_of(&self, message: usize) -> &[Edit] {
        let rest = &self.edits[self.edits.partition_point(|edit| edit.at.message < message)..];
        &rest[..rest.iter().take_while(|edit| edit.at.message == message).count()]
    }

    pub(super) fn edit_at(&self, at: Position) -> Option<&Edit> {
        self.edits_of(at.message).iter().find(|edit| edit.at == at)
    }

    pub(super) fn set(&mut self, edit: Edit) {
        match self.edits.binary_search_by_key(&edit.at, |other| other.at) {
            Ok(index) => self.edits[index] = edit,
            Err(index) => self.edits.insert(index, edit),
        }
    }
}
