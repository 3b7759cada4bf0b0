//! The request as the model will see it: the history with a [`Fold`] applied.

mod head;
mod layout;
mod price;

use std::ops::Range;
use std::rc::Rc;

use head::Head;
pub(super) use head::KeptHead;
pub use layout::Segment;

use super::fold::Fold;
use crate::ledger::{Fingerprint, Ledger, Mark, Message, Part, Position, Prose, Role};
use crate::models::Family;

/// What a view is made from.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    /// The system prompt and the tools.
    pub header: &'a Ledger,
    pub history: &'a Ledger,
    pub family: Family,
    /// The request is only measured, so even a fault in it stays.
    pub is_verbatim: bool,
}

impl Scene<'_> {
    /// Whether an assistant message must come between the one at `index` and a user message.
    fn needs_bridge_after(&self, index: usize) -> bool {
        self.history[index].role == Role::Tool && !self.family.accepts_user_after_tool()
    }

    /// The end of the last user message that needs such a bridge.
    fn bridged(&self) -> usize {
        if self.is_verbatim || self.family.accepts_user_after_tool() {
            return 0;
        }
        let is_bridged = |&index: &usize| {
            self.history[index].role == Role::User && self.needs_bridge_after(index - 1)
        };
        (1..self.history.len()).rfind(is_bridged).map_or(0, |index| index + 1)
    }

    pub fn header_hash(&self) -> Fingerprint {
        self.header.mark(self.header.len()).hash
    }
}

#[derive(Clone)]
pub(crate) enum Shown {
    /// One of the caller's, with the fold's edits.
    Message(usize),
    Ours(Role, Prose),
}

/// A part that remains, with its replacement text if it has one.
pub(crate) type ShownPart<'a> = (Position, &'a Part, Option<&'a Prose>);

pub(crate) struct View<'a> {
    scene: Scene<'a>,
    fold: &'a Fold,
    head: Rc<Head>,
    /// The untouched messages after the head. Most turns change nothing but where this ends.
    tail: Range<usize>,
}

impl<'a> View<'a> {
    pub fn new(scene: Scene<'a>, fold: &'a Fold) -> Self {
        Self::until(scene, fold, scene.history.len())
    }

    /// A view of no messages, which can still price any one.
    pub(super) fn empty(scene: Scene<'a>, fold: &'a Fold) -> Self {
        Self { scene, fold, head: Rc::default(), tail: 0..0 }
    }

    /// The view of the first `end` messages of the history.
    pub(super) fn until(scene: Scene<'a>, fold: &'a Fold, end: usize) -> Self {
        let foreign = scene.family.call_rule().map_or(0, |_| fold.foreign_calls_end(scene.history));
        let edited = fold.edits.last().map_or(0, |edit| edit.at.message + 1);
        let pinned = fold.pin_notes.iter().map(|note| note.after.messages);
        let untouched =
            pinned.chain([fold.cut, edited, foreign, scene.bridged()]).max().unwrap_or(0).min(end);
        Self { scene, fold, head: Head::of(scene, fold, untouched), tail: untouched..end }
    }

    /// This view, followed by a user message of our own.
    pub(super) fn saying(self, text: Prose) -> Self {
        let mut head = Head { shown: self.messages().collect(), ..Head::default() };
        head.push(self.scene, Shown::Ours(Role::User, text));
        Self { head: Rc::new(head), tail: 0..0, ..self }
    }

    pub fn len(&self) -> usize {
        self.head.shown.len() + self.tail.len()
    }

    pub fn messages(&self) -> impl Iterator<Item = Shown> {
        self.head.shown.iter().cloned().chain(self.tail.clone().map(Shown::Message))
    }

    /// The remaining parts of one message.
    pub fn parts(&self, message: usize) -> impl Iterator<Item = ShownPart<'a>> + use<'a> {
        let edits = self.fold.edits_of(message);
        self.scene.history.parts([message]).filter_map(move |(at, part)| {
            match edits.binary_search_by_key(&at, |edit| edit.at) {
                Ok(found) => edits[found].text.as_ref().map(|text| (at, part, Some(text))),
                Err(_) => Some((at, part, None)),
            }
        })
    }

    /// The remaining parts of all the caller's messages.
    pub fn all_parts(&self) -> impl Iterator<Item = ShownPart<'a>> {
        let messages = self.messages().filter_map(|shown| match shown {
            Shown::Message(index) => Some(index),
            Shown::Ours(..) => None,
        });
        messages.flat_map(|index| self.parts(index))
    }

    pub fn hash_of(&self, shown: &Shown) -> Fingerprint {
        match *shown {
            Shown::Message(index) if self.fold.edits_of(index).is_empty() => {
                self.scene.history[index].hash
            }
            Shown::Message(index) => {
                let identities = self.parts(index).map(|(_, part, text)| {
                    part.identity(text.map_or(part.extent, |text| text.extent).hash)
                });
                Message::hash_of(self.scene.history[index].role, identities)
            }
            Shown::Ours(role, ref text) => Message::hash_of_text(role, text),
        }
    }

    /// Names the header and the view's first `messages` messages.
    pub fn mark(&self, messages: usize) -> Mark {
        let (history, head) = (self.scene.history, &self.head.shown);
        let chain_of = |shown: &[Shown]| {
            shown.iter().map(|each| self.hash_of(each)).fold(Fingerprint(0), Fingerprint::then)
        };
        let chain = match messages.checked_sub(head.len()) {
            _ if head.is_empty() && self.tail.start == 0 => history.mark(messages).hash,
            Some(more) => {
                let hashes = self.tail.clone().take(more).map(|index| history[index].hash);
                hashes.fold(*self.head.chain.get_or_init(|| chain_of(head)), Fingerprint::then)
            }
            None => chain_of(&head[..messages]),
        };
        Mark { messages, hash: self.scene.header_hash().then(chain) }
    }

    /// Whether this request starts with the one that `mark` names.
    pub fn extends(&self, mark: Mark) -> bool {
        mark.messages <= self.len() && self.mark(mark.messages) == mark
    }
}
