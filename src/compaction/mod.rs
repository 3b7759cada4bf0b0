//! Making a request smaller, in tiers, without losing anything.

mod arrival;
mod authors;
mod breaker;
mod budget;
mod calls;
mod cut;
mod digest;
mod draft;
mod facts;
mod files;
mod fit;
mod fold;
mod limits;
mod note;
mod paths;
mod pins;
mod requests;
mod settings;
mod shorten;
mod standing;
mod study;
mod threshold;
mod tiers;
mod view;
pub(crate) mod wording;

use serde::Serialize;

pub(crate) use breaker::{Breaker, GROWTH_TO_RETRY};
use budget::Budget;
pub(crate) use draft::{Abilities, Draft};
pub(crate) use fold::Fold;
pub(crate) use limits::Limits;
pub use settings::{Settings, Tier};
pub(crate) use standing::Standing;
pub use standing::{Item, Retained};
pub use threshold::threshold;
pub use tiers::Saving;
use tiers::Tally;
pub use view::Segment;
pub(crate) use view::{Scene, Shown, View};

use crate::Result;

/// Why a compaction ran.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "CompactionReason"))]
pub enum Reason {
    /// The request passed the threshold.
    Threshold,
    /// The request would have left too little of the window for the reply.
    Window,
    /// The provider refused the last request as too long.
    Overflow,
    /// The caller asked for it.
    Forced,
}

/// What one compaction did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Compaction {
    /// Why it ran.
    pub reason: Reason,
    /// The tiers that made the request smaller, in the order they ran.
    pub tiers: Vec<Tier>,
    /// What each of them saved.
    pub savings: Vec<Saving>,
    /// The size of the request before, in tokens.
    pub before: u32,
    /// Its size after.
    pub after: u32,
}

impl Draft<'_> {
    /// Runs the tiers until the request costs `target`, or as little more as its fixed parts allow.
    /// Returns what each tier saved; when that is nothing, the draft is as it was.
    pub async fn compact(&mut self, limits: &Limits, target: f64) -> Result<Vec<Saving>> {
        let budget = Budget::new(self, limits, target)?;
        let (original, deposited, before) =
            (self.fold.clone(), self.deposits.0.len(), self.price());
        let mut tally = Tally { price: before, deposited, savings: Vec::new() };
        self.shorten_earlier_requests(budget.job).await?;
        tally.record(Tier::Stubs, self);
        if let Some(recent) = self.cut_leaving(budget.recent()) {
            for tier in self.settings.order() {
                if self.price() <= budget.goal {
                    break;
                }
                tiers::run(tier, self, recent.max(self.fold.cut), &budget, limits).await?;
                // Writing the note means reading the history, so it waits for a tier that may be the last.
                if self.note_is_stale && self.price() <= budget.goal {
                    self.write_note(&budget).await?;
                }
                tally.record(tier, self);
            }
        }
        if self.note_is_stale || (tally.savings.is_empty() && self.price() > budget.ceiling) {
            self.write_note(&budget).await?;
        }
        self.make_fit(&budget, limits, &mut tally).await?;

        if self.price() < before && !tally.savings.is_empty() {
            self.remove_void_reasoning();
        } else {
            self.fold = original;
            self.deposits.0.truncate(deposited);
            tally.savings.clear();
        }
        match self.price() {
            price if price > limits.capacity => Err(budget::does_not_fit(self, limits, price)),
            _ => Ok(tally.savings),
        }
    }
}
