//! What happens when the tiers are not enough: each step gives up more than the one before.

use super::Tier;
use super::budget::{Budget, level};
use super::draft::Draft;
use super::limits::Limits;
use super::shorten::is_replaceable;
use super::tiers::Tally;
use crate::Result;
use crate::ledger::{Position, Role};

/// Excerpts are cut by estimate, so the exact count may call for another round.
const ROUNDS: usize = 3;

impl Draft<'_> {
    pub(super) async fn make_fit(
        &mut self,
        budget: &Budget,
        limits: &Limits,
        tally: &mut Tally,
    ) -> Result<()> {
        let end = self.scene.history.len();
        self.squeeze(&self.replaceable((self.fold.cut..end).collect()), budget.ceiling).await?;
        tally.record(Tier::Stubs, self);

        for (cut, note_share) in [(self.fold.cut, 0.3), (end, 1.0), (end, 0.3), (end, 0.0)] {
            // The last exchange is given up only when the request would not fit with it.
            if self.price()
                <= if cut == end {
                    limits.comfortable.max(budget.ceiling)
                } else {
                    limits.comfortable
                }
            {
                break;
            }
            if cut > self.fold.cut && self.holds_more_than_requests() {
                self.fold_to(cut, budget).await?;
            }
            self.write_note(&budget.tightened(note_share)).await?;
        }
        if self.price() > limits.capacity {
            self.shorten_earlier_requests(0.0).await?;
            self.write_note(&Budget { job: 0.0, ..budget.tightened(0.0) }).await?;
        }
        tally.record(Tier::Prune, self);
        Ok(())
    }

    fn holds_more_than_requests(&self) -> bool {
        let history = self.scene.history;
        let requests = self.requests();
        history
            .parts(self.fold.cut..history.len())
            .any(|(at, part)| part.answers_call() || !requests.contains(at.message))
    }

    /// Cuts the lasting requests, other than the newest, down to `price`.
    pub(super) async fn shorten_earlier_requests(&mut self, price: f64) -> Result<()> {
        let history = self.scene.history;
        let parts = history
            .parts(self.requests().others)
            .filter(|(_, part)| is_replaceable(part.kind) && !part.answers_call());
        let parts: Vec<Position> = parts.map(|(at, _)| at).collect();
        // They may have been shortened for a newest request that has since gone.
        self.fold_mut().edits.retain(|edit| !parts.contains(&edit.at));
        self.count().await;
        let excess = parts.iter().map(|&at| self.price_at(at)).sum::<f64>() - price;
        self.squeeze(&parts, self.price() - excess.max(0.0)).await
    }

    /// The parts of `messages` that may be shortened: not a system message, nor the user's own
    /// part of a lasting request.
    pub(super) fn replaceable(&self, messages: Vec<usize>) -> Vec<Position> {
        let history = self.scene.history;
        let requests = self.requests();
        let parts = history.parts(messages).filter(|(at, part)| {
            let stays = requests.contains(at.message) || history[at.message].role == Role::System;
            is_replaceable(part.kind) && (part.answers_call() || !stays)
        });
        parts.map(|(at, _)| at).collect()
    }

    /// Shortens the largest of `parts` to a common size, until the request costs `price`.
    pub(super) async fn squeeze(&mut self, parts: &[Position], price: f64) -> Result<()> {
        for round in 0..ROUNDS {
            let excess = self.price() - price;
            if excess <= 0.0 {
                break;
            }
            let prices: Vec<f64> = parts.iter().map(|&at| self.price_at(at)).collect();
            let cap =
                level(&prices, prices.iter().sum::<f64>() - excess) * (0.95 - 0.2 * round as f64);
            for (&at, _) in parts.iter().zip(&prices).filter(|(_, price)| **price > cap) {
                self.excerpt(at, cap).await?;
            }
            self.count().await;
        }
        Ok(())
    }
}
