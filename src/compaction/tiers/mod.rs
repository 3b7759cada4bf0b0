//! The tiers. Each works on the messages before `recent`, where the verbatim exchanges begin.

mod acceptance;
mod local;
mod prune;
mod stubs;
mod summary;

use serde::Serialize;

use super::Tier;
use super::budget::Budget;
use super::draft::Draft;
use super::limits::Limits;
use crate::Result;
use crate::ledger::{Kind, Position};

/// What one tier achieved.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "TierSaving"))]
pub struct Saving {
    /// The tier.
    pub tier: Tier,
    /// The tokens that it took out of the request.
    pub tokens: u32,
}

/// Credits each fall in the request's price, and each archived text, to a tier.
pub(super) struct Tally {
    pub price: f64,
    pub deposited: usize,
    pub savings: Vec<Saving>,
}

impl Tally {
    pub fn record(&mut self, tier: Tier, draft: &mut Draft) {
        for (entry, _) in draft.deposits.0.iter_mut().skip(self.deposited) {
            entry.tier = Some(tier);
        }
        self.deposited = draft.deposits.0.len();
        let price = draft.price();
        let tokens = (self.price - price).round() as u32;
        match self.savings.iter_mut().find(|saving| saving.tier == tier) {
            Some(saving) => saving.tokens += tokens,
            None => self.savings.extend((tokens > 0).then_some(Saving { tier, tokens })),
        }
        self.price = self.price.min(price);
    }
}

pub(super) async fn run(
    tier: Tier,
    draft: &mut Draft<'_>,
    recent: usize,
    budget: &Budget,
    limits: &Limits,
) -> Result<()> {
    match tier {
        Tier::Summary => summary::run(draft, recent, budget, limits).await,
        Tier::Stubs => stubs::run(draft, recent, &[Kind::Result, Kind::Call]).await,
        Tier::Images => stubs::run(draft, recent, &[Kind::Media, Kind::Document]).await,
        Tier::Local => local::run(draft, recent, budget).await,
        Tier::Prune => prune::run(draft, recent, budget).await,
    }
}

/// The old parts of these `kinds` that still cost more than `price`, and that nothing protects.
fn old_parts(draft: &Draft, recent: usize, kinds: &[Kind], price: f64) -> Vec<Position> {
    let (history, fold) = (draft.scene.history, &draft.fold);
    let is_callers = |&index: &usize| fold.written(history[index].hash).is_none();
    let mut parts = draft.replaceable((fold.cut..recent).filter(is_callers).collect());
    parts.retain(|&at| {
        kinds.contains(&draft.part(at).kind)
            && draft.price_at(at) > price
            && !draft.settings.protects(history.tool_at(at))
    });
    parts
}
