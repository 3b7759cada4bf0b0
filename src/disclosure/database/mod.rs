//! SQL databases as tools.

mod describe;
mod hazards;
mod introspect;
mod rows;

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use hazards::Hazards;
pub(super) use introspect::Table;

use super::DatabaseSpec;
use super::effect::{Effect, Failure, Host, Reply};
use super::outcome::{Answer, Outcome};
use super::resource::{Backend, Resource, Tool};
use super::schema::Schema;
use super::text::line;
use super::value::string;
use crate::tool::Definition;

const DEFAULT_ROW_LIMIT: u32 = 100;

/// The SQL that a database speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum Dialect {
    /// SQLite, and so D1.
    Sqlite,
    /// PostgreSQL.
    Postgres,
    /// MySQL and MariaDB.
    Mysql,
}

/// A statement to check, and the rules to check it by.
#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct SqlCheck {
    /// What the model wrote.
    pub sql: String,
    /// The SQL that the database speaks.
    pub dialect: Dialect,
    /// The most rows to fetch.
    pub limit: u32,
    /// Further functions that are pure.
    pub allow_functions: Vec<String>,
    /// What this database defines that could write.
    pub hazards: Hazards,
}

/// A statement that only reads.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    /// What to run: the statement without comments, and with its row limit.
    pub sql: String,
    /// Whether `*` spans several tables, whose columns may share a name.
    pub may_merge_columns: bool,
}

pub(super) struct Database {
    dialect: Dialect,
    row_limit: u32,
    is_read_only: bool,
    allow_functions: Vec<String>,
    descriptions: Map<String, Value>,
}

impl Database {
    /// What a model must know before it writes SQL for this database.
    pub fn traits(&self) -> String {
        let dialect = match self.dialect {
            Dialect::Sqlite => "SQLite",
            Dialect::Postgres => "PostgreSQL",
            Dialect::Mysql => "MySQL",
        };
        format!("{dialect}, {}", if self.is_read_only { "read-only" } else { "writable" })
    }
}

pub(super) fn resource(spec: DatabaseSpec) -> Resource {
    let database = Database {
        dialect: spec.dialect,
        row_limit: spec.row_limit.unwrap_or(DEFAULT_ROW_LIMIT).max(1),
        is_read_only: spec.read_only != Some(false),
        allow_functions: spec.allow_functions.iter().map(|name| name.to_lowercase()).collect(),
        descriptions: spec.descriptions,
    };
    let about = format!("({}) {}", database.traits(), line(&spec.description, 200));
    let tools = ["list_tables", "describe_table", "query"].map(|name| {
        let Definition { description, input_schema, .. } = Definition::template(name);
        let description = format!("{description} {}", about.trim_end());
        Rc::new(Tool::new(name, &description, Schema::new(input_schema, None)))
    });
    let resource =
        Resource::new(&spec.name, &spec.description, Backend::Database(database), tools.into());
    Resource { timeout_ms: spec.timeout_ms, ..resource }
}

/// Checks and runs the model's statement.
pub(super) async fn query(
    host: &Host,
    resource: &Resource,
    database: &Database,
    sql: &str,
) -> Answer {
    let check = async |hazards| {
        let check = SqlCheck {
            sql: sql.to_owned(),
            dialect: database.dialect,
            // One more than is shown reveals whether the result was cut.
            limit: database.row_limit.saturating_add(1),
            allow_functions: database.allow_functions.clone(),
            hazards,
        };
        host.ask(Effect::CheckSql { check }).await
    };
    let (checked, may_write) = match check(Hazards::default()).await {
        // Only a statement that is pure on its face is worth asking the database about.
        Ok(_) if database.is_read_only => {
            (check(Hazards::find(host, resource, database).await?).await?, false)
        }
        Err(_) if !database.is_read_only => (serde_json::json!({ "sql": sql }), true),
        verdict => (verdict?, false),
    };
    let sql = string(&checked["sql"]);
    let rows = send(host, resource, sql, may_write, resource.call_timeout_ms()).await?;
    let mut text = rows::render(&rows, database.row_limit as usize);
    if checked["mayMergeColumns"] == true {
        text += "\nWhere joined tables share a column name, * shows only one. Name the columns to see both.";
    }
    Ok(Outcome::text(text))
}

/// Runs one of our own queries.
async fn run(host: &Host, resource: &Resource, sql: &str, timeout_ms: u32) -> Reply {
    send(host, resource, sql, false, timeout_ms).await
}

async fn send(
    host: &Host,
    resource: &Resource,
    sql: &str,
    may_write: bool,
    timeout_ms: u32,
) -> Reply {
    let (database, sql) = (resource.name.clone(), sql.to_owned());
    host.ask(Effect::Query { database, sql, may_write, timeout_ms })
        .await
        .map_err(Failure::redacted)
}
