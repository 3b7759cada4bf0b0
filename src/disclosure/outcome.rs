//! The answer to a tool call.

use serde::Serialize;

/// What the model is told.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "CatalogOutcome"))]
pub struct Outcome {
    /// The reply.
    pub text: String,
    /// Whether the call failed, in which case the text says why.
    pub is_error: bool,
    /// Images and other attachments.
    pub media: Vec<Media>,
    /// Set when the reply is working knowledge that should outlive compaction.
    pub retain: Option<Retain>,
    #[serde(skip)]
    pub(super) http_status: Option<u16>,
}

/// An attachment.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "CatalogMedia"))]
pub struct Media {
    /// Such as `image/png`.
    pub media_type: String,
    /// Whatever the host put in its reply: base64, or a handle to bytes that it kept.
    pub data: String,
}

/// How to keep a loaded skill or schema.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Retain {
    /// What was loaded. Loading it again replaces the earlier copy.
    pub title: String,
    /// Tells the model how to load it again.
    pub reload: String,
}

/// An outcome, or a mistake to tell the model about.
pub(super) type Answer = Result<Outcome, String>;

impl Outcome {
    pub(super) fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub(super) fn error(text: String) -> Self {
        Self { text, is_error: true, ..Self::default() }
    }

    /// The result of one of the host's own callbacks.
    pub(super) fn of_value(value: &serde_json::Value) -> Self {
        match super::value::plain(value) {
            text if value.is_null() || text.is_empty() => Self::text(NO_OUTPUT),
            text => Self::text(text),
        }
    }

    pub(super) fn retained(self, title: String) -> Self {
        Self { retain: Some(Retain { title, reload: String::new() }), ..self }
    }
}

/// Providers reject an empty tool result.
const NO_OUTPUT: &str = "(no output)";
