//! What a provider's error means, and the figures that it gives away.

mod figures;
mod kinds;
mod phrases;
mod wait;
mod words;

use serde::{Deserialize, Serialize};

use words::Words;

/// What the host gathered from an error.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Failure {
    /// The HTTP status.
    pub status: Option<u16>,
    /// Its names, codes, messages, bodies and causes, one to a line.
    pub text: String,
    /// The `Retry-After` header.
    pub retry_after: Option<String>,
    /// The `Retry-After-Ms` header.
    pub retry_after_ms: Option<String>,
    /// The time since 1970, for a `Retry-After` that is a date.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<f64>", optional))]
    pub now_ms: f64,
}

/// Why a request failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum ErrorKind {
    /// The input, or input and output together, passed the window.
    ContextOverflow,
    /// The requested output alone passed the model's cap.
    MaxTokens,
    /// Too many requests or tokens for now.
    RateLimit,
    /// The provider is busy or failing.
    Overloaded,
    /// No answer came in time.
    Timeout,
    /// The connection could not be made, or broke.
    Network,
    /// The credit or allowance is used up.
    Quota,
    /// The credentials are wrong, or do not allow this.
    Auth,
    /// Something else is wrong with the request.
    InvalidRequest,
    /// None of these.
    Unknown,
}

/// An error's meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Classification {
    /// Why the request failed.
    pub kind: ErrorKind,
    /// The window for `context_overflow`, or the output cap for `max_tokens`, if stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// What passed that limit, reserved output included, if stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requested: Option<u32>,
    /// How long the provider asks to be left alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after_ms: Option<u32>,
    /// The request alone passes a rate limit, so waiting cannot help.
    #[serde(skip)]
    pub too_large_to_wait: bool,
}

/// Reads an error from any provider.
pub fn classify(failure: &Failure) -> Classification {
    let words = Words::of(failure);
    let kind = kinds::of(&words);
    let (limit, requested) = match kind {
        ErrorKind::ContextOverflow => figures::of_overflow(&words),
        ErrorKind::MaxTokens => figures::of_output_cap(&words),
        _ => (None, None),
    };
    Classification {
        kind,
        limit,
        requested,
        retry_after_ms: wait::asked(failure, &words),
        too_large_to_wait: kind == ErrorKind::RateLimit && figures::passes_rate_limit_alone(&words),
    }
}
