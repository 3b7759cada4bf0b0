//! Tools that contextfold itself offers the model.

use serde::Serialize;
use serde_json::Value;

/// A tool, in no provider's format.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "OwnTool"))]
pub struct Definition {
    /// What the model calls it by.
    pub name: String,
    /// What it is for.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub input_schema: Value,
}

/// What a call produced.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "OwnToolOutput"))]
pub struct Output {
    /// For the model.
    pub text: String,
    /// The call was wrong, and the text says how to correct it.
    pub is_error: bool,
    /// The store key of an image or document that goes with the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub attachment: Option<String>,
}

impl Output {
    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false, attachment: None }
    }

    pub(crate) fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::text(text) }
    }
}
