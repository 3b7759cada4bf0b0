//! Rewrites a statement so that no database can cut it into tokens differently from our parser.
//!
//! Engines and their settings disagree about comments, backslashes and dollar quotes, and text
//! that we took for a string could otherwise run as code. So comments are dropped, quoted text
//! is respelled in a form that all settings read alike, and nothing else may hold a quote.

use sqlparser::tokenizer::{Location, Token, TokenWithSpan, Tokenizer};

use super::rules::ONE_STATEMENT;
use crate::disclosure::Dialect;
use crate::disclosure::text::line;

/// A chain of operators is a tree as deep as it is long, and walking it takes stack.
const MAX_OPERATORS_AND_WORDS: usize = 4000;

/// A token as it will be sent.
pub struct Lexeme {
    pub token: Token,
    pub text: String,
    pub start: Location,
    /// How many brackets are open around it.
    pub depth: usize,
    follows_space: bool,
}

impl Lexeme {
    /// What it names, without quotes or case. SQLite takes even a string for a table's name.
    pub fn name(&self) -> String {
        match &self.token {
            Token::Word(word) => word.value.to_lowercase(),
            Token::SingleQuotedString(value) => value.to_lowercase(),
            _ => self.text.clone(),
        }
    }

    /// Whether this is the unquoted `keyword`.
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }
}

/// The tokens to parse, and the lexemes to send.
pub fn read(
    sql: &str,
    dialect: Dialect,
    grammar: &dyn sqlparser::dialect::Dialect,
) -> Result<(Vec<TokenWithSpan>, Vec<Lexeme>), String> {
    let sql = sql.trim_start_matches('\u{feff}');
    if sql.contains('\0') {
        return Err("the statement holds a NUL character".to_owned());
    }
    let mut tokens =
        Tokenizer::new(grammar, sql).tokenize_with_location().map_err(|e| e.to_string())?;
    // Optimiser hints live in comments, which the parser must not see any more than the database.
    tokens.retain(|token| !matches!(token.token, Token::Whitespace(_)));
    while tokens.pop_if(|token| token.token == Token::SemiColon).is_some() {}
    let is_data = |token: &Token| {
        matches!(token, Token::Comma | Token::Number(..) | Token::SingleQuotedString(_))
    };
    if tokens.iter().filter(|token| !is_data(&token.token)).count() > MAX_OPERATORS_AND_WORDS {
        return Err(format!(
            "the statement has more than {MAX_OPERATORS_AND_WORDS} words and operators"
        ));
    }
    let mut source = Source { rest: sql, at: Location::new(1, 1) };
    let (mut lexemes, mut depth) = (Vec::<Lexeme>::new(), 0_usize);
    for TokenWithSpan { token, span } in &tokens {
        let skipped = source.take_until(span.start);
        let raw = source.take_until(span.end);
        // The tokenizer expands such a comment, into tokens whose places match no text.
        let is_expanded =
            raw.trim().is_empty() || source.rest.starts_with("/*!") || skipped.contains("/*!");
        if dialect == Dialect::Mysql && is_expanded {
            return Err("versioned comments are not allowed".to_owned());
        }
        let text = respell(token, raw, dialect)?;
        let before = lexemes.last().map_or("", |lexeme| &lexeme.text);
        let would_fuse = before.ends_with('-') && text.starts_with('-')
            || before.ends_with('/') && text.starts_with('*');
        let follows_space = !skipped.is_empty() || would_fuse || text != raw;
        depth = depth.saturating_sub(matches!(token, Token::RParen | Token::RBracket).into());
        lexemes.push(Lexeme {
            token: token.clone(),
            text,
            start: span.start,
            depth,
            follows_space,
        });
        depth += usize::from(matches!(token, Token::LParen | Token::LBracket));
    }
    Ok((tokens, lexemes))
}

pub fn join(lexemes: &[Lexeme]) -> String {
    let parts = lexemes.iter().flat_map(|l| [if l.follows_space { " " } else { "" }, &l.text]);
    parts.collect::<String>().trim_start().to_owned()
}

/// Turns the tokenizer's lines and columns back into text.
struct Source<'s> {
    rest: &'s str,
    at: Location,
}

impl<'s> Source<'s> {
    fn take_until(&mut self, end: Location) -> &'s str {
        let mut chars = self.rest.chars();
        while self.at < end {
            self.at = match chars.next() {
                Some('\n') => Location::new(self.at.line + 1, 1),
                Some(_) => Location::new(self.at.line, self.at.column + 1),
                None => break,
            };
        }
        let (taken, rest) = self.rest.split_at(self.rest.len() - chars.as_str().len());
        self.rest = rest;
        taken
    }
}

fn respell(token: &Token, raw: &str, dialect: Dialect) -> Result<String, String> {
    let (is_postgres, is_mysql) = (dialect == Dialect::Postgres, dialect == Dialect::Mysql);
    let respelled = match token {
        Token::SemiColon => return Err(ONE_STATEMENT.to_owned()),
        Token::DollarQuotedString(string) if is_postgres => Some(postgres_string(&string.value)),
        Token::EscapedStringLiteral(_) if is_postgres => quoted(raw, "E", '\'', true),
        Token::SingleQuotedString(value) if is_postgres => Some(postgres_string(value)),
        Token::SingleQuotedString(_) => quoted(raw, "", '\'', is_mysql),
        Token::DoubleQuotedString(_) if is_mysql => quoted(raw, "", '"', true),
        Token::HexStringLiteral(_) if raw.starts_with('0') => bare(raw, dialect),
        Token::HexStringLiteral(_) if !raw.contains('\\') => quoted(raw, "X", '\'', false),
        Token::NationalStringLiteral(_) if !raw.contains('\\') => quoted(raw, "N", '\'', false),
        Token::SingleQuotedByteStringLiteral(_) if !raw.contains('\\') => {
            quoted(raw, "B", '\'', false)
        }
        Token::Word(word) => match word.quote_style {
            Some('[') => (raw.find(']') == Some(raw.len() - 1)).then(|| raw.to_owned()),
            Some(quote) => quoted(raw, "", quote, false),
            None => bare(raw, dialect),
        },
        Token::Placeholder(_) | Token::Char(_) => None,
        _ => bare(raw, dialect),
    };
    respelled.ok_or_else(|| {
        let is_variable = raw.starts_with(['?', '$', '@', ':']);
        let advice = if is_variable { "; write values, not parameters or variables" } else { "" };
        format!("{} is not supported here{advice}", line(raw, 40))
    })
}

/// Unquoted text, if nothing in it could open a string, a comment or a variable.
fn bare(raw: &str, dialect: Dialect) -> Option<String> {
    let openers = match dialect {
        Dialect::Sqlite => "$@:#[{",
        Dialect::Postgres => "${",
        Dialect::Mysql => "#@{",
    };
    let opens = |c: char| {
        "'\"`\\;".contains(c) || openers.contains(c) || c.is_whitespace() || c.is_control()
    };
    // A dollar sign is an ordinary letter after the start of a name.
    let is_name = raw.starts_with(char::is_alphabetic);
    let is_safe = !raw.contains(|c| opens(c) && !(is_name && c == '$'))
        && !raw.contains("--")
        && !raw.contains("/*");
    (is_safe && !raw.is_empty()).then(|| raw.to_owned())
}

/// `prefix` and a quoted text whose inner quotes are all doubled, whether or not backslashes escape.
fn quoted(raw: &str, prefix: &str, quote: char, has_escapes: bool) -> Option<String> {
    let (start, body) = raw.split_at_checked(prefix.len())?;
    let mut chars = body.strip_prefix(quote)?.strip_suffix(quote)?.chars();
    let mut text = format!("{start}{quote}");
    while let Some(c) = chars.next() {
        match c {
            '\\' if has_escapes => match chars.next()? {
                escaped if escaped == quote => text.extend([quote, quote]),
                escaped => text.extend([c, escaped]),
            },
            c if c == quote => text.extend([c, chars.next().filter(|&next| next == quote)?]),
            c => text.push(c),
        }
    }
    text.push(quote);
    start.eq_ignore_ascii_case(prefix).then_some(text)
}

/// An `E` string means the same whatever `standard_conforming_strings` is.
fn postgres_string(value: &str) -> String {
    let prefix = if value.contains('\\') { "E" } else { "" };
    format!("{prefix}'{}'", value.replace('\\', "\\\\").replace('\'', "''"))
}
