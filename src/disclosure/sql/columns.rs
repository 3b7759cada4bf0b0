//! Rows arrive as objects, in which a second column of the same name would replace the first.

use sqlparser::ast::{AccessExpr, Expr, Query, Select, SelectItem, SetExpr};
use sqlparser::tokenizer::Token;

use super::lexemes::Lexeme;
use crate::disclosure::Dialect;

const AFTER_SELECT_LIST: &str =
    "FROM WHERE GROUP HAVING WINDOW ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT";

/// Gives an alias to each column that could otherwise hide another.
pub fn name_apart(query: &Query, lexemes: &mut [Lexeme], dialect: Dialect) {
    let Some(select) = first_select(&query.body) else { return };
    let ends = item_ends(select, lexemes);
    if ends.len() != select.projection.len() || ends.len() == 1 {
        return;
    }
    let mut taken = Vec::new();
    for (position, (item, end)) in select.projection.iter().zip(ends).enumerate() {
        let is_unnamed = matches!(item, SelectItem::UnnamedExpr(_));
        let name = match column_name(item, dialect) {
            Some(name) if taken.contains(&name.to_lowercase()) => name,
            Some(name) => {
                taken.push(name.to_lowercase());
                continue;
            }
            // PostgreSQL would pick a word such as `date` or `btrim`, which any column may have.
            None if is_unnamed && dialect == Dialect::Postgres => "column".to_owned(),
            // The others name a computed column after its whole text.
            None => continue,
        };
        let stem = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
        let quote = if dialect == Dialect::Mysql { '`' } else { '"' };
        let alias = format!("{quote}{stem}_{}{quote}", position + 1);
        let last = &mut lexemes[end].text;
        *last = if is_unnamed { format!("{last} AS {alias}") } else { alias };
    }
}

/// The name that a column has or inherits.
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
            Expr::Value(text) if dialect == Dialect::Mysql => {
                return text.value.clone().into_string();
            }
            _ if dialect != Dialect::Postgres => return None,
            Expr::Cast { expr, .. } | Expr::Collate { expr, .. } => expr,
            Expr::Case { else_result, .. } => else_result.as_ref()?,
            Expr::CompoundFieldAccess { root, access_chain } => {
                let field = access_chain.iter().rev().find_map(|access| match access {
                    AccessExpr::Dot(field) => Some(field),
                    AccessExpr::Subscript(_) => None,
                });
                field.unwrap_or(root)
            }
            Expr::Function(function) => {
                return Some(function.name.0.last()?.as_ident()?.value.clone());
            }
            Expr::Subquery(query) => {
                return column_name(first_select(&query.body)?.projection.first()?, dialect);
            }
            _ => return None,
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

/// Whether `*` spans several tables. We cannot name those columns, as we do not know them.
pub fn may_merge(query: &Query) -> bool {
    let Some(select) = first_select(&query.body) else { return false };
    let joins = select.from.len() > 1 || select.from.iter().any(|from| !from.joins.is_empty());
    let spans = |item: &SelectItem| match item {
        SelectItem::QualifiedWildcard(..) => select.projection.len() > 1,
        item => matches!(item, SelectItem::Wildcard(_)),
    };
    joins && select.projection.iter().any(spans)
}
