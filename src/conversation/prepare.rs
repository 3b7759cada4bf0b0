//! Turning the caller's history into a request that fits.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Conversation;
use super::job::Job;
use crate::Result;
use crate::archive::Deposits;
use crate::compaction::{Compaction, Draft, Scene, Segment};
use crate::effect::{Host, Task};
use crate::models::{Serving, Vendor};
use crate::tokens::Meter;

/// What the host read from the request body, besides its messages.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Request {
    /// The model that the body names.
    pub model: Option<String>,
    /// The output limit that the body asks for.
    pub output_limit: Option<u32>,
    /// The thinking budget that it states.
    pub thinking: Option<u32>,
    /// A thinking budget that the host's client adds to that limit, when it calls Claude.
    pub added_thinking: Option<u32>,
    /// The header holds `restore_tool_result`, so it is not the caller's own.
    pub offers_restore: bool,
    /// Set when a catalog is to add tools: how many others the body has.
    pub tools_beside_catalog: Option<u32>,
    /// Compact even below the threshold.
    pub force: bool,
}

impl Request {
    /// The output limit that `model` would be sent.
    pub(super) fn output_limit_for(&self, model: &Serving) -> Option<u32> {
        let added = self.added_thinking.filter(|_| model.vendor == Vendor::Anthropic);
        self.output_limit.map(|limit| limit.saturating_add(added.unwrap_or(0)))
    }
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
            let model = conversation.resolve(&host, &request, &choice).await;
            conversation.fit(&host, &request, &model).await
        })
    }

    pub(super) async fn fit(
        &self,
        host: &Host,
        request: &Request,
        model: &Serving,
    ) -> Result<Prepared> {
        self.disclose(host, request, model).await;
        // The draft borrows these across awaits, so they cannot stay inside the `RefCell`.
        let (options, header, history, standing, fold, prefix, sent);
        {
            let inner = self.0.borrow();
            (options, header, history) =
                (inner.options.clone(), inner.header.clone(), inner.history.clone());
            (standing, fold) = (inner.state.standing.clone(), inner.state.fold.clone());
            (prefix, sent) = (inner.state.archive.prefix, inner.state.sent);
        }
        let draft = Draft {
            host,
            model,
            scene: Scene {
                header: &header,
                history: &history,
                family: model.family,
                is_verbatim: options.measure_only,
            },
            settings: &options.compaction,
            standing: &standing,
            abilities: options.abilities(model, request),
            thinking: request.thinking.or(request.added_thinking),
            prefix,
            sent: if history.holds(sent) { sent.messages } else { 0 },
            meter: Meter {
                counter: options.counter,
                ..Meter::new(model.profile, options.estimator)
            },
            fold: if options.measure_only { Rc::default() } else { fold.reconcile(&history) },
            note_is_stale: false,
            deposits: Deposits::default(),
            events: Vec::new(),
            files: Vec::new(),
        };
        let mut job = Job::new(self, request, draft);
        job.measure().await;
        let compaction = job.shrink().await?;
        job.commit(compaction).await
    }
}
