//! Turning the caller's history into a request that fits.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::gauge::{Basis, Reading, Size};
use super::{Conversation, Inner};
use crate::Result;
use crate::archive::Deposits;
use crate::compaction::{Abilities, Breaker, Compaction, Draft, Limits, Reason, Scene, Segment};
use crate::effect::{Host, Task};
use crate::event::Event;
use crate::models::{Family, Serving, Vendor, WindowSource};
use crate::tokens::{CounterKind, Estimator, Meter, Profile};

/// On unusual text an estimate can be this far below the truth.
const WORST_ESTIMATE: f64 = 1.6;

/// What the host read from the request body, besides its messages.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Request {
    /// The model that the body names.
    pub model: Option<String>,
    /// The output limit that the body asks for.
    pub output_limit: Option<u32>,
    /// The header holds `restore_tool_result`, so it is not the caller's own.
    pub offers_restore: bool,
    /// Compact even below the threshold.
    pub force: bool,
}

/// A request that is ready to send.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Prepared {
    /// The model that it is for.
    pub model: Serving,
    /// How to build its messages.
    pub layout: Vec<Segment>,
    /// A lower output limit, where the one it has would not fit.
    pub output_limit: Option<u32>,
    /// Its predicted input size.
    pub tokens: u32,
    /// The threshold for the model that will serve it.
    pub threshold: u32,
    /// The compaction that ran, if one did.
    pub compaction: Option<Compaction>,
}

impl Conversation {
    /// Prepares a request from the header and the history. The conversation changes only if the
    /// task runs to a successful end.
    pub fn prepare(&self, request: Request) -> Task<Prepared> {
        let conversation = self.clone();
        Task::new(|host| async move {
            let model = conversation.serving(request.model.as_deref());
            conversation.fit(&host, &request, &model).await
        })
    }

    pub(super) async fn fit(
        &self,
        host: &Host,
        request: &Request,
        model: &Serving,
    ) -> Result<Prepared> {
        let (options, header, history, standing) = {
            let inner = self.0.borrow();
            (
                inner.options.clone(),
                inner.header.clone(),
                inner.history.clone(),
                inner.state.standing.clone(),
            )
        };
        let (profile, family) = (Profile::of(&model.id), Family::of(&model.id));
        let limits = Limits::new(&options.compaction, model, request.output_limit, profile.doubt);
        let mut draft = {
            let state = &self.0.borrow().state;
            Draft {
                host,
                model,
                scene: Scene { header: &header, history: &history, family },
                settings: &options.compaction,
                standing: &standing,
                abilities: Abilities {
                    summarize: options.summarize.unwrap_or(model.can_call),
                    summarize_locally: options.summarize_locally
                        && options.token_compression != Some(false),
                    read_files: options.read_file,
                    restore: request.offers_restore,
                    system_anywhere: options.system_anywhere,
                },
                prefix: state.archive.prefix,
                sent: if history.holds(state.sent) { state.sent.messages } else { 0 },
                meter: Meter { counter: options.counter, ..Meter::new(profile, options.estimator) },
                fold: if options.measure_only {
                    Rc::default()
                } else {
                    state.fold.clone().reconcile(&history)
                },
                deposits: Deposits::default(),
                events: Vec::new(),
                files: Vec::new(),
            }
        };
        let mut job = Job {
            conversation: self,
            request,
            model,
            limits,
            breaker: self.0.borrow().state.breaker,
        };
        if !options.measure_only {
            draft.show_new_pins();
            job.remove_foreign_reasoning(&mut draft);
        }

        let mut size = job.measure(&mut draft);
        let wants_count =
            options.estimator == Estimator::Exact || (!options.measure_only && job.is_close(size));
        if wants_count && options.counter != CounterKind::None {
            let known = self.0.borrow_mut().take_counts(profile.vocabulary);
            draft.start_counting(known).await;
            size = job.measure(&mut draft);
        }
        let mut compaction = None;
        if !options.measure_only {
            (size, compaction) = job.shrink(&mut draft, size).await?;
        }

        let mut deposits = std::mem::take(&mut draft.deposits);
        deposits.retain_new(&mut self.0.borrow_mut().state.archive);
        let entries = deposits.write(host, draft.prefix).await?;

        let output_limit = limits.output_beside(size.ceiling).filter(|_| !options.measure_only);
        let prepared = Prepared {
            model: model.clone(),
            layout: draft.view().layout(),
            output_limit: output_limit
                .filter(|&limit| Some(limit) != request.output_limit.or(limits.output)),
            tokens: size.tokens.ceil() as u32,
            threshold: limits.threshold,
            compaction,
        };
        let mut inner = self.0.borrow_mut();
        entries.into_iter().for_each(|entry| inner.state.archive.add(entry));
        job.commit(&mut inner, draft, size, &prepared);
        Ok(prepared)
    }
}

/// One call of `prepare`.
struct Job<'a> {
    conversation: &'a Conversation,
    request: &'a Request,
    model: &'a Serving,
    limits: Limits,
    breaker: Breaker,
}

impl Job<'_> {
    /// Measures the draft, and scales its meter to agree, so that the cut is made in the same unit.
    fn measure(&self, draft: &mut Draft) -> Size {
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
    fn is_close(&self, size: Size) -> bool {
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
    fn remove_foreign_reasoning(&self, draft: &mut Draft) {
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
        if is_void {
            draft.remove_reasoning(usize::MAX);
        }
        let last = state.gauge.last.as_ref();
        if family.signs_calls() && last.is_some_and(|last| !Family::of(&last.model).signs_calls()) {
            draft.mark_calls_unsigned();
        }
    }

    /// Archives oversized results, then compacts if the request is still too large.
    async fn shrink(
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

    fn commit(&self, inner: &mut Inner, mut draft: Draft, size: Size, prepared: &Prepared) {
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
        state.sent_header = draft.scene.header_hash();
        state.breaker = self.breaker;
        events.append(&mut draft.events);
        events.extend(prepared.compaction.clone().map(Event::Compaction));
        if !inner.options.measure_only {
            inner.state.fold = draft.fold;
        }
        inner.last = Some((self.limits, size.basis));
        // After a compaction, most of the counted texts are gone.
        if let Some(counts) = draft.meter.counts.filter(|_| prepared.compaction.is_none()) {
            inner.counts = Some((draft.meter.profile.vocabulary, counts));
        }
    }
}

fn is_same_vendor(a: Family, b: Family) -> bool {
    a.vendor == b.vendor && a.vendor != Vendor::Other
}
