//! A request being worked on. Nothing in a draft touches the conversation until it is committed,
//! so abandoning one changes nothing.

use std::rc::Rc;

use super::fold::{Edit, Fold};
use super::standing::Standing;
use super::view::{Scene, Shown, View};
use super::{Settings, Tier};
use crate::archive::{Deposits, Entry, Prefix};
use crate::effect::{Effect, Host, Reply, Slice, Source};
use crate::event::Event;
use crate::ledger::{Kind, Part, Position, Prose};
use crate::models::Serving;
use crate::tokens::{Counts, Meter};

/// What the host and the request's format can do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    pub summarize: bool,
    pub summarize_locally: bool,
    pub read_files: bool,
    /// The model is offered `restore_tool_result`.
    pub restore: bool,
    /// A system message is valid at any point of the conversation.
    pub system_anywhere: bool,
}

pub(crate) struct Draft<'a> {
    pub host: &'a Host,
    pub model: &'a Serving,
    pub scene: Scene<'a>,
    pub settings: &'a Settings,
    pub standing: &'a Standing,
    pub abilities: Abilities,
    /// The request's thinking budget.
    pub thinking: Option<u32>,
    pub prefix: Prefix,
    /// How many of the history's messages the last request covered.
    pub sent: usize,
    pub meter: Meter,
    pub fold: Rc<Fold>,
    /// Something has left the request since the note was written.
    pub note_is_stale: bool,
    pub deposits: Deposits,
    pub events: Vec<Event>,
    /// Edited files that have been asked for; `None` where that failed.
    pub files: Vec<(String, Option<String>)>,
}

impl<'a> Draft<'a> {
    pub fn view(&self) -> View<'_> {
        View::new(self.scene, &self.fold)
    }

    pub fn price(&self) -> f64 {
        self.view().price(&self.meter).all
    }

    pub(super) fn fold_mut(&mut self) -> &mut Fold {
        Fold::edit(&mut self.fold)
    }

    pub(super) fn part(&self, at: Position) -> &'a Part {
        &self.scene.history[at.message].parts[at.part]
    }

    /// Up to `length` units from the start of the part at `at`.
    pub(super) fn start_of(&self, at: Position, length: u32) -> Slice {
        Slice {
            source: Source::History(at),
            start: 0,
            end: length.min(self.part(at).extent.length),
        }
    }

    /// What the part at `at` costs as it is now shown.
    pub(super) fn price_at(&self, at: Position) -> f64 {
        match self.fold.edit_at(at) {
            Some(Edit { text: None, .. }) => 0.0,
            edit => self.meter.part(self.part(at), edit.and_then(|edit| edit.text.as_ref())),
        }
    }

    pub(super) fn message_price(&self, index: usize) -> f64 {
        View::empty(self.scene, &self.fold).price_of(&Shown::Message(index), &self.meter).all
    }

    /// The archive entry that the part at `at` has, or would have.
    pub(super) fn entry(&self, at: Position) -> Entry {
        let (history, part) = (self.scene.history, self.part(at));
        Entry {
            id: self.prefix.id(part.extent),
            role: history[at.message].role,
            kind: part.kind,
            tool: history.tool_at(at).map(Into::into),
            tokens: (self.meter.part(part, None) / self.meter.factor) as u32,
            length: part.extent.length,
            tier: None,
        }
    }

    pub(super) fn archive(&mut self, at: Position) {
        let part = self.part(at);
        if part.extent.length > 0 && !matches!(part.kind, Kind::Author | Kind::Link) {
            self.deposits.0.push((self.entry(at), Source::History(at)));
        }
    }

    /// Archives a text of our own, and returns its id.
    pub(super) fn archive_prose(&mut self, text: &Prose) -> String {
        let entry = Entry::of(self.prefix, text);
        let id = entry.id.clone();
        self.deposits.0.push((entry, Source::Literal(text.clone())));
        id
    }

    /// Archives the part at `at` and shows `text` instead, if that is cheaper. Returns whether it was.
    pub(super) fn replace(&mut self, at: Position, text: String) -> bool {
        let text = Prose::from(text);
        let is_cheaper = self.meter.part(self.part(at), Some(&text)) < self.price_at(at);
        if is_cheaper {
            self.edit(at, Some(text), false);
        }
        is_cheaper
    }

    /// Archives the part at `at` and leaves it out.
    pub(super) fn remove(&mut self, at: Position) {
        self.edit(at, None, false);
    }

    pub(super) fn edit(&mut self, at: Position, text: Option<Prose>, is_foreign: bool) {
        self.archive(at);
        self.note_is_stale |= text.is_some();
        let original = self.part(at).extent.hash;
        self.fold_mut().set(Edit { at, original, text, is_foreign });
    }

    /// Removes the reasoning in the messages before `end`. Providers allow no gap in it.
    pub fn remove_reasoning(&mut self, end: usize) {
        let view = self.view();
        let parts =
            view.all_parts().filter(|(at, part, _)| at.message < end && part.kind.is_reasoning());
        let reasoning: Vec<Position> = parts.map(|(at, ..)| at).collect();
        reasoning.into_iter().for_each(|at| self.remove(at));
    }

    /// Follows a change to a model whose rule for calls the earlier ones may not meet.
    pub fn mark_calls_foreign(&mut self) {
        self.fold_mut().foreign_calls = self.scene.history.len();
    }

    /// Follows a rewrite, which voids every signature that is bound to what came before it.
    pub fn remove_void_reasoning(&mut self) {
        if self.scene.family.binds_reasoning() {
            self.remove_reasoning(self.scene.history.len());
        }
    }

    pub(super) fn tier_failed(&mut self, tier: Tier, reason: String) {
        self.events.push(Event::TierFailed { tier, reason });
    }

    /// Brings in the exact counter, which need not count `known` texts again.
    pub async fn start_counting(&mut self, known: Counts) {
        self.meter.counts = Some(known);
        if !self.count().await {
            self.meter.counts = None;
        }
    }

    /// Counts the texts that are new to the exact counter, if it is in use. Returns whether all
    /// of the request is now counted.
    pub async fn count(&mut self) -> bool {
        let Some(counts) = &self.meter.counts else { return false };
        let (hashes, sources): (Vec<_>, Vec<_>) =
            self.view().uncounted(&self.meter, counts).into_iter().unzip();
        if hashes.is_empty() {
            return true;
        }
        match self
            .host
            .ask(Effect::Count { vocabulary: self.meter.profile.vocabulary, sources })
            .await
        {
            Reply::Counts(counts) if counts.len() == hashes.len() => {
                self.meter.counts.get_or_insert_default().extend(hashes.into_iter().zip(counts));
                true
            }
            other => {
                self.events.push(Event::CounterFailed { reason: other.problem() });
                false
            }
        }
    }
}
