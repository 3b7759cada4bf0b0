//! A conversation's options.

use serde::Deserialize;

use super::Request;
use crate::compaction::{Abilities, Settings};
use crate::models::{Model, Retry, Serving};
use crate::tokens::{CounterKind, Estimator};

/// The options of `createContext`, with each callback reduced to whether it was given.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Options {
    /// Names the message format. The core only checks that a saved state has the same one.
    pub format: String,
    /// In fallback order.
    pub models: Vec<Model>,
    /// When to compact, and how.
    pub compaction: Settings,
    /// How `send` retries.
    pub retry: Retry,
    /// Measure requests, and change nothing.
    pub measure_only: bool,
    /// How text is measured when no provider has counted it.
    pub estimator: Estimator,
    /// Whether there is a summariser. By default there is one when the serving model can be called.
    pub summarize: Option<bool>,
    /// Whether there is an on-device summariser.
    pub summarize_locally: bool,
    /// `false` turns off the on-device summariser.
    pub token_compression: Option<bool>,
    /// Whether the host can read files.
    pub read_file: bool,
    /// The exact counter that the host offers.
    pub counter: CounterKind,
    /// Whether the format allows a system message at any point of the conversation.
    pub system_anywhere: bool,
    /// The most tools that the format's provider accepts.
    pub max_tools: Option<u32>,
}

impl Options {
    pub(super) fn abilities(&self, model: &Serving, request: &Request) -> Abilities {
        Abilities {
            summarize: self.summarize.unwrap_or(model.can_call),
            summarize_locally: self.summarize_locally && self.token_compression != Some(false),
            read_files: self.read_file,
            restore: request.offers_restore,
            system_anywhere: self.system_anywhere,
        }
    }
}
