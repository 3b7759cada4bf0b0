//! The SQL guard: passes a statement only if it can do nothing but read.
//!
//! Two things must hold. The parsed statement must be a plain query (`rules`), and the database
//! must read the same statement that we parsed (`lexemes`). `shape` then sets the row limit.

mod functions;
mod lexemes;
mod rules;
mod shape;

use sqlparser::ast::Statement;
use sqlparser::dialect::{MySqlDialect, PostgreSqlDialect, SQLiteDialect};
use sqlparser::parser::Parser;

use super::{Checked, Dialect, SqlCheck};

const MAX_BYTES: usize = 100_000;
const MAX_NESTING: usize = 64;

/// The statement to run in place of `request.sql`, or what to tell the model.
pub fn check(request: &SqlCheck) -> Result<Checked, String> {
    if request.sql.len() > MAX_BYTES {
        return Err(format!("the statement is longer than {MAX_BYTES} bytes"));
    }
    let grammar: &dyn sqlparser::dialect::Dialect = match request.dialect {
        Dialect::Sqlite => &SQLiteDialect {},
        Dialect::Postgres => &PostgreSqlDialect {},
        Dialect::Mysql => &MySqlDialect {},
    };
    let (tokens, lexemes) = lexemes::read(&request.sql, request.dialect, grammar)?;
    rules::check_lexemes(&lexemes, request)?;
    let mut parser =
        Parser::new(grammar).with_recursion_limit(MAX_NESTING).with_tokens_with_locations(tokens);
    let statements = parser.parse_statements().map_err(|error| error.to_string())?;
    let [statement] = statements.as_slice() else { return Err(rules::ONE_STATEMENT.to_owned()) };
    match statement {
        Statement::Query(query) => {
            rules::check_query(query, request)?;
            Ok(shape::finish(query, lexemes, request))
        }
        Statement::Explain { analyze: false, options: None, statement, .. } => {
            let Statement::Query(query) = &**statement else {
                return Err(rules::ONLY_SELECT.to_owned());
            };
            rules::check_query(query, request)?;
            Ok(Checked { sql: lexemes::join(&lexemes), may_merge_columns: false })
        }
        _ => Err(rules::ONLY_SELECT.to_owned()),
    }
}
