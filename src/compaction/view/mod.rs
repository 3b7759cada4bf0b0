//! The request as the model will see it: the history with a [`Fold`] applied.

mod layout;
mod price;

use std::ops::Range;

pub use layout::Segment;

use super::fold::{Edit, Fold};
use super::wording;
use crate::ledger::{Fingerprint, Ledger, Mark, Message, Part, Position, Prose, Role};
use crate::models::Family;

/// What a view is made from.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    /// The system prompt and the tools.
    pub header: &'a Ledger,
    pub history: &'a Ledger,
    pub family: Family,
}

impl Scene<'_> {
    pub fn header_hash(&self) -> Fingerprint {
        self.header.mark(self.header.len()).hash
    }
}

#[derive(Clone)]
pub(crate) enum Shown<'a> {
    Message(usize, &'a [Edit]),
    Ours(Role, Prose),
}

/// A part that remains, with its replacement text if it has one.
pub(crate) type ShownPart<'a> = (Position, &'a Part, Option<&'a Prose>);

pub(crate) struct View<'a> {
    scene: Scene<'a>,
    /// Calls before this index need a stand-in for a signature.
    unsigned: usize,
    head: Vec<Shown<'a>>,
    /// The untouched messages after the head. Most turns change nothing but where this ends.
    tail: Range<usize>,
}

impl<'a> View<'a> {
    pub fn new(scene: Scene<'a>, fold: &'a Fold) -> Self {
        Self::until(scene, fold, scene.history.len())
    }

    pub(super) fn empty(scene: Scene<'a>) -> Self {
        Self { scene, unsigned: 0, head: Vec::new(), tail: 0..0 }
    }

    /// The view of the first `end` messages of the history.
    pub(super) fn until(scene: Scene<'a>, fold: &'a Fold, end: usize) -> Self {
        let unsigned = if scene.family.signs_calls() { fold.unsigned } else { 0 };
        let edited = fold.edits.last().map_or(0, |edit| edit.at.message + 1);
        let pinned = fold.pin_notes.iter().map(|note| note.after.messages);
        let untouched = pinned.chain([fold.cut, edited, unsigned]).max().unwrap_or(0).min(end);

        let mut view = Self { unsigned, ..Self::empty(scene) };
        // The note goes before the newest request, so that the user has the last word.
        let requests = fold.carried.iter().filter(|&&index| fold.is_request(&scene.history[index]));
        let note_at = requests.skip(1).last().copied().unwrap_or(fold.cut);
        for index in fold.carried.iter().copied().chain(fold.cut..=untouched) {
            let main_note = fold.note.iter().filter(|_| index == note_at);
            let pin_notes = fold.pin_notes.iter().filter(|note| note.after.messages == index);
            main_note
                .chain(pin_notes.map(|note| &note.text))
                .for_each(|note| view.say(note.clone()));
            if index < untouched {
                view.show(index, fold.edits_of(index));
            }
        }
        Self { tail: untouched..end, ..view }
    }

    fn show(&mut self, index: usize, edits: &'a [Edit]) {
        let removed = edits.iter().filter(|edit| edit.text.is_none()).count();
        if removed == 0 || removed < self.scene.history[index].parts.len() {
            self.head.push(Shown::Message(index, edits));
        }
    }

    /// Appends a user message of our own.
    pub(super) fn say(&mut self, text: Prose) {
        self.head.extend(std::mem::take(&mut self.tail).map(|index| Shown::Message(index, &[])));
        let last_role = match self.head.last() {
            Some(&Shown::Message(index, _)) => Some(self.scene.history[index].role),
            _ => None,
        };
        if last_role == Some(Role::Tool) && !self.scene.family.accepts_user_after_tool() {
            self.head.push(Shown::Ours(Role::Assistant, wording::ACKNOWLEDGEMENT.into()));
        }
        self.head.push(Shown::Ours(Role::User, text));
    }

    pub fn len(&self) -> usize {
        self.head.len() + self.tail.len()
    }

    pub fn messages(&self) -> impl Iterator<Item = Shown<'a>> {
        self.head.iter().cloned().chain(self.tail.clone().map(|index| Shown::Message(index, &[])))
    }

    /// The remaining parts of one message.
    pub fn parts(
        &self,
        message: usize,
        edits: &'a [Edit],
    ) -> impl Iterator<Item = ShownPart<'a>> + use<'a> {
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
            Shown::Message(index, edits) => Some((index, edits)),
            Shown::Ours(..) => None,
        });
        messages.flat_map(|(index, edits)| self.parts(index, edits))
    }

    pub fn hash_of(&self, shown: &Shown<'a>) -> Fingerprint {
        match *shown {
            Shown::Message(index, []) => self.scene.history[index].hash,
            Shown::Message(index, edits) => {
                let identities = self.parts(index, edits).map(|(_, part, text)| {
                    part.identity(text.map_or(part.extent, |text| text.extent).hash)
                });
                Message::hash_of(self.scene.history[index].role, identities)
            }
            Shown::Ours(role, ref text) => Message::hash_of_text(role, text),
        }
    }

    /// Names the header and the view's first `messages` messages.
    pub fn mark(&self, messages: usize) -> Mark {
        let chain = if self.head.is_empty() && self.tail.start == 0 {
            self.scene.history.mark(messages).hash
        } else {
            let hashes = self.messages().take(messages).map(|shown| self.hash_of(&shown));
            hashes.fold(Fingerprint::default(), Fingerprint::then)
        };
        Mark { messages, hash: self.scene.header_hash().then(chain) }
    }

    /// Whether this request starts with the one that `mark` names.
    pub fn extends(&self, mark: Mark) -> bool {
        mark.messages <= self.len() && self.mark(mark.messages) == mark
    }
}
