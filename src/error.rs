//! The one error type.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// What kind of thing went wrong. The names are stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "ErrorCode"))]
pub enum Code {
    /// An option or argument is malformed.
    InvalidOption,
    /// The request body is malformed.
    InvalidBody,
    /// The saved state is malformed, or from a newer release.
    InvalidState,
    /// A skill, OpenAPI document or schema is malformed.
    InvalidResource,
    /// The input is past a documented limit.
    LimitExceeded,
    /// The parts that are never cut exceed the window.
    DoesNotFit,
    /// No archive entry has that id.
    NotFound,
    /// The store could not be read or written.
    StoreFailed,
    /// A model call failed and could not be recovered.
    ModelFailed,
    /// A WebAssembly module could not be loaded.
    LoadFailed,
    /// The caller's signal was aborted.
    Aborted,
    /// The object was used after `dispose()`.
    Disposed,
    /// A fault in contextfold itself.
    Internal,
}

/// A failure, with a message for people and details for programs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "CoreError"))]
pub struct Error {
    /// The kind of failure.
    pub code: Code,
    /// What failed and why.
    pub message: String,
    /// Structured facts, such as the `field` at fault.
    pub details: Box<Map<String, Value>>,
}

impl Error {
    /// An error without details.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), details: Box::default() }
    }

    /// An error about one field of the input.
    pub fn at(code: Code, field: &str, problem: impl fmt::Display) -> Self {
        Self::new(code, format!("{field}: {problem}")).with("field", field)
    }

    /// Adds a detail.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.details.insert(name.to_owned(), value.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
