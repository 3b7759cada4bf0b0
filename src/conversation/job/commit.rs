//! Making a draft the conversation's own. The store is written first, as only that can fail.

use super::Job;
use crate::Result;
use crate::compaction::Compaction;
use crate::conversation::gauge::Reading;
use crate::conversation::state::State;
use crate::conversation::{Inner, Prepared};
use crate::event::Event;
use crate::ledger::KnownEstimates;
use crate::models::WindowSource;

impl Job<'_> {
    pub async fn commit(mut self, compaction: Option<Compaction>) -> Result<Prepared> {
        let mut deposits = std::mem::take(&mut self.draft.deposits);
        deposits.retain_new(&mut self.conversation.0.borrow_mut().state.archive);
        let entries = deposits.write(self.draft.host, self.draft.prefix).await?;

        let prepared = Prepared {
            model: self.draft.model.clone(),
            layout: self.draft.view().layout(),
            output_limit: self.lowered_output_limit(),
            tokens: self.size.tokens(),
            threshold: self.limits.threshold,
            compaction,
        };
        let inner = &mut *self.conversation.0.borrow_mut();
        if let Some(undoable) = &mut inner.undoable_entries {
            undoable.extend(entries.iter().map(|entry| entry.id.clone()));
        }
        entries.into_iter().for_each(|entry| inner.state.archive.add(entry));
        if self.may_hide_reads(&inner.state, &prepared) {
            inner.state.reads.clear();
        }
        self.report(inner, &prepared);
        self.record(&mut inner.state, &prepared);

        inner.resumed = KnownEstimates::default();
        inner.last = Some((prepared.model.choice(), self.size.basis));
        inner.was_refused = false;
        // After a compaction, most of the counted texts are gone.
        if let Some(counts) = self.draft.meter.counts.filter(|_| prepared.compaction.is_none()) {
            inner.counts = Some((self.draft.meter.profile.vocabulary, counts));
        }
        Ok(prepared)
    }

    fn lowered_output_limit(&self) -> Option<u32> {
        // A request that states no limit gets the model's own, unless the model has refused that.
        let implied = self.limits.output.filter(|_| !self.draft.model.needs_output_limit);
        let fitting = self.limits.output_beside(self.size.ceiling);
        let requested = self.request.output_limit_for(self.draft.model);
        fitting.filter(|_| !self.changes_nothing() && fitting != requested.or(implied))
    }

    /// Whether a file that was in view may not be any more.
    fn may_hide_reads(&self, state: &State, prepared: &Prepared) -> bool {
        let is_cut = |event: &Event| matches!(event, Event::ResultArchived { .. });
        let has_branched = self.draft.sent != state.sent.messages
            && state
                .gauge
                .last
                .as_ref()
                .is_some_and(|last| !self.draft.view().extends(last.request));
        has_branched || prepared.compaction.is_some() || self.draft.events.iter().any(is_cut)
    }

    fn report(&mut self, inner: &mut Inner, Prepared { model, compaction, .. }: &Prepared) {
        let is_new = inner.state.gauge.last.as_ref().is_none_or(|last| last.model != model.id);
        if is_new && model.source == WindowSource::Default {
            inner.events.push(Event::WindowAssumed {
                model: model.id.clone(),
                context_window: model.context_window,
            });
        }
        inner.events.append(&mut self.draft.events);
        inner.events.extend(compaction.clone().map(Event::Compaction));
    }

    fn record(&self, state: &mut State, prepared: &Prepared) {
        let (draft, view) = (&self.draft, self.draft.view());
        let history = draft.scene.history;
        state
            .gauge
            .record(Reading::new(&draft.model.id, &view, &draft.meter, prepared.tokens), &view);
        state.estimates.extend(history, draft.sent);
        state.sent = history.mark(history.len());
        state.sent_header = draft.scene.header_hash();
        state.sent_output = prepared.output_limit.or(self.request.output_limit_for(draft.model));
        state.breaker = self.breaker;
        if !self.changes_nothing() {
            state.fold = draft.fold.clone();
        }
    }
}
