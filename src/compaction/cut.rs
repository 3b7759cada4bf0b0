//! Choosing where to cut the history, and folding away what lies before the cut.

use std::rc::Rc;

use super::budget::Budget;
use super::draft::Draft;
use crate::Result;
use crate::ledger::{Fingerprints, Kind, Position, Role};

impl Draft<'_> {
    /// The places where the request could resume after the note, ascending.
    pub(super) fn possible_cuts(&self) -> Vec<usize> {
        let (history, fold) = (self.scene.history, &self.fold);
        let mut cuts = history.boundaries(fold.cut);
        if fold.cut > 0 {
            cuts.insert(0, fold.cut);
        } else {
            // The note follows the first request, and replaces any note that was fed back to us.
            let earliest =
                fold.first_request(history).map_or(0, |first| first + 1).max(fold.basis.messages);
            cuts.retain(|&cut| cut >= earliest);
        }
        cuts
    }

    /// The earliest cut that leaves no more than `price` after it, or else just the last exchange.
    pub(super) fn cut_leaving(&self, price: f64) -> Option<usize> {
        let newest = self.fold.newest_request(self.scene.history);
        let (mut total, mut end, mut chosen) = (0.0, self.scene.history.len(), None);
        for cut in self.possible_cuts().into_iter().rev() {
            // The newest request stays wherever the cut falls, and is paid for elsewhere.
            let is_extra = |&index: &usize| {
                Some(index) != newest
                    || self.scene.history[index].parts.iter().any(|part| part.answers_call())
            };
            total +=
                (cut..end).filter(is_extra).map(|index| self.message_price(index)).sum::<f64>();
            if total > price && chosen.is_some() {
                break;
            }
            (end, chosen) = (cut, Some(cut));
        }
        chosen
    }

    /// Moves the cut forward to `cut`, archiving whatever leaves the request.
    pub(super) async fn fold_to(&mut self, cut: usize, budget: &Budget) -> Result<()> {
        let history = self.scene.history;
        let carried = self.to_carry(cut, budget);
        let is_carried = |at: &Position| carried.binary_search(&at.message).is_ok();
        let before_cut = self.fold.shown(history).into_iter().filter(|&index| index < cut);
        let leaving: Vec<Position> = history
            .parts(before_cut)
            .filter(|(at, part)| {
                !is_carried(at) || (part.answers_call() && at.message >= self.fold.cut)
            })
            .map(|(at, _)| at)
            .collect();

        let facts = self.study(&leaving).await?.facts;
        if leaving.iter().any(|&at| self.part(at).kind == Kind::Reasoning) {
            self.unlink_from_reasoning(cut);
        }
        for at in leaving {
            // A carried request sheds the results that shared its message, as their calls are gone.
            if is_carried(&at) { self.remove(at) } else { self.archive(at) }
        }

        let fold = self.fold_mut();
        fold.edits.retain(|edit| edit.at.message >= cut || is_carried(&edit.at));
        fold.basis = history.mark(cut.max(fold.basis.messages));
        fold.pin_notes.retain(|note| note.after.messages >= cut);
        (fold.cut, fold.carried, fold.facts) = (cut, carried, Rc::new(facts));
        Ok(())
    }

    /// The links between `cut` and the next reasoning could lead to reasoning that has gone.
    fn unlink_from_reasoning(&mut self, cut: usize) {
        let history = self.scene.history;
        let unreasoned =
            history.parts(cut..history.len()).take_while(|(_, part)| part.kind != Kind::Reasoning);
        for (at, _) in unreasoned.filter(|(_, part)| part.kind == Kind::Link) {
            self.remove(at);
        }
    }

    /// The messages before `cut` that stay, ascending: the user's lasting requests, and the latest
    /// system messages. Older system messages are quoted in the digest.
    fn to_carry(&self, cut: usize, budget: &Budget) -> Vec<usize> {
        let (history, fold) = (self.scene.history, &self.fold);
        let requests = self.requests();
        let mut allowance = if self.abilities.system_anywhere { budget.room / 2.0 } else { 0.0 };
        let (mut carried, mut instructions) = (Vec::new(), Fingerprints::default());
        for index in fold.shown(history).into_iter().rev().filter(|&index| index < cut) {
            if requests.contains(index) {
                carried.push(index);
            } else if history[index].role == Role::System
                && self.message_price(index) <= allowance
                && instructions.insert(history[index].hash)
            {
                allowance -= self.message_price(index);
                carried.push(index);
            }
        }
        carried.reverse();
        carried
    }
}
