//! What a conversation reports as it works.

use serde::Serialize;

use crate::compaction::{Compaction, Tier};

/// Something that the host may want to log.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "ConversationEvent"))]
#[allow(missing_docs)]
pub enum Event {
    /// A compaction ran.
    Compaction(Compaction),
    /// A tool result was too large, so it was archived on arrival and shown by its head and tail.
    ResultArchived { id: String, tokens: u32 },
    /// A tier's output was not used, and the next tier took over.
    TierFailed { tier: Tier, reason: String },
    /// An edited file could not be re-attached.
    FileUnreadable { path: String, reason: String },
    /// Compaction has stopped helping, and pauses until the request reaches `resume_at` tokens.
    BreakerOpened { resume_at: u32 },
    /// The exact counter failed, so an estimate with its margin was used.
    CounterFailed { reason: String },
    /// The provider's input count cannot be true, and was ignored.
    UsageIgnored { reported: u32, predicted: u32 },
    /// A server said what a model's window is.
    WindowDiscovered { model: String, context_window: u32 },
    /// A `discover` callback failed. It is tried again at the next few requests.
    DiscoveryFailed { model: String, reason: String },
    /// A model refused or cut a request, and later ones will stay within these limits.
    LimitLearned { model: String, context_window: Option<u32>, max_output_tokens: Option<u32> },
    /// A request goes to another model. `reason` is an error kind, or `does_not_fit`.
    Fallback { from: String, to: String, reason: String, wait_ms: u32 },
    /// A request goes to the same model again.
    Retry { model: String, reason: String, wait_ms: u32 },
    /// Nothing is known of this model's window, so a small one is assumed.
    WindowAssumed { model: String, context_window: u32 },
}
