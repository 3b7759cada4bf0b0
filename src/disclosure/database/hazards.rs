//! Ways in which a statement that looks pure could still run the database's own code.

use serde::{Deserialize, Serialize};

use super::{Database, Dialect, run};
use crate::disclosure::effect::{Failure, Host};
use crate::disclosure::resource::Resource;
use crate::disclosure::value::{elements, string};

/// Lower-cased names that the guard must refuse.
#[derive(Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Hazards {
    /// User-defined functions, which may overload the name of a pure one.
    pub functions: Vec<String>,
    /// Functions that PostgreSQL would call for `row.name`.
    pub fields: Vec<String>,
    /// Views, operators and types that call such functions.
    pub objects: Vec<String>,
    /// Views with their `CREATE` statements, which are held to the same rules as a query.
    pub views: Vec<(String, String)>,
}

impl Hazards {
    /// Asks the database, before every statement: a function can be created at any time.
    pub(super) async fn find(
        host: &Host,
        resource: &Resource,
        database: &Database,
    ) -> Result<Self, Failure> {
        let sql = match database.dialect {
            // SQL cannot define a function in SQLite, but a view can call one of the host's.
            Dialect::Sqlite => include_str!("queries/sqlite_hazards.sql"),
            Dialect::Postgres => include_str!("queries/postgres_hazards.sql"),
            Dialect::Mysql => include_str!("queries/mysql_hazards.sql"),
        };
        let ask = async |sql| run(host, resource, sql, resource.call_timeout_ms()).await;
        let rows = match (ask(sql).await, sql.split_once("UNION ALL")) {
            // D1 has no temporary views, and refuses the question.
            (Err(Failure::Failed(_)), Some((lasting, _)))
                if database.dialect == Dialect::Sqlite =>
            {
                ask(lasting).await
            }
            (rows, _) => rows,
        }?;
        let (mut hazards, mut objects) = (Self::default(), Vec::new());
        for row in elements(&rows) {
            let name = string(&row["name"]).to_lowercase();
            match string(&row["kind"]) {
                _ if database.allow_functions.contains(&name) => {}
                "function" => hazards.functions.push(name),
                "view" => hazards.views.push((name, string(&row["uses"]).to_owned())),
                "field" => hazards.fields.push(name),
                "object" => objects.push((name, string(&row["uses"]).to_lowercase())),
                _ => {}
            }
        }
        // An object's `uses` quotes each name in backticks, with a bracket after a function's.
        let calls = hazards.functions.iter().map(String::as_str).chain(["nextval"]);
        let mut tainted: Vec<_> = calls.map(|name| format!("`{name}`(")).collect();
        while let Some(mention) = tainted.pop() {
            for (name, _) in objects.extract_if(.., |(_, uses)| uses.contains(&mention)) {
                tainted.push(format!("`{name}`"));
                hazards.objects.push(name);
            }
        }
        Ok(hazards)
    }
}
