//! What the host tells a conversation to keep in mind.

use std::rc::Rc;

use super::Conversation;
use crate::compaction::{Item, Retained, Standing};
use crate::ledger::Fingerprint;
use crate::ledger::Part;
use crate::{Code, Error, Result};

impl Conversation {
    /// Adds a standing constraint. It is in every request from the next one on, and is never cut.
    pub fn pin(&self, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            return Err(Error::at(Code::InvalidOption, "text", "a pin must not be empty"));
        }
        self.change(|standing| {
            if !standing.pins.iter().any(|pin| &**pin == text) {
                standing.pins.push(text.into());
            }
        });
        Ok(())
    }

    /// Sets the goal's criteria. The open ones are re-attached after each compaction.
    pub fn set_goal(&self, criteria: Vec<Item>) {
        self.change(|standing| standing.goal = criteria);
    }

    /// Sets the plan, which is re-attached after each compaction.
    pub fn set_plan(&self, steps: Vec<Item>) {
        self.change(|standing| standing.plan = steps);
    }

    /// Keeps a loaded skill or schema through compactions, or failing that, how to load it again.
    pub fn retain(&self, loaded: Retained) {
        self.change(|standing| {
            standing.retained.retain(|other| other.title != loaded.title);
            standing.retained.push(loaded);
        });
    }

    /// Whether the model can still see this content of the file at `path`. If not, the host is
    /// taken to be showing it now.
    pub fn already_read(&self, path: &str, content: &Part) -> bool {
        let read = (Fingerprint::of(path), content.extent.hash);
        let reads = &mut self.0.borrow_mut().state.reads;
        let is_in_view = reads.contains(&read);
        reads.retain(|(path, _)| *path != read.0);
        reads.push(read);
        is_in_view
    }

    fn change(&self, change: impl FnOnce(&mut Standing)) {
        change(Rc::make_mut(&mut self.0.borrow_mut().state.standing));
    }
}
