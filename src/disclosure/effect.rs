//! What disclosure asks of the host, and what it tells it.

use serde::Serialize;
use serde_json::Value;

use super::{Brief, HttpRequest, Kind, SqlCheck};

/// Disclosure work that needs the host.
pub type Task<Output> = crate::task::Task<Effect, Reply, Output>;
pub(super) type Host = crate::task::Host<Effect, Reply>;

/// What an effect produced.
pub type Reply = Result<Value, Failure>;

/// Why an effect produced nothing.
#[derive(Debug)]
pub enum Failure {
    /// It threw or timed out, with this message.
    Failed(String),
    /// The caller lost interest, which says nothing about the resource.
    Aborted,
}

impl Failure {
    /// The failure of a driver or transport, whose message may quote a connection string.
    pub(super) fn redacted(self) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(crate::redact::summary(&message)),
            Self::Aborted => self,
        }
    }
}

impl From<Failure> for String {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Failed(message) => message,
            Failure::Aborted => "the call was aborted".to_owned(),
        }
    }
}

/// One step for the host to perform. Each variant says what to reply.
/// A variant that has no `timeout_ms` field gets the host's own limit for callbacks.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "CatalogEffect"))]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Effect {
    /// Run a built-in tool: its result.
    RunTool { tool: String, input: Value },
    /// Search a knowledge base: what was found.
    SearchKnowledge { name: String, query: String },
    /// Hand a task to an agent: its answer.
    CallAgent { name: String, task: String },
    /// Read a skill's further file: its text.
    ReadSkillFile { skill: String, path: String },
    /// Get a connector's credentials: one, a list, or null.
    Credentials { connector: String, timeout_ms: u32 },
    /// Send a request and follow no redirect: `{ status, contentType, text | data, redirect? }`.
    /// Binary content that holds one of the `secrets` cannot be redacted, so answer `{ withheld: true }` for it.
    Http { connector: String, request: HttpRequest, secrets: Vec<String>, timeout_ms: u32 },
    /// Run `sql::check`, which lives in a module of its own: its `Checked`.
    CheckSql { check: SqlCheck },
    /// Run SQL: row objects, whose cells are tagged where JSON cannot hold them.
    /// If it `may_write`, the driver's summary of the write counts as a row.
    Query { database: String, sql: String, may_write: bool, timeout_ms: u32 },
    /// Fetch one page of `tools/list`: the result.
    ListTools { server: String, cursor: Option<String>, timeout_ms: u32 },
    /// Refresh a server in the catalog, and let that go on past the time limit: anything.
    Relist { server: String, timeout_ms: u32 },
    /// Send `tools/call`: the result.
    CallTool { server: String, tool: String, input: Value, timeout_ms: u32 },
    /// Ask whether a call may run: `true`, or `{ approved, reason? }`.
    Approve { call: Call, timeout_ms: Option<u32> },
    /// Have a model pick tools: their names, or its answer to `prompt`.
    Select { prompt: String, request: String, tools: Vec<Brief>, max: usize, timeout_ms: u32 },
    /// Rank tools for a query: their names, best first.
    Rank { query: String, tools: Vec<Brief>, limit: usize, timeout_ms: u32 },
    /// Publish an event: anything.
    Emit { event: Event },
}

/// A call as the host knows it, whichever mode the model used.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "InnerCall"))]
pub struct Call {
    /// The kind of resource.
    pub kind: Kind,
    /// Its name. For a built-in tool, the tool's own.
    pub resource: String,
    /// The inner tool or action, by the name that it was given.
    pub tool: String,
    /// Its arguments, already validated.
    pub input: Value,
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum Verdict {
    /// It ran and succeeded.
    Ok,
    /// It failed, or was refused by a guard.
    Error,
    /// Approval was withheld, and nothing ran.
    Denied,
}

/// Who chose to load a tool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum Picker {
    /// The selecting model.
    Model,
    /// Local search, or the host's ranker.
    Search,
    /// The agent itself, or the request's tool choice.
    Request,
}

/// Something that the host may want to record.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "CatalogEvent"))]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Event {
    /// An inner tool was called. `status` is a connector's HTTP status.
    Audit {
        #[serde(flatten)]
        call: Call,
        outcome: Verdict,
        status: Option<u16>,
    },
    /// Tools joined the request.
    ToolsLoaded { tools: Vec<String>, by: Picker },
    /// A skill was read.
    SkillLoaded { skill: String },
    /// A server or database cannot be reached. The rest of the catalog works.
    ResourceUnavailable { kind: Kind, resource: String, problem: String },
    /// A server listed a tool that is malformed.
    ResourceFlawed { kind: Kind, resource: String, problem: String },
    /// The host's `selectTools` or `rankTools` failed, and local search stood in.
    CallbackFailed { callback: &'static str, problem: String },
}

pub(super) async fn emit(host: &Host, event: Event) {
    // A listener's failure is not the call's.
    let _ = host.ask(Effect::Emit { event }).await;
}
