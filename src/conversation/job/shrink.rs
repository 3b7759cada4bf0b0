//! Deciding whether a request is compacted, and how far.

use super::Job;
use crate::Result;
use crate::compaction::{Breaker, Compaction, GROWTH_TO_RETRY, Reason};
use crate::conversation::gauge::Basis;
use crate::event::Event;

impl Job<'_> {
    /// Archives oversized results, then compacts if the request is still too large.
    pub async fn shrink(&mut self) -> Result<Option<Compaction>> {
        if self.changes_nothing() {
            return Ok(None);
        }
        if self.is_over() {
            self.draft.archive_oversized(&self.limits).await?;
            self.gauge();
        }
        let is_paused = !self.breaker.allows(self.size.tokens());
        let reason = self.reason(is_paused);
        // The request must fit whatever the breaker says, but need not pay for a summary.
        self.draft.abilities.summarize &= !(is_paused && reason == Some(Reason::Window));
        let compaction = match reason {
            Some(reason) => self.compact(reason).await?,
            None => None,
        };

        // Landing just under the trigger is no success either, when the next step passes it again.
        let outgrown = self.size.tokens * GROWTH_TO_RETRY;
        let is_futile = compaction.as_ref().is_none_or(|compaction| {
            outgrown > compaction.before.into() || self.breaker.resume_at().is_some()
        });
        if !(self.is_over() || (outgrown > self.limits.trigger() && is_futile)) {
            self.breaker = Breaker::default();
        } else if reason.is_some() {
            self.breaker = self.breaker.failed(self.size.tokens());
            let opened = self.breaker.resume_at().filter(|_| !is_paused);
            self.draft.events.extend(opened.map(|resume_at| Event::BreakerOpened { resume_at }));
        }
        Ok(compaction)
    }

    fn is_over(&self) -> bool {
        self.size.tokens > self.limits.trigger()
    }

    fn reason(&self, is_paused: bool) -> Option<Reason> {
        match self.size.tokens {
            _ if self.request.force => Some(Reason::Forced),
            _ if !self.is_over() => None,
            _ if self.conversation.0.borrow().was_refused => Some(Reason::Overflow),
            tokens if tokens > self.limits.threshold.into() && !is_paused => {
                Some(Reason::Threshold)
            }
            tokens => (tokens > self.limits.comfortable).then_some(Reason::Window),
        }
    }

    async fn compact(&mut self, reason: Reason) -> Result<Option<Compaction>> {
        let Self { draft, size, limits, .. } = self;
        // Tokens that the provider counted and we cannot see shrink the target in proportion.
        let seen = (draft.price() / size.tokens).min(1.0);
        let target = size.tokens.min(limits.trigger()) * draft.settings.target * seen;
        let savings = draft.compact(limits, target).await?;
        if savings.is_empty() {
            return Ok(None);
        }
        draft.show_new_pins();
        let before = size.tokens();
        size.tokens = draft.price();
        // A discount that was learned on the text that has left may not hold for what stays.
        let undiscounted = size.tokens / size.factor.min(1.0);
        size.ceiling = draft.view().ceiling(undiscounted, draft.meter.profile.doubt, &draft.meter);
        size.basis = if draft.meter.counts.is_some() { Basis::Count } else { Basis::Estimate };
        let tiers = savings.iter().map(|saving| saving.tier).collect();
        Ok(Some(Compaction { reason, tiers, savings, before, after: size.tokens() }))
    }
}
