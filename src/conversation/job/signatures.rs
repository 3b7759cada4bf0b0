//! Keeping signed reasoning and signed calls acceptable to the model that gets the request.

use super::Job;
use crate::conversation::state::State;
use crate::models::{Family, Vendor};

impl Job<'_> {
    pub(super) fn settle_signatures(&mut self) {
        let state = &self.conversation.0.borrow().state;
        let family = self.draft.scene.family;
        let other_model =
            state.gauge.last.as_ref().filter(|last| last.model != self.draft.model.id);
        let previous = other_model.map(|last| Family::of(&last.model));
        if family.signs_calls() && previous.is_some_and(|previous| !previous.signs_calls()) {
            self.draft.mark_calls_unsigned();
        }
        let is_foreign = previous.is_some_and(|previous| {
            previous.vendor != family.vendor || family.vendor == Vendor::Other
        });
        if is_foreign || (family.binds_reasoning() && self.has_new_prefix(state)) {
            self.draft.remove_reasoning(usize::MAX);
        }
    }

    /// Whether the reasoning in the request would follow something other than it was signed over.
    fn has_new_prefix(&self, state: &State) -> bool {
        let Some(last) = &state.gauge.last else {
            // An adopted history was signed without our tool.
            return self.request.offers_restore;
        };
        let is_callers_own =
            state.fold.is_empty() && state.sent_header == self.draft.scene.header_hash();
        !is_callers_own && !self.draft.view().extends(last.request)
    }
}
