//! Keeping signed reasoning and signed calls acceptable to the model that gets the request.

use super::Job;
use crate::conversation::state::State;
use crate::models::Family;

impl Job<'_> {
    pub(super) fn settle_signatures(&mut self) {
        let state = &self.conversation.0.borrow().state;
        let family = self.draft.scene.family;
        let (id, last) = (&self.draft.model.id, state.gauge.last.as_ref());
        let signer = family.signer(id);
        if let Some(last) = last.filter(|last| last.model != *id) {
            let previous = Family::of(&last.model);
            if family.call_rule().is_some_and(|rule| previous.call_rule() != Some(rule)) {
                self.draft.mark_calls_foreign();
            }
            if previous.signer(&last.model) != signer {
                self.draft.hand_over_from(previous.signer(&last.model));
            }
        }
        self.draft.keep_reasoning_of(signer);
        if family.binds_reasoning() && self.has_new_prefix(state) {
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
