//! The steps of preparing one request: measure, shrink, commit.

use super::gauge::{Basis, Reading, Size};
use super::{Conversation, Inner, Prepared, Request};
use crate::Result;
use crate::compaction::{Breaker, Compaction, Draft, Limits, Reason};
use crate::event::Event;
use crate::ledger::KnownEstimates;
use crate::models::{Family, Serving, Vendor, WindowSource};

/// On unusual text an estimate can be this far below the truth.
const WORST_ESTIMATE: f64 = 1.6;

/// One call of `prepare`.
pub(super) struct Job<'a> {
    pub conversation: &'a Conversation,
    pub request: &'a Request,
    pub model: &'a Serving,
    pub limits: Limits,
    pub breaker: Breaker,
}

impl Job<'_> {
    /// Measures the draft, and scales its meter to agree, so that the cut is made in the same unit.
    pub fn measure(&self, draft: &mut Draft) -> Size {
        draft.meter.factor = 1.0;
        let size = self.conversation.0.borrow().state.gauge.measure(
            &self.model.id,
            &draft.view(),
            &draft.meter,
        );
        draft.meter.factor = size.factor;
        size
    }

    /// Whether an error in `size` could change what happens to the request.
    pub fn is_close(&self, size: Size) -> bool {
        let worst = if size.basis == Basis::Usage {
            size.tokens + (size.ceiling - size.tokens) * 4.0
        } else {
            size.ceiling * WORST_ESTIMATE
        };
        self.request.force
            || size.tokens > self.limits.trigger()
            || self.limits.output_beside(worst) < self.limits.output
            || worst > self.limits.capacity
    }

    /// Reasoning goes when it was signed by another vendor, or over a prefix that has since changed.
    pub fn remove_foreign_reasoning(&self, draft: &mut Draft) {
        let state = &self.conversation.0.borrow().state;
        let family = draft.scene.family;
        let is_void = match &state.gauge.last {
            Some(last)
                if last.model != self.model.id
                    && !is_same_vendor(Family::of(&last.model), family) =>
            {
                true
            }
            _ if !family.binds_reasoning() => false,
            Some(_) if state.sent_header == draft.scene.header_hash() && state.fold.is_empty() => {
                false
            }
            Some(last) => !draft.view().extends(last.request),
            None => self.request.offers_restore,
        };
        let last = state.gauge.last.as_ref();
        if family.signs_calls() && last.is_some_and(|last| !Family::of(&last.model).signs_calls()) {
            draft.mark_calls_unsigned();
        }
        if is_void {
            draft.remove_reasoning(usize::MAX);
        }
    }

    /// Archives oversized results, then compacts if the request is still too large.
    pub async fn shrink(
        &mut self,
        draft: &mut Draft<'_>,
        mut size: Size,
    ) -> Result<(Size, Option<Compaction>)> {
        let limits = self.limits;
        if size.tokens > limits.trigger() {
            draft.archive_oversized(&limits).await?;
            size = self.measure(draft);
        }
        let is_paused = !self.breaker.allows(size.tokens as u32);
        let reason = if self.request.force {
            Reason::Forced
        } else if size.tokens <= limits.trigger() {
            self.breaker = Breaker::default();
            return Ok((size, None));
        } else if self.conversation.0.borrow().was_refused {
            Reason::Overflow
        } else if size.tokens > limits.threshold.into() && !is_paused {
            Reason::Threshold
        } else if size.tokens > limits.comfortable {
            // The request must fit whatever the breaker says, but need not pay for a summary.
            draft.abilities.summarize &= !is_paused;
            Reason::Window
        } else {
            return Ok((size, None));
        };

        // Tokens that the provider counted and we cannot see shrink the target in proportion.
        let seen = (draft.price() / size.tokens).min(1.0);
        let target = size.tokens.min(limits.trigger()) * draft.settings.target * seen;
        let savings = draft.compact(&limits, target).await?;
        let before = size.tokens.ceil() as u32;
        if !savings.is_empty() {
            draft.show_new_pins();
            let (tokens, is_exact) = (draft.price(), draft.meter.counts.is_some());
            let basis = if is_exact { Basis::Count } else { Basis::Estimate };
            size = Size {
                tokens,
                ceiling: draft.view().ceiling(tokens, draft.meter.profile.doubt, &draft.meter),
                basis,
                ..size
            };
        }
        let after = size.tokens.ceil() as u32;
        self.breaker = if size.tokens > limits.trigger() {
            self.breaker.failed(after)
        } else {
            Breaker::default()
        };
        draft.events.extend(
            self.breaker
                .resume_at()
                .filter(|_| !is_paused)
                .map(|resume_at| Event::BreakerOpened { resume_at }),
        );
        let tiers = savings.iter().map(|saving| saving.tier).collect();
        Ok((
            size,
            (!savings.is_empty()).then_some(Compaction { reason, tiers, savings, before, after }),
        ))
    }

    pub fn commit(&self, inner: &mut Inner, mut draft: Draft, size: Size, prepared: &Prepared) {
        let Inner { state, events, .. } = inner;
        let (view, model) = (draft.view(), self.model);
        let last = state.gauge.last.as_ref();
        if model.source == WindowSource::Default && last.is_none_or(|last| last.model != model.id) {
            events.push(Event::WindowAssumed {
                model: model.id.clone(),
                context_window: model.context_window,
            });
        }
        // A file that was in view may not be any more.
        let was_cut =
            draft.events.iter().any(|event| matches!(event, Event::ResultArchived { .. }));
        if !state.reads.is_empty()
            && (was_cut
                || prepared.compaction.is_some()
                || draft.sent != state.sent.messages
                    && last.is_some_and(|last| !view.extends(last.request)))
        {
            state.reads.clear();
        }
        state.gauge.record(Reading::new(&model.id, &view, &draft.meter, prepared.tokens), &view);
        state.sent = draft.scene.history.mark(draft.scene.history.len());
        state.estimates.extend(draft.scene.history, draft.sent);
        state.sent_header = draft.scene.header_hash();
        state.sent_output = prepared.output_limit.or(self.request.output_limit);
        state.breaker = self.breaker;
        events.append(&mut draft.events);
        events.extend(prepared.compaction.clone().map(Event::Compaction));
        if !inner.options.measure_only {
            inner.state.fold = draft.fold;
        }
        inner.resumed = KnownEstimates::default();
        (inner.last, inner.was_refused) = (Some((model.choice(), size.basis)), false);
        // After a compaction, most of the counted texts are gone.
        if let Some(counts) = draft.meter.counts.filter(|_| prepared.compaction.is_none()) {
            inner.counts = Some((draft.meter.profile.vocabulary, counts));
        }
    }
}

fn is_same_vendor(a: Family, b: Family) -> bool {
    a.vendor == b.vendor && a.vendor != Vendor::Other
}
