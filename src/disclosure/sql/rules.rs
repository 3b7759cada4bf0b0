//! What a read-only statement may hold.

use std::ops::ControlFlow::{self, Break, Continue};

use sqlparser::ast::{
    BinaryOperator, CastKind, Expr, Ident, InTarget, ObjectName, Query, Select, SetExpr, Statement,
    TableFactor, Visit, Visitor,
};
use sqlparser::tokenizer::Token;

use super::functions::is_pure;
use super::lexemes::Lexeme;
use crate::disclosure::text::label;
use crate::disclosure::{Dialect, SqlCheck};

pub const ONLY_SELECT: &str = "the database is read-only, so only SELECT is allowed";
pub const ONE_STATEMENT: &str = "give exactly one statement";

/// The answer to a statement that asks about the database itself.
pub fn select_instead(dialect: Dialect) -> String {
    let source = match dialect {
        Dialect::Sqlite => "sqlite_master or pragma_table_info('table')",
        Dialect::Postgres => "information_schema or pg_settings",
        Dialect::Mysql => "information_schema",
    };
    format!("{ONLY_SELECT}. Use list_tables, or SELECT from {source}")
}

/// The rules that need no tree. They run first, so that a write gets this answer and no syntax error.
pub fn check_lexemes(lexemes: &[Lexeme], request: &SqlCheck) -> Result<(), String> {
    let first = lexemes.iter().find(|lexeme| lexeme.token != Token::LParen).ok_or(ONE_STATEMENT)?;
    if ["SHOW", "DESCRIBE", "DESC", "PRAGMA"].iter().any(|keyword| first.is(keyword)) {
        return Err(select_instead(request.dialect));
    }
    if !["SELECT", "WITH", "VALUES", "EXPLAIN"].iter().any(|keyword| first.is(keyword)) {
        return Err(ONLY_SELECT.to_owned());
    }
    let hazards = &request.hazards;
    for (index, lexeme) in lexemes.iter().enumerate() {
        if matches!(lexeme.token, Token::SingleQuotedString(_)) {
            continue;
        }
        let name = lexeme.name();
        let before = index.checked_sub(1).map(|index| &lexemes[index]);
        let is_field = before.is_some_and(|before| before.token == Token::Period);
        let is_call = lexemes.get(index + 1).is_some_and(|next| next.token == Token::LParen);
        if hazards.objects.contains(&name)
            || (is_call && hazards.functions.contains(&name))
            || (is_field && hazards.fields.contains(&name))
        {
            return Err(format!("{} runs a function that could change data", label(&name)));
        }
        // MariaDB advances a sequence for `NEXT VALUE FOR s`, and in Oracle mode for `s.nextval`.
        let is_next_value = lexeme.is("VALUE") && before.is_some_and(|before| before.is("NEXT"));
        if request.dialect == Dialect::Mysql && (is_next_value || (is_field && name == "nextval")) {
            return Err("advancing a sequence changes data".to_owned());
        }
    }
    Ok(())
}

pub fn check_query(query: &Query, request: &SqlCheck) -> Result<(), String> {
    query.visit(&mut Rules { request }).break_value().map_or(Ok(()), Err)
}

struct Rules<'r> {
    request: &'r SqlCheck,
}

impl Rules<'_> {
    fn table(&self, name: &ObjectName, has_arguments: bool) -> ControlFlow<String> {
        // SQLite runs a pragma for a table named after it, and `pragma_optimize` writes.
        let last = name.0.last().and_then(|part| part.as_ident());
        let is_pragma = self.request.dialect == Dialect::Sqlite
            && last.is_some_and(|last| last.value.to_lowercase().starts_with("pragma_"));
        if has_arguments || is_pragma { self.function(name) } else { Continue(()) }
    }

    fn function(&self, name: &ObjectName) -> ControlFlow<String> {
        let SqlCheck { dialect, allow_functions, .. } = self.request;
        let parts = name.0.iter().map(|part| part.as_ident().map_or("?", |ident| &ident.value));
        let name = parts.collect::<Vec<_>>().join(".").to_lowercase();
        let built_in = name.strip_prefix("pg_catalog.").filter(|_| *dialect == Dialect::Postgres);
        if is_pure(built_in.unwrap_or(&name), *dialect) || allow_functions.contains(&name) {
            return Continue(());
        }
        Break(format!(
            "the function {} is not on the list of those known only to read, so do without it",
            label(&name)
        ))
    }
}

impl Visitor for Rules<'_> {
    type Break = String;

    /// A statement inside a query is a writing CTE.
    fn pre_visit_statement(&mut self, _: &Statement) -> ControlFlow<String> {
        Break(ONLY_SELECT.to_owned())
    }

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<String> {
        if !query.locks.is_empty() {
            return Break("locking clauses such as FOR UPDATE are not allowed".to_owned());
        }
        let mut bodies = vec![&*query.body];
        while let Some(body) = bodies.pop() {
            match body {
                SetExpr::SetOperation { left, right, .. } => bodies.extend([&**left, &**right]),
                SetExpr::Select(_) | SetExpr::Query(_) | SetExpr::Values(_) => {}
                _ => return Break(ONLY_SELECT.to_owned()),
            }
        }
        Continue(())
    }

    fn pre_visit_select(&mut self, select: &Select) -> ControlFlow<String> {
        match select.into {
            Some(_) => Break("SELECT INTO writes, and the database is read-only".to_owned()),
            None => Continue(()),
        }
    }

    fn pre_visit_table_factor(&mut self, table: &TableFactor) -> ControlFlow<String> {
        match table {
            TableFactor::Table { name, args, .. } => self.table(name, args.is_some()),
            TableFactor::Function { name, .. } => self.function(name),
            TableFactor::Derived { .. }
            | TableFactor::NestedJoin { .. }
            | TableFactor::UNNEST { .. }
            | TableFactor::JsonTable { .. } => Continue(()),
            _ => Break("that kind of table expression is not supported here".to_owned()),
        }
    }

    fn pre_visit_expr(&mut self, expr: &Expr) -> ControlFlow<String> {
        match expr {
            Expr::Function(function) => self.function(&function.name),
            Expr::In { target: InTarget::Table { name, args }, .. } => {
                self.table(name, args.is_some())
            }
            // SQLite has no `regexp` of its own, so the operator calls the host's.
            Expr::BinaryOp { op: BinaryOperator::Regexp, .. } | Expr::RLike { .. }
                if self.request.dialect == Dialect::Sqlite =>
            {
                self.function(&Ident::new("regexp").into())
            }
            // Other engines' syntax, which these three would read as a call or an assignment.
            Expr::Struct { .. }
            | Expr::Prior(_)
            | Expr::Convert { is_try: true, .. }
            | Expr::Cast { kind: CastKind::TryCast | CastKind::SafeCast, .. }
            | Expr::BinaryOp { op: BinaryOperator::Assignment, .. } => {
                Break("that expression is not supported here".to_owned())
            }
            _ => Continue(()),
        }
    }
}
