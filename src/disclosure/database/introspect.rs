//! Learns a database's tables through the host's `query`.

use serde_json::Value;

use super::{Database, Dialect, run};
use crate::disclosure::effect::{Failure, Host, Reply};
use crate::disclosure::resource::{Contents, Resource};
use crate::disclosure::text::{label, line};
use crate::disclosure::value::{elements, plain, string};

const SQLITE_COLUMNS: &str = include_str!("queries/sqlite_columns.sql");

pub struct Table {
    pub name: String,
    /// Its name for showing: on one line, and quoted where SQL needs that.
    pub title: String,
    pub is_view: bool,
    pub description: String,
    /// One line for each column.
    pub columns: Vec<String>,
}

impl Database {
    pub async fn list(&self, host: &Host, resource: &Resource) -> Result<Contents, Failure> {
        let timeout_ms = resource.listing_timeout_ms();
        let rows = match self.dialect {
            Dialect::Sqlite => sqlite_columns(host, resource, timeout_ms).await,
            Dialect::Postgres => {
                run(host, resource, include_str!("queries/postgres_columns.sql"), timeout_ms).await
            }
            Dialect::Mysql => {
                run(host, resource, include_str!("queries/mysql_columns.sql"), timeout_ms).await
            }
        }?;
        let same_table = |a: &Value, b: &Value| a["table_name"] == b["table_name"];
        let named =
            elements(&rows).chunk_by(same_table).filter(|rows| rows[0]["table_name"].is_string());
        let tables = named.map(|columns| self.table(columns)).collect();
        Ok(Contents { tables, tools: resource.contents().tools.clone(), ..Contents::default() })
    }

    fn table(&self, rows: &[Value]) -> Table {
        let name = string(&rows[0]["table_name"]);
        let columns = rows.iter().filter(|row| row["column_name"].is_string());
        Table {
            name: name.to_owned(),
            title: self.identifier(name),
            is_view: is_true(&rows[0]["is_view"]),
            description: self.description(name, &rows[0]["table_comment"]),
            columns: columns.map(|row| self.column(name, row)).collect(),
        }
    }

    fn column(&self, table: &str, row: &Value) -> String {
        let name = string(&row["column_name"]);
        let typed = format!("  {} {}", self.identifier(name), line(string(&row["data_type"]), 500));
        let mut text = typed.trim_end().to_owned();
        text += if is_true(&row["not_null"]) { " NOT NULL" } else { " NULL" };
        if is_true(&row["is_key"]) {
            text += " PRIMARY KEY";
        }
        if let Some(target) = row["refers_to"].as_str() {
            text += &format!(" REFERENCES {}", line(target, 300));
        }
        match self.description(&format!("{table}.{name}"), &row["column_comment"]).as_str() {
            "" => text,
            description => format!("{text} -- {description}"),
        }
    }

    /// PostgreSQL has quoted its names already.
    fn identifier(&self, name: &str) -> String {
        match self.dialect {
            Dialect::Postgres => line(name, 300),
            Dialect::Mysql if label(name) != name => format!("`{}`", line(name, 300)),
            _ => label(name),
        }
    }

    fn description(&self, key: &str, comment: &Value) -> String {
        line(string(self.descriptions.get(&key.replace('"', "")).unwrap_or(comment)), 500)
    }
}

/// One broken view, or one virtual table without its module, fails the query for all tables.
/// They are then read one by one, and the broken ones are listed without columns.
async fn sqlite_columns(host: &Host, resource: &Resource, timeout_ms: u32) -> Reply {
    let columns = async |filter: &str| {
        run(host, resource, &SQLITE_COLUMNS.replace("{filter}", filter), timeout_ms).await
    };
    let tables = run(host, resource, include_str!("queries/sqlite_tables.sql"), timeout_ms).await?;
    if let Ok(rows) = columns("1").await {
        return Ok(rows);
    }
    let mut rows = Vec::new();
    for table in elements(&tables) {
        match columns(&format!("name = '{}'", string(&table["table_name"]).replace('\'', "''")))
            .await
        {
            Ok(found) => rows.extend_from_slice(elements(&found)),
            Err(Failure::Aborted) => return Err(Failure::Aborted),
            Err(Failure::Failed(_)) => rows.push(table.clone()),
        }
    }
    Ok(rows.into())
}

/// Drivers spell a boolean in many ways.
fn is_true(cell: &Value) -> bool {
    matches!(plain(cell.get("literal").unwrap_or(cell)).as_str(), "true" | "t" | "1")
}
