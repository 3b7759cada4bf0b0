//! Whose reasoning each message holds. A provider accepts only its own, and may insist on that.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::ledger::{Fingerprint, Ledger, Message, Position};

/// For each signer that has handed over to another, the [`key`] of each of its messages with
/// reasoning, ascending. Any other message is from the model that is serving now.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Authors(Vec<(String, Vec<Fingerprint>)>);

impl Authors {
    fn of(&self, message: &Message) -> Option<&str> {
        let key = key(message);
        let wrote = |(_, keys): &&(_, Vec<_>)| keys.binary_search(&key).is_ok();
        self.0.iter().find(wrote).map(|(signer, _)| signer.as_str())
    }

    /// Credits `signer` with the reasoning in `history` that is nobody else's.
    fn credit(&mut self, signer: &str, history: &Ledger) {
        let index = self.0.iter().position(|(other, _)| other == signer).unwrap_or_else(|| {
            self.0.push((signer.into(), Vec::new()));
            self.0.len() - 1
        });
        for message in history.messages().iter().filter(|message| message.has_reasoning()) {
            if self.of(message).is_none() {
                let (keys, key) = (&mut self.0[index].1, key(message));
                keys.insert(keys.partition_point(|&other| other < key), key);
            }
        }
    }
}

/// Names a message by its reasoning, which outlasts an edit to the rest, unless that has no text.
fn key(message: &Message) -> Fingerprint {
    let reasoning =
        message.parts.iter().filter(|part| part.kind.is_reasoning() && part.extent.length > 0);
    reasoning.map(|part| part.extent.hash).reduce(Fingerprint::then).unwrap_or(message.hash)
}

impl Draft<'_> {
    /// Follows a change from a model that signs as `previous` to one that signs otherwise.
    pub fn hand_over_from(&mut self, previous: &str) {
        let history = self.scene.history;
        self.fold_mut().authors.credit(previous, history);
    }

    /// Leaves out the reasoning of everyone but `signer`, and brings back its own.
    pub fn keep_reasoning_of(&mut self, signer: &str) {
        let (history, fold) = (self.scene.history, &self.fold);
        if fold.authors.0.is_empty() {
            return;
        }
        let is_foreign = |index: usize| {
            history[index].has_reasoning()
                && fold.authors.of(&history[index]).is_some_and(|author| author != signer)
        };
        let returning =
            fold.edits.iter().filter(|edit| edit.is_foreign && !is_foreign(edit.at.message));
        let returning: Vec<Position> = returning.map(|edit| edit.at).collect();
        let foreign =
            history.parts(fold.shown(history).into_iter().filter(|&index| is_foreign(index)));
        let leaving =
            foreign.filter(|(at, part)| part.kind.is_reasoning() && fold.edit_at(*at).is_none());
        let leaving: Vec<Position> = leaving.map(|(at, _)| at).collect();

        if !returning.is_empty() {
            self.fold_mut().edits.retain(|edit| returning.binary_search(&edit.at).is_err());
        }
        leaving.into_iter().for_each(|at| self.edit(at, None, true));
    }
}
