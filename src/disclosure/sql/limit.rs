//! Has the database apply the row limit.

use sqlparser::ast::{Expr, LimitClause, Query, SetExpr, Value};

use super::lexemes::{Lexeme, join};

/// The statement, with its own limit lowered or with one added.
/// Wrapping is the last resort: MariaDB ignores `ORDER BY` in a subquery without a limit.
pub fn apply(query: &Query, mut lexemes: Vec<Lexeme>, limit: u32) -> String {
    let written = match &query.limit_clause {
        Some(LimitClause::LimitOffset { limit, .. }) => limit.as_ref(),
        Some(LimitClause::OffsetCommaLimit { limit, .. }) => Some(limit),
        None => query
            .fetch
            .as_ref()
            .filter(|f| !f.with_ties && !f.percent)
            .and_then(|f| f.quantity.as_ref()),
    };
    if let Some(Expr::Value(value)) = written
        && let Value::Number(digits, _) = &value.value
        && let Ok(rows) = digits.parse::<u64>()
        && let Some(number) = lexemes.iter_mut().find(|lexeme| lexeme.start == value.span.start)
    {
        number.text = rows.min(limit.into()).to_string();
        return join(&lexemes);
    }
    let has_limit = lexemes.iter().any(|l| l.depth == 0 && (l.is("LIMIT") || l.is("FETCH")));
    let takes_limit = match &*query.body {
        SetExpr::SetOperation { right, .. } => !matches!(**right, SetExpr::Values(_)),
        body => matches!(body, SetExpr::Select(_)),
    };
    if takes_limit && !has_limit {
        return format!("{} LIMIT {limit}", join(&lexemes));
    }
    format!("SELECT * FROM ({}) AS limited LIMIT {limit}", join(&lexemes))
}
