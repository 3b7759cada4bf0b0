//! The steps of preparing one request.

mod commit;
mod shrink;
mod signatures;

use super::gauge::{Basis, Size};
use super::{Conversation, Request};
use crate::compaction::{Breaker, Draft, Limits};
use crate::tokens::{CounterKind, Estimator};

/// On unusual text an estimate can be this far below the truth.
const WORST_ESTIMATE: f64 = 1.6;
/// How far off a size can be that rests on the provider's own count.
const REPORTED_DOUBT: f64 = 1.05;

/// One request on its way from the caller's history to the model.
pub(super) struct Job<'a> {
    conversation: &'a Conversation,
    request: &'a Request,
    draft: Draft<'a>,
    limits: Limits,
    breaker: Breaker,
    /// Of the draft, when it was last measured.
    size: Size,
}

impl<'a> Job<'a> {
    pub fn new(conversation: &'a Conversation, request: &'a Request, draft: Draft<'a>) -> Self {
        let limits = Limits::new(
            draft.settings,
            draft.model,
            request.output_limit_for(draft.model),
            draft.meter.profile.doubt,
        );
        let breaker = conversation.0.borrow().state.breaker;
        let mut job = Self { conversation, request, draft, limits, breaker, size: Size::default() };
        if !job.changes_nothing() {
            job.draft.show_new_pins();
            job.settle_signatures();
        }
        job
    }

    fn changes_nothing(&self) -> bool {
        self.draft.scene.is_verbatim
    }

    /// Measures the request, and confirms with the exact counter where a decision rests on it.
    pub async fn measure(&mut self) {
        self.gauge();
        let meter = &self.draft.meter;
        let is_wanted =
            meter.estimator == Estimator::Exact || (!self.changes_nothing() && self.is_close());
        if is_wanted && meter.counter != CounterKind::None {
            let known = self.conversation.0.borrow_mut().take_counts(meter.profile.vocabulary);
            self.draft.start_counting(known).await;
            self.gauge();
        }
        if self.size.basis == Basis::Usage {
            let Draft { settings, model, meter, .. } = &self.draft;
            let doubt = meter.profile.doubt.min(REPORTED_DOUBT);
            self.limits = Limits::new(settings, model, self.request.output_limit_for(model), doubt);
        }
    }

    /// Updates the size, and scales the meter to agree, so that the cut is made in the same unit.
    fn gauge(&mut self) {
        let (gauge, draft) = (&self.conversation.0.borrow().state.gauge, &mut self.draft);
        draft.meter.factor = 1.0;
        self.size = gauge.measure(&draft.model.id, &draft.view(), &draft.meter);
        draft.meter.factor = self.size.factor;
    }

    /// Whether an error in the size could change what happens to the request.
    fn is_close(&self) -> bool {
        let (Size { tokens, ceiling, basis, .. }, limits) = (self.size, &self.limits);
        let worst = match basis {
            // Only the added part is in doubt, and the ceiling allows a quarter more of it.
            Basis::Usage => tokens + (ceiling - tokens) * 4.0,
            _ => ceiling * WORST_ESTIMATE,
        };
        self.request.force
            || tokens > limits.trigger()
            || worst > limits.capacity
            || limits.output_beside(worst) < limits.output
    }
}
