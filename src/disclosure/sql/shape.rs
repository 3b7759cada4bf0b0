//! Shapes a query's result: how many rows it has, and that no column hides another.

use sqlparser::ast::{Expr, LimitClause, Query, Select, SelectItem, SetExpr, Value};
use sqlparser::tokenizer::Token;

use super::lexemes::{Lexeme, join};
use crate::disclosure::{Checked, Dialect, SqlCheck};

const AFTER_SELECT_LIST: &str =
    "FROM WHERE GROUP HAVING WINDOW ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT";

pub fn finish(query: &Query, mut lexemes: Vec<Lexeme>, request: &SqlCheck) -> Checked {
    let select = first_select(&query.body);
    if let Some(select) = select {
        name_columns(select, &mut lexemes, request.dialect);
    }
    let may_merge_columns = select.is_some_and(may_merge_columns);
    Checked { sql: limit_rows(query, lexemes, request.limit), may_merge_columns }
}

/// Wrapping is the last resort: MariaDB ignores `ORDER BY` in a subquery without a limit.
fn limit_rows(query: &Query, mut lexemes: Vec<Lexeme>, limit: u32) -> String {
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

/// Rows arrive as objects, in which a second column of the same name would replace the first.
fn name_columns(select: &Select, lexemes: &mut [Lexeme], dialect: Dialect) {
    let ends = item_ends(select, lexemes);
    if ends.len() != select.projection.len() {
        return;
    }
    let mut taken = Vec::new();
    for (position, (item, end)) in select.projection.iter().zip(ends).enumerate() {
        let Some(name) = column_name(item, dialect) else { continue };
        if taken.contains(&name.to_lowercase()) {
            let stem: String =
                name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
            let quote = if dialect == Dialect::Mysql { '`' } else { '"' };
            let alias = format!("{quote}{stem}_{}{quote}", position + 1);
            let last = &mut lexemes[end].text;
            *last = match item {
                SelectItem::UnnamedExpr(_) => format!("{last} AS {alias}"),
                _ => alias,
            };
        }
        taken.push(name.to_lowercase());
    }
}

/// The name that the database gives a column, where another column could have it too.
fn column_name(item: &SelectItem, dialect: Dialect) -> Option<String> {
    let mut expr = match item {
        SelectItem::ExprWithAlias { alias, .. } => return Some(alias.value.clone()),
        SelectItem::UnnamedExpr(expr) => expr,
        _ => return None,
    };
    loop {
        expr = match expr {
            Expr::Identifier(name) => return Some(name.value.clone()),
            Expr::CompoundIdentifier(names) => return Some(names.last()?.value.clone()),
            Expr::Nested(inner) => inner,
            // The others name a computed column after its whole text.
            _ if dialect != Dialect::Postgres => return None,
            Expr::Cast { expr, .. } => expr,
            Expr::Function(function) => {
                return Some(function.name.0.last()?.as_ident()?.value.clone());
            }
            Expr::Subquery(query) => {
                return column_name(first_select(&query.body)?.projection.first()?, dialect);
            }
            _ => return Some("column".to_owned()),
        };
    }
}

/// The index of the last lexeme of each item in the select list.
fn item_ends(select: &Select, lexemes: &[Lexeme]) -> Vec<usize> {
    let keyword = select.select_token.0.span.start;
    let Some(start) = lexemes.iter().position(|lexeme| lexeme.start == keyword) else {
        return vec![];
    };
    let (depth, mut ends) = (lexemes[start].depth, Vec::new());
    for index in start + 1..lexemes.len() {
        let (lexeme, before) = (&lexemes[index], &lexemes[index - 1]);
        let is_clause = AFTER_SELECT_LIST.split(' ').any(|word| lexeme.is(word))
            && !["DISTINCT", "WITHIN", "AS", "."].iter().any(|word| before.is(word));
        if lexeme.depth < depth || (lexeme.depth == depth && is_clause) {
            return [ends, vec![index - 1]].concat();
        }
        if lexeme.depth == depth && lexeme.token == Token::Comma {
            ends.push(index - 1);
        }
    }
    [ends, vec![lexemes.len() - 1]].concat()
}

/// The `SELECT` that names the result's columns.
fn first_select(mut body: &SetExpr) -> Option<&Select> {
    loop {
        body = match body {
            SetExpr::Select(select) => return Some(select),
            SetExpr::Query(query) => &query.body,
            SetExpr::SetOperation { left, .. } => left,
            _ => return None,
        };
    }
}

fn may_merge_columns(select: &Select) -> bool {
    let joins = select.from.len() > 1 || select.from.iter().any(|from| !from.joins.is_empty());
    let spans = |item: &SelectItem| match item {
        SelectItem::QualifiedWildcard(..) => select.projection.len() > 1,
        item => matches!(item, SelectItem::Wildcard(_)),
    };
    joins && select.projection.iter().any(spans)
}
