//! Turning the caller's history into a request that fits.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::{Basis, Conversation};
use crate::Result;
use crate::archive::Deposits;
use crate::compaction::{Abilities, Compaction, Draft, Limits, Scene, Segment};
use crate::effect::{Host, Task};
use crate::models::{Family, Serving};
use crate::tokens::{CounterKind, Estimator, Meter, Profile};

/// How far off a size can be that rests on the provider's own count.
const REPORTED_DOUBT: f64 = 1.05;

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
#[derive(Clone, Debug, Serialize)]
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
            let choice = conversation.0.borrow().roster.choose(request.model.as_deref());
            let model = conversation.resolve(&host, &choice).await;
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
                note_is_stale: false,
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
        if size.basis == Basis::Usage {
            let doubt = profile.doubt.min(REPORTED_DOUBT);
            job.limits = Limits::new(&options.compaction, model, request.output_limit, doubt);
        }
        let mut compaction = None;
        if !options.measure_only {
            (size, compaction) = job.shrink(&mut draft, size).await?;
        }

        let mut deposits = std::mem::take(&mut draft.deposits);
        deposits.retain_new(&mut self.0.borrow_mut().state.archive);
        let entries = deposits.write(host, draft.prefix).await?;

        let stated = if model.needs_output_limit {
            request.output_limit
        } else {
            request.output_limit.or(limits.output)
        };
        let fitting = limits.output_beside(size.ceiling).filter(|_| !options.measure_only);
        let prepared = Prepared {
            model: model.clone(),
            layout: draft.view().layout(),
            output_limit: fitting.filter(|&limit| Some(limit) != stated),
            tokens: size.tokens.ceil() as u32,
            threshold: limits.threshold,
            compaction,
        };
        let mut inner = self.0.borrow_mut();
        inner.archived_lately.extend(entries.iter().map(|entry| entry.id.clone()));
        entries.into_iter().for_each(|entry| inner.state.archive.add(entry));
        job.commit(&mut inner, draft, size, &prepared);
        Ok(prepared)
    }
}
