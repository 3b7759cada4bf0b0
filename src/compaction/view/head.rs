//! The start of a view, up to the last message that a fold touches. It stays the same from one
//! compaction to the next, so it is worked out once and kept with the fold.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use super::{Scene, Segment, Shown};
use crate::compaction::fold::Fold;
use crate::compaction::wording;
use crate::ledger::{Fingerprint, Mark, Price, Role};
use crate::models::Family;
use crate::tokens::{Estimator, Profile};

#[derive(Default)]
pub(super) struct Head {
    pub shown: Vec<Shown>,
    // What those messages come to, each filled in when it is first needed.
    pub chain: OnceCell<Fingerprint>,
    pub layout: OnceCell<Vec<Segment>>,
    pub estimate: Cell<Option<((Profile, Estimator), Price)>>,
}

impl Head {
    /// What `fold` makes of the history's first `end` messages.
    pub fn of(scene: Scene, fold: &Fold, end: usize) -> Rc<Self> {
        let basis = (scene.history.mark(end), scene.family);
        let mut kept = fold.head.0.borrow_mut();
        kept.take_if(|(other, _)| *other != basis);
        kept.get_or_insert_with(|| (basis, Rc::new(Self::build(scene, fold, end)))).1.clone()
    }

    fn build(scene: Scene, fold: &Fold, end: usize) -> Self {
        let mut head = Self::default();
        // The note goes before the later requests, so that the user has the last word, but not
        // before one that a folded request may have taken back.
        let is_request = |index: usize| fold.is_request(&scene.history[index]);
        let folded = (0..fold.cut).rfind(|&index| is_request(index) && !fold.shows(index));
        let earliest = folded.max(fold.first_request(scene.history));
        let is_later = |&index: &usize| Some(index) > earliest && is_request(index);
        let note_at = fold.carried.iter().copied().find(is_later).unwrap_or(fold.cut);
        for index in fold.carried.iter().copied().chain(fold.cut..=end) {
            let main_note = fold.note.iter().filter(|_| index == note_at);
            let pin_notes = fold.pin_notes.iter().filter(|note| note.after.messages == index);
            for note in main_note.chain(pin_notes.map(|note| &note.text)) {
                head.push(scene, Shown::Ours(Role::User, note.clone()));
            }
            if index < end {
                let removed =
                    fold.edits_of(index).iter().filter(|edit| edit.text.is_none()).count();
                if removed == 0 || removed < scene.history[index].parts.len() {
                    head.push(scene, Shown::Message(index));
                }
            }
        }
        head
    }

    /// Appends a message, after any that the model needs before it.
    pub fn push(&mut self, scene: Scene, next: Shown) {
        let role = match next {
            Shown::Message(index) => scene.history[index].role,
            Shown::Ours(role, _) => role,
        };
        if let (Role::User, Some(&Shown::Message(last))) = (role, self.shown.last())
            && scene.needs_bridge_after(last)
        {
            self.shown.push(Shown::Ours(Role::Assistant, wording::ACKNOWLEDGEMENT.into()));
        }
        self.shown.push(next);
    }
}

/// What a head is made from, besides its fold.
type Basis = (Mark, Family);

/// A fold's last head. A copy starts empty.
#[derive(Default)]
pub(in crate::compaction) struct KeptHead(RefCell<Option<(Basis, Rc<Head>)>>);

impl Clone for KeptHead {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for KeptHead {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("KeptHead")
    }
}
