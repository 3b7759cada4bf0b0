//! One operation of an API, as the host or a document describes it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// An operation, written by hand or imported from OpenAPI.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Action {
    /// The name.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The HTTP method; `GET` if empty.
    pub method: String,
    /// The path below the base URL, such as `/pets/{id}`.
    pub path: String,
    /// Its parameters. A placeholder in the path that is not listed here is a required string.
    pub parameters: Vec<Parameter>,
    /// The schema of the request body; null if it has none.
    pub body: Value,
    /// Whether the body may be left out.
    pub body_optional: bool,
    /// The body's media type; JSON if absent.
    pub content_type: Option<String>,
    /// Form fields with a `style` or `explode`. The others repeat for a list, and hold an object as JSON.
    pub styled_fields: Vec<Parameter>,
    /// Where it is served, for a connector without a base URL.
    pub base_url: Option<String>,
}

/// A value in the path, query, headers or cookies.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameter {
    /// The name on the wire.
    pub name: String,
    /// Where it goes. By default the path if it has such a placeholder, and else the query.
    #[serde(rename = "in")]
    pub location: Option<Location>,
    /// What it means.
    pub description: String,
    /// Whether it must be given.
    pub required: bool,
    /// Its JSON Schema; null for any value.
    pub schema: Value,
    /// An OpenAPI style such as `deepObject`, or `json` for a value sent as JSON text.
    pub style: Option<String>,
    /// Whether a list or object is spread over several pairs.
    pub explode: Option<bool>,
}

/// The part of a request that holds a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Location {
    Path,
    Query,
    Header,
    Cookie,
}
