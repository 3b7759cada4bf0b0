//! Undoing the requests that a `send` prepared before it was abandoned.

use std::rc::Rc;

use super::Inner;
use super::gauge::Gauge;
use crate::compaction::{Breaker, Fold};
use crate::ledger::{Estimates, Fingerprint, Mark};

/// The parts of the state that preparing a request changes. The rest, such as a pin added in the
/// meantime, is not the abandoned call's to undo.
pub(super) struct Checkpoint {
    fold: Rc<Fold>,
    breaker: Breaker,
    gauge: Gauge,
    sent: (Mark, Fingerprint, Option<u32>, Estimates),
    reads: Vec<(Fingerprint, Fingerprint)>,
}

impl Inner {
    pub(super) fn checkpoint(&mut self) -> Checkpoint {
        self.undoable_entries = Some(Vec::new());
        let state = &self.state;
        Checkpoint {
            fold: state.fold.clone(),
            breaker: state.breaker,
            gauge: state.gauge.clone(),
            sent: (state.sent, state.sent_header, state.sent_output, state.estimates.clone()),
            reads: state.reads.clone(),
        }
    }

    pub(super) fn roll_back(&mut self, checkpoint: Checkpoint) {
        let (state, Checkpoint { fold, breaker, gauge, sent, reads }) =
            (&mut self.state, checkpoint);
        (state.fold, state.breaker, state.gauge, state.reads) = (fold, breaker, gauge, reads);
        (state.sent, state.sent_header, state.sent_output, state.estimates) = sent;
        state.archive.forget(&self.undoable_entries.take().unwrap_or_default());
    }
}
