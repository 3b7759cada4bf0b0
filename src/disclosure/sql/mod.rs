//! The SQL guard: passes a statement only if it can do nothing but read.
//!
//! Two things must hold. The parsed statement must be a plain query (`rules`), and the database
//! must read the same statement that we parsed (`lexemes`). `shape` then sets the row limit.

mod functions;
mod lexemes;
mod plain;
mod rules;
mod shape;

use sqlparser::ast::{Statement, UtilityOption};
use sqlparser::dialect::{MySqlDialect, PostgreSqlDialect, SQLiteDialect};
use sqlparser::parser::Parser;
use sqlparser::tokenizer::TokenWithSpan;

use self::lexemes::Lexeme;
use self::rules::{ONE_STATEMENT, ONLY_SELECT};
use super::text::label;
use super::{Checked, Dialect, SqlCheck};

const MAX_BYTES: usize = 100_000;
const MAX_NESTING: usize = 64;

/// The statement to run in place of `request.sql`, or what to tell the model.
pub fn check(request: &SqlCheck) -> Result<Checked, String> {
    let (tokens, lexemes) = read(&request.sql, request.dialect)?;
    rules::check_lexemes(&lexemes, request)?;
    check_views(&lexemes, request)?;
    match parse(tokens, request.dialect)? {
        Statement::Query(query) => {
            rules::check_query(&query, request)?;
            Ok(shape::finish(&query, lexemes, request))
        }
        Statement::Explain { analyze: false, options, statement, .. }
            if options.iter().flatten().all(only_plans) =>
        {
            let Statement::Query(query) = *statement else { return Err(ONLY_SELECT.to_owned()) };
            rules::check_query(&query, request)?;
            Ok(Checked { sql: lexemes::join(&lexemes), may_merge_columns: false })
        }
        _ => Err(ONLY_SELECT.to_owned()),
    }
}

/// Whether an option of `EXPLAIN` leaves the statement unrun.
fn only_plans(option: &UtilityOption) -> bool {
    ["format", "costs", "verbose", "settings"].contains(&option.name.value.to_lowercase().as_str())
}

/// Checks each view that the statement names, and the views that those name.
fn check_views(lexemes: &[Lexeme], request: &SqlCheck) -> Result<(), String> {
    let is_trusted = |name| request.allow_functions.contains(name);
    let mut views: Vec<_> =
        request.hazards.views.iter().filter(|(name, _)| !is_trusted(name)).collect();
    let mut names: Vec<_> = lexemes.iter().map(Lexeme::name).collect();
    while let Some(index) = views.iter().position(|(name, _)| names.contains(name)) {
        let (name, sql) = views.swap_remove(index);
        let checked = read(sql, request.dialect).and_then(|(tokens, lexemes)| {
            names.extend(lexemes.iter().map(Lexeme::name));
            match parse(tokens, request.dialect)? {
                Statement::CreateView(view) => rules::check_query(&view.query, request),
                _ => Err(ONLY_SELECT.to_owned()),
            }
        });
        checked.map_err(|problem| format!("in the view {}: {problem}", label(name)))?;
    }
    Ok(())
}

fn read(sql: &str, dialect: Dialect) -> Result<(Vec<TokenWithSpan>, Vec<Lexeme>), String> {
    if sql.len() > MAX_BYTES {
        return Err(format!("the statement is longer than {MAX_BYTES} bytes"));
    }
    lexemes::read(sql, dialect, grammar(dialect))
}

fn parse(tokens: Vec<TokenWithSpan>, dialect: Dialect) -> Result<Statement, String> {
    let parser = Parser::new(grammar(dialect)).with_recursion_limit(MAX_NESTING);
    let statements =
        parser.with_tokens_with_locations(plain::simplify(tokens, dialect)).parse_statements();
    let mut statements = statements.map_err(|error| error.to_string())?;
    statements.pop().filter(|_| statements.is_empty()).ok_or_else(|| ONE_STATEMENT.to_owned())
}

fn grammar(dialect: Dialect) -> &'static dyn sqlparser::dialect::Dialect {
    match dialect {
        Dialect::Sqlite => &SQLiteDialect {},
        Dialect::Postgres => &PostgreSqlDialect {},
        Dialect::Mysql => &MySqlDialect {},
    }
}
