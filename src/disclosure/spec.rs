//! What a catalog is made from: the host's options, less their callbacks.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Action, Dialect};

/// Every resource of a catalog.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct CatalogSpec {
    /// Tools that the host runs itself.
    pub tools: Vec<ToolSpec>,
    /// Instructions that the model reads when it needs them.
    pub skills: Vec<SkillSpec>,
    /// HTTP APIs.
    pub connectors: Vec<ConnectorSpec>,
    /// SQL databases.
    pub databases: Vec<DatabaseSpec>,
    /// MCP servers.
    pub mcp: Vec<ServerSpec>,
    /// Collections that the host can search.
    pub knowledge_bases: Vec<Brief>,
    /// The host's other agents.
    pub agents: Vec<Brief>,
}

/// A name and what it is for.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Brief {
    /// The name.
    pub name: String,
    /// What it is for.
    #[serde(default)]
    pub description: String,
}

/// A built-in tool.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ToolSpec {
    /// Any name; one that providers would reject is adapted.
    pub name: String,
    /// What the tool does.
    pub description: String,
    /// The JSON Schema of its arguments, as JSON text; empty for any object.
    pub input_schema: String,
    /// For the category filter; `general` if absent.
    pub category: Option<String>,
}

/// A skill.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct SkillSpec {
    /// The name.
    pub name: String,
    /// When to use it.
    pub description: String,
    /// The instructions.
    pub content: String,
    /// A script that is returned with the instructions.
    pub script: Option<String>,
    /// The paths of further files, which the host reads on request.
    pub files: Vec<String>,
}

/// An HTTP API.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ConnectorSpec {
    /// The name.
    pub name: String,
    /// What the API is for.
    pub description: String,
    /// Where every request goes, whatever the actions say.
    pub base_url: Option<String>,
    /// The operations.
    pub actions: Vec<Action>,
    /// Schemas that the actions refer to as `#/$defs/{name}`.
    pub definitions: Map<String, Value>,
    /// Credentials that are known in advance. They are checked and not kept: each request asks.
    pub auth: Value,
    /// Other origins to which a redirect is followed, without credentials.
    pub redirect_origins: Vec<String>,
    /// How long a request may take.
    pub timeout_ms: Option<u32>,
}

/// A SQL database.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DatabaseSpec {
    /// The name.
    pub name: String,
    /// What it holds.
    #[serde(default)]
    pub description: String,
    /// The SQL that it speaks.
    pub dialect: Dialect,
    /// The most rows that a query returns.
    pub row_limit: Option<u32>,
    /// Only `false` lets statements write.
    pub read_only: Option<bool>,
    /// Further functions that the host knows to be pure.
    #[serde(default)]
    pub allow_functions: Vec<String>,
    /// Descriptions by `table` or `table.column`, which replace the database's comments.
    #[serde(default)]
    pub descriptions: Map<String, Value>,
    /// How long a query may take.
    pub timeout_ms: Option<u32>,
}

/// An MCP server.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServerSpec {
    /// The name.
    pub name: String,
    /// What its tools are for.
    pub description: String,
    /// How long a call may take.
    pub timeout_ms: Option<u32>,
}
