//! Sharing out the tokens of a compacted request.

use super::draft::Draft;
use super::limits::Limits;
use super::standing::checklist;
use crate::{Code, Error, Result};

/// What the note costs with nothing in it.
const NOTE_FRAME: f64 = 100.0;

/// All figures are prices on the draft's meter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// Tiers run until the request is this small.
    pub goal: f64,
    /// Above this even the newest exchange is shortened.
    pub ceiling: f64,
    /// What is left of the goal once the parts that always stay are paid for.
    pub room: f64,
    /// The most that each of the earlier requests, the goal and the plan may cost.
    pub job: f64,
    pub retained: f64,
    pub files: f64,
    pub digest: f64,
    /// The longest summary that is accepted.
    pub summary: f64,
}

impl Budget {
    pub fn new(draft: &Draft, limits: &Limits, target: f64) -> Result<Self> {
        let never_cut = never_cut(draft, limits)? + NOTE_FRAME;
        let trigger = limits.trigger();
        let spare = (limits.comfortable - never_cut).max(0.0);

        let job_prices = job_prices(draft);
        let job = level(&job_prices, spare * 0.8);
        let job_total: f64 = job_prices.iter().map(|price| price.min(job)).sum();
        let loaded: f64 = draft
            .standing
            .retained
            .iter()
            .map(|item| draft.meter.text(item.text.extent) + 50.0)
            .sum();
        let retained = loaded.min(trigger / 2.0).min((spare - job_total) / 2.0);

        let fixed = never_cut + job_total + retained;
        let free = (limits.comfortable - fixed).max(0.0);
        // A large prompt can put the target, or even the threshold, out of reach. The conversation
        // still needs some room, or the agent could not see its own last step.
        let room = match target - fixed {
            enough if enough >= target / 4.0 => enough,
            _ => ((trigger - fixed) / 2.0).clamp(target / 4.0, target / 2.0).min(free / 2.0),
        };
        let goal = fixed + room;
        Ok(Self {
            goal,
            ceiling: if goal < trigger {
                goal + (trigger - goal) * 0.75
            } else {
                fixed + free * 0.75
            },
            room,
            job,
            retained,
            files: (room * 0.2).min(10_000.0),
            digest: (room * 0.4).min(5000.0),
            summary: (room * 0.75).max(free.min(trigger) * 0.25),
        })
    }

    /// The budget for the newest exchanges, which stay verbatim.
    pub fn recent(&self) -> f64 {
        self.room * 0.4
    }

    /// The same budget with a smaller note.
    pub fn tightened(self, share: f64) -> Self {
        Self {
            retained: self.retained * share,
            files: self.files * share,
            digest: self.digest * share,
            summary: self.summary * share,
            ..self
        }
    }
}

/// The highest cap at which `prices`, each cut down to it, total no more than `available`.
pub(super) fn level(prices: &[f64], available: f64) -> f64 {
    let (mut fits, mut too_high) = (0.0, available.max(0.0));
    if prices.iter().sum::<f64>() <= available {
        return f64::INFINITY;
    }
    while too_high - fits > 1.0 {
        let cap = f64::midpoint(fits, too_high);
        if prices.iter().map(|price| price.min(cap)).sum::<f64>() <= available {
            fits = cap
        } else {
            too_high = cap
        }
    }
    fits
}

/// What the user's own part of a message costs, leaving out any tool results beside it.
fn request_price(draft: &Draft, index: usize) -> f64 {
    let parts = draft.scene.history.parts([index]).filter(|(_, part)| !part.answers_call());
    parts.map(|(_, part)| draft.meter.part(part, None)).sum::<f64>()
        + draft.meter.fixed(draft.meter.profile.per_message)
}

fn job_prices(draft: &Draft) -> [f64; 3] {
    let standing = draft.standing;
    let plan = if standing.plan.is_empty() { &draft.fold.facts.plan } else { &standing.plan };
    let price = |list: String| draft.meter.text(crate::ledger::Extent::of(&list));
    [
        draft.requests().others.into_iter().map(|index| request_price(draft, index)).sum(),
        price(checklist(&standing.goal, str::to_owned)),
        price(checklist(plan, str::to_owned)),
    ]
}

fn never_cut_parts(draft: &Draft) -> [(&'static str, &'static str, f64); 4] {
    let (system, tools) = draft.scene.header_prices(&draft.meter);
    let pins = draft.standing.pins.iter().map(|pin| draft.meter.text(pin.extent) + 2.0).sum();
    let request = draft
        .fold
        .newest_request(draft.scene.history)
        .map_or(0.0, |index| request_price(draft, index));
    [
        ("system", "the system prompt", system),
        ("tools", "the tool definitions", tools),
        ("pins", "the pins", pins),
        ("request", "the newest user request", request),
    ]
}

fn never_cut(draft: &Draft, limits: &Limits) -> Result<f64> {
    let total = never_cut_parts(draft).iter().map(|(.., price)| price).sum();
    if total > limits.capacity { Err(does_not_fit(draft, limits, total)) } else { Ok(total) }
}

/// Names the largest of the parts that are never cut.
pub(super) fn does_not_fit(draft: &Draft, limits: &Limits, tokens: f64) -> Error {
    let largest = never_cut_parts(draft).into_iter().max_by(|a, b| a.2.total_cmp(&b.2));
    let (part, name, part_tokens) = largest.unwrap_or_default();
    let (tokens, part_tokens, window) =
        (tokens.ceil() as u32, part_tokens.ceil() as u32, limits.window);
    let message = format!(
        "the request cannot be cut below {tokens} tokens, which leaves no room for a reply in a window of \
         {window}; the largest part that is never cut is {name} ({part_tokens} tokens)"
    );
    Error::new(Code::DoesNotFit, message)
        .with("part", part)
        .with("partTokens", part_tokens)
        .with("tokens", tokens)
        .with("contextWindow", window)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_largest_prices_are_levelled() {
        assert_eq!(level(&[10.0, 20.0], 30.0), f64::INFINITY);
        assert!((144.0..=145.0).contains(&level(&[10.0, 500.0, 900.0], 300.0)));
        assert_eq!(level(&[10.0], -5.0), 0.0);
    }
}
