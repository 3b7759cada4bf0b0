//! The tool loop's decisions: what to do with a reply, and how its calls are answered.

use serde::{Deserialize, Serialize};

use crate::models::Stop;
use crate::redact;

const DEFAULT_MAX_STEPS: u32 = 1000;

/// A reply, and where the loop stands.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Progress {
    /// The provider's stop reason.
    pub stop: Option<String>,
    /// How many of the reply's calls await an answer.
    pub calls: u32,
    /// How many of those are the caller's own, with nothing given to run them.
    pub unhandled: u32,
    /// The reply asks for something that no tool result can give, such as an approval.
    pub awaits_caller: bool,
    /// The client has run the reply's calls itself, and the model has yet to see their results.
    pub ends_with_results: bool,
    /// How many replies there have been, this one included.
    pub steps: u32,
    /// The caller's limit on that.
    pub max_steps: Option<u32>,
}

/// Why the loop ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum StopReason {
    /// The model answered.
    Finished,
    /// The answer ran into the output limit.
    CutOff,
    /// The provider ended the reply for a reason of its own, such as a filter.
    Interrupted,
    /// The last reply calls a tool that only the caller can run. None of its calls has been answered.
    ToolCalls,
    /// The step limit was reached. Every call has been answered, so the history can be resumed.
    MaxSteps,
}

/// What to do with a reply.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Move {
    /// Whether to answer its calls.
    pub answer: bool,
    /// The answer to give each of them, instead of running it.
    pub refusal: Option<&'static str>,
    /// Set when the loop ends after that.
    pub stop_reason: Option<StopReason>,
}

/// Decides the loop's next move.
pub fn next_move(progress: &Progress) -> Move {
    let at_limit = (progress.steps >= progress.max_steps.unwrap_or(DEFAULT_MAX_STEPS))
        .then_some(StopReason::MaxSteps);
    let end = |stop_reason| Move { answer: false, refusal: None, stop_reason };
    match (Stop::read(progress.stop.as_deref()), progress.calls) {
        (Stop::CutOff, _) if progress.awaits_caller => end(Some(StopReason::CutOff)),
        _ if progress.awaits_caller => end(Some(StopReason::ToolCalls)),
        (_, 0) if progress.ends_with_results => end(at_limit),
        (Stop::Complete, 0) => end(Some(StopReason::Finished)),
        (Stop::CutOff, 0) => end(Some(StopReason::CutOff)),
        (Stop::Other, 0) => end(Some(StopReason::Interrupted)),
        (Stop::Paused, 0) => end(at_limit),
        // Arguments that were cut short can still parse, as half a file or half a command.
        (Stop::CutOff, _) => Move {
            answer: true,
            refusal: Some(
                "Not run: your reply reached the output limit, so this call may be incomplete. Make it again, in smaller pieces.",
            ),
            stop_reason: at_limit,
        },
        _ if progress.unhandled > 0 => end(Some(StopReason::ToolCalls)),
        _ => Move { answer: true, refusal: None, stop_reason: at_limit },
    }
}

/// What the model is told of an error that a tool threw. Anthropic refuses an empty one.
pub fn failure_text(message: &str) -> String {
    let text = redact::masked(message.trim());
    if text.is_empty() { "The tool failed.".into() } else { text }
}
