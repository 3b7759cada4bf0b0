//! The SQL guard: passes a statement only if it can do nothing but read.
//!
//! Two things must hold. The parsed statement must be a plain query (`rules`), and the database
//! must read the same statement that we parsed (`lexemes`). `columns` and `limit` then shape its result.

mod columns;
mod functions;
mod lexemes;
mod limit;
mod rules;
mod stand_ins;

use sqlparser::ast::{Statement, UtilityOption};
use sqlparser::dialect::{MySqlDialect, PostgreSqlDialect, SQLiteDialect};
use sqlparser::parser::Parser;
use sqlparser::tokenizer::{Token, TokenWithSpan};

use self::lexemes::Lexeme;
use self::rules::{ONE_STATEMENT, ONLY_SELECT};
use super::text::label;
use super::{Checked, Dialect, SqlCheck};

const MAX_BYTES: usize = 100_000;
const MAX_NESTING: usize = 64;
const ONLY_PLANS: &str = "EXPLAIN may only plan a SELECT, so leave out ANALYZE and any option but \
    FORMAT, COSTS, VERBOSE and SETTINGS";
const UNPARSED: &str = "Only what this check can parse is run, so if the statement is valid, quote \
    any name that is a keyword, or use more standard syntax";

/// The statement to run in place of `request.sql`, or what to tell the model.
pub fn check(request: &SqlCheck) -> Result<Checked, String> {
    let (mut tokens, mut lexemes) = read(&request.sql, request.dialect)?;
    if spell_out_table(&mut lexemes) {
        (tokens, lexemes) = read(&lexemes::join(&lexemes), request.dialect)?;
    }
    rules::check_lexemes(&lexemes, request)?;
    check_views(&lexemes, request)?;
    match parse(tokens, request.dialect)? {
        Statement::Query(query) => {
            rules::check_query(&query, request)?;
            columns::name_apart(&query, &mut lexemes, request.dialect);
            let sql = limit::apply(&query, lexemes, request.limit);
            Ok(Checked { sql, may_merge_columns: columns::may_merge(&query) })
        }
        Statement::Explain { analyze, options, statement, .. } => {
            if analyze || !options.iter().flatten().all(only_plans) {
                return Err(ONLY_PLANS.to_owned());
            }
            let Statement::Query(query) = *statement else { return Err(ONLY_SELECT.to_owned()) };
            rules::check_query(&query, request)?;
            Ok(Checked { sql: lexemes::join(&lexemes), may_merge_columns: false })
        }
        Statement::ExplainTable { .. } => Err(rules::select_instead(request.dialect)),
        _ => Err(ONLY_SELECT.to_owned()),
    }
}

/// Writes `TABLE t` as the `SELECT * FROM t` that it stands for, and tells whether there was any.
fn spell_out_table(lexemes: &mut [Lexeme]) -> bool {
    const BEFORE: [&str; 7] = ["(", ")", "UNION", "INTERSECT", "EXCEPT", "ALL", "EXPLAIN"];
    let mut found = false;
    for at in 0..lexemes.len().saturating_sub(1) {
        let begins_query = at == 0 || BEFORE.iter().any(|word| lexemes[at - 1].is(word));
        let next = &lexemes[at + 1];
        let names_table = matches!(next.token, Token::Word(_)) && !next.is("FROM");
        if lexemes[at].is("TABLE") && begins_query && names_table {
            (lexemes[at].text, found) = ("SELECT * FROM".to_owned(), true);
        }
    }
    found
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
    let statements = parser
        .with_tokens_with_locations(stand_ins::substitute(tokens, dialect))
        .parse_statements();
    let mut statements = statements.map_err(|error| format!("{error}. {UNPARSED}"))?;
    statements.pop().filter(|_| statements.is_empty()).ok_or_else(|| ONE_STATEMENT.to_owned())
}

fn grammar(dialect: Dialect) -> &'static dyn sqlparser::dialect::Dialect {
    match dialect {
        Dialect::Sqlite => &SQLiteDialect {},
        Dialect::Postgres => &PostgreSqlDialect {},
        Dialect::Mysql => &MySqlDialect {},
    }
}
