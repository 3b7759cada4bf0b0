//! An on-device summariser shortens long old messages.

use super::acceptance::summary_in;
use super::old_parts;
use crate::Result;
use crate::compaction::budget::Budget;
use crate::compaction::draft::Draft;
use crate::compaction::{Tier, wording};
use crate::effect::{Effect, Reply, Source};
use crate::ledger::Kind;

const MIN_TOKENS: f64 = 250.0;
const MAX_FAILURES: u32 = 3;

pub(super) async fn run(draft: &mut Draft<'_>, recent: usize, budget: &Budget) -> Result<()> {
    if !draft.abilities.summarize_locally {
        return Ok(());
    }
    let (mut failures, mut is_changed) = (0, false);
    for at in old_parts(draft, recent, &[Kind::Text, Kind::Result], draft.meter.fixed(MIN_TOKENS)) {
        // Each call takes time, so stop once the goal is met with room for a fresh digest.
        if failures == MAX_FAILURES || (is_changed && draft.price() + budget.digest <= budget.goal)
        {
            break;
        }
        let problem =
            match draft.host.ask(Effect::SummarizeLocally { source: Source::History(at) }).await {
                Reply::Texts(texts) => match summary_in(&texts.concat()) {
                    Err(problem) => problem.into(),
                    Ok(summary) => {
                        let text = wording::local_summary(
                            &draft.entry(at).id,
                            summary,
                            draft.abilities.restore,
                        );
                        if draft.replace(at, text) {
                            is_changed = true;
                            continue;
                        }
                        "the summary is no shorter than the text".into()
                    }
                },
                other => other.problem(),
            };
        failures += 1;
        draft.tier_failed(Tier::Local, problem);
    }
    Ok(())
}
