//! The model summarises the old messages, in as many passes as its window needs.

use super::acceptance::accept;
use crate::Result;
use crate::compaction::budget::Budget;
use crate::compaction::draft::Draft;
use crate::compaction::limits::Limits;
use crate::compaction::view::View;
use crate::compaction::{Tier, wording};
use crate::effect::Effect;
use crate::ledger::Prose;

/// A reasoning model spends part of this on thinking.
const USUAL_OUTPUT: u32 = 8192;
/// For more, Anthropic's SDK insists on streaming.
const MAX_OUTPUT: u32 = 21_000;

pub(super) async fn run(
    draft: &mut Draft<'_>,
    recent: usize,
    budget: &Budget,
    limits: &Limits,
) -> Result<()> {
    let has_old_messages = draft.possible_cuts().first().is_some_and(|&first| first < recent);
    if !draft.abilities.summarize || !has_old_messages {
        return Ok(());
    }
    let (original, deposited, price) = (draft.fold.clone(), draft.deposits.0.len(), draft.price());
    let mut outcome = summarize(draft, recent, budget, limits).await?;
    if outcome.is_ok() && draft.price() >= price {
        outcome = Err("the summary does not shrink the request".into());
    }
    if let Err(reason) = outcome {
        draft.fold = original;
        draft.deposits.0.truncate(deposited);
        draft.tier_failed(Tier::Summary, reason);
    }
    Ok(())
}

/// The outer error ends the whole call; the inner one only this tier.
type Outcome<T> = Result<std::result::Result<T, String>>;

async fn summarize(
    draft: &mut Draft<'_>,
    recent: usize,
    budget: &Budget,
    limits: &Limits,
) -> Outcome<()> {
    let words = (draft.meter.affords(budget.summary * 0.2) / 50 * 50).clamp(100, 2000);
    let instruction = Prose::from(wording::summary_instruction(words));
    // A limit below the request's thinking budget would change that, and so lose the cache.
    let thinking = draft.thinking.map(|budget| budget.saturating_add(USUAL_OUTPUT / 2));
    let wanted = thinking.filter(|&tokens| tokens <= MAX_OUTPUT).unwrap_or(0).max(USUAL_OUTPUT);
    let output_limit = (limits.window / 4).min(wanted).min(limits.max_output.unwrap_or(wanted));
    // A pass may fill the window, so it allows for what we cannot count, and takes no discount
    // that was learned on other text.
    let unseen = draft.view().ceiling(0.0, 1.0, &draft.meter);
    let room = (f64::from(limits.window - output_limit) - unseen) / draft.meter.profile.doubt;
    let input_limit = limits.comfortable.min(room * draft.meter.factor.min(1.0));
    let allowance = input_limit - draft.meter.text(instruction.extent) * 1.25 - 20.0;

    while draft.fold.cut < recent {
        let Some(end) = fit_pass(draft, recent, allowance).await? else {
            return Ok(Err("the window has no room for a summary request".into()));
        };
        let view = View::until(draft.scene, &draft.fold, end).saying(instruction.clone());
        let price = view.price(&draft.meter).all;
        let reply = draft
            .host
            .ask(Effect::Summarize {
                model: draft.model.clone(),
                layout: view.layout(),
                output_limit,
            })
            .await;
        let summary = match accept(reply, price) {
            Ok(summary) if draft.meter.text(summary.extent) <= budget.summary => summary,
            Ok(_) => return Ok(Err("the summary is too long".into())),
            Err(reason) => return Ok(Err(reason)),
        };
        draft.fold_to(end.min(recent), budget).await?;
        // The next summary replaces this one, and may leave something out.
        draft.archive_prose(&summary);
        let basis = draft.scene.history.mark(end.max(draft.fold.basis.messages));
        let fold = draft.fold_mut();
        (fold.summary, fold.basis) = (Some(summary), basis);
        draft.write_interim_note(budget);
        draft.remove_void_reasoning();
    }
    draft.write_note(budget).await?;
    Ok(Ok(()))
}

/// Chooses where the next summary request ends, so that it costs no more than `allowance`.
async fn fit_pass(draft: &mut Draft<'_>, recent: usize, allowance: f64) -> Result<Option<usize>> {
    // Going on to the end of the last request is cheap, since all of that is cached.
    let cuts = draft.possible_cuts();
    let furthest = cuts
        .iter()
        .copied()
        .find(|&cut| cut >= draft.sent)
        .filter(|_| draft.sent > recent)
        .unwrap_or(recent);
    let ends: Vec<usize> = cuts.into_iter().skip(1).filter(|&end| end <= furthest).collect();
    let price_until = |draft: &Draft, end: usize| {
        View::until(draft.scene, &draft.fold, end).price(&draft.meter).all
    };
    let fitting = ends.partition_point(|&end| price_until(draft, end) <= allowance);
    if fitting > 0 {
        return Ok(Some(ends[fitting - 1]));
    }
    // One exchange alone is too large, so the summariser gets its head and tail.
    let Some(&end) = ends.first() else { return Ok(None) };
    let parts = draft.replaceable(
        draft.fold.shown(draft.scene.history).into_iter().filter(|&index| index < end).collect(),
    );
    draft.squeeze(&parts, draft.price() - (price_until(draft, end) - allowance)).await?;
    draft.remove_void_reasoning();
    if price_until(draft, end) > allowance {
        draft.remove_reasoning(end);
    }
    Ok((price_until(draft, end) <= allowance).then_some(end))
}
