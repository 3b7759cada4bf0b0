//! The start of a view, up to the last message that a fold touches. It stays the same from one
//! compaction to the next, so it is worked out once and kept with the fold.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use super::{Scene, Segment, Shown};
use crate::compaction::fold::Fold;
use crate::compaction::wording;
use crate::ledger::{Fingerprint, Mark, Price, Prose, Role};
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
        // The note goes before the newest request, so that the user has the last word.
        let requests = fold.carried.iter().filter(|&&index| fold.is_request(&scene.history[index]));
        let note_at = requests.skip(1).last().copied().unwrap_or(fold.cut);
        for index in fold.carried.iter().copied().chain(fold.cut..=end) {
            let main_note = fold.note.iter().filter(|_| index == note_at);
            let pin_notes = fold.pin_notes.iter().filter(|note| note.after.messages == index);
            for note in main_note.chain(pin_notes.map(|note| &note.text)) {
                head.say(scene, note.clone());
            }
            if index < end {
                let removed =
                    fold.edits_of(index).iter().filter(|edit| edit.text.is_none()).count();
                if removed == 0 || removed < scene.history[index].parts.len() {
                    head.shown.push(Shown::Message(index));
                }
            }
        }
        head
    }

    /// Appends a user message of our own.
    pub fn say(&mut self, scene: Scene, text: Prose) {
        let follows_tool = matches!(
            self.shown.last(),
            Some(&Shown::Message(index)) if scene.history[index].role == Role::Tool
        );
        if follows_tool && !scene.family.accepts_user_after_tool() {
            self.shown.push(Shown::Ours(Role::Assistant, wording::ACKNOWLEDGEMENT.into()));
        }
        self.shown.push(Shown::Ours(Role::User, text));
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
