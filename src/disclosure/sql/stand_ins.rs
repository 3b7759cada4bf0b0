//! Valid SQL that the parser would refuse. It is shown a stand-in, and the database the original.
//!
//! A stand-in may only leave out or replace words that can neither call nor write anything.

use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, TokenWithSpan};

use crate::disclosure::Dialect;

/// What the statement says, and what the parser is shown. `_` is a name, and `…` a list of them.
type Phrase = (&'static str, &'static str);

const SQLITE_AND_POSTGRES: &[Phrase] = &[
    ("AS MATERIALIZED (", "AS ("),
    ("AS NOT MATERIALIZED (", "AS ("),
    ("EXCLUDE CURRENT ROW )", ")"),
    ("EXCLUDE NO OTHERS )", ")"),
    ("EXCLUDE GROUP )", ")"),
    ("EXCLUDE TIES )", ")"),
    ("NOT GLOB", "GLOB"),
    ("ISNULL", "NOTNULL"),
];

const POSTGRES: &[Phrase] = &[
    ("BETWEEN SYMMETRIC", "BETWEEN"),
    ("GROUP BY DISTINCT", "GROUP BY"),
    ("VARIADIC ARRAY", "ARRAY"),
    ("FROM ROWS FROM (", "FROM UNNEST ("),
    ("JOIN ROWS FROM (", "JOIN UNNEST ("),
    ("LATERAL ROWS FROM (", "UNNEST ("),
    (") SEARCH _ FIRST BY … SET _", ")"),
    (") CYCLE … SET _ USING _", ")"),
];

const MYSQL: &[Phrase] = &[
    ("SOUNDS LIKE", "LIKE"),
    ("CHARACTER SET _ )", ")"),
    (") CYCLE … RESTRICT", ")"),
    ("MOD", "DIV"),
    ("YEAR_MONTH", "MONTH"),
    ("DAY_HOUR", "HOUR"),
    ("DAY_MINUTE", "MINUTE"),
    ("DAY_SECOND", "SECOND"),
    ("HOUR_MINUTE", "MINUTE"),
    ("HOUR_SECOND", "SECOND"),
    ("MINUTE_SECOND", "SECOND"),
];

/// Keywords of other engines, which these three take for names.
const FOREIGN_KEYWORDS: &str = "ANTI ASOF CLUSTER CONNECT DISTRIBUTE GLOBAL OPEN OUTPUT PIVOT \
    PREWHERE QUALIFY SAMPLE SEMI SORT START TOP UNPIVOT";

pub fn substitute(mut tokens: Vec<TokenWithSpan>, dialect: Dialect) -> Vec<TokenWithSpan> {
    let phrases = match dialect {
        Dialect::Sqlite => SQLITE_AND_POSTGRES.to_vec(),
        Dialect::Postgres => [SQLITE_AND_POSTGRES, POSTGRES].concat(),
        Dialect::Mysql => MYSQL.to_vec(),
    };
    let mut at = 0;
    while at < tokens.len() {
        for (phrase, shown) in &phrases {
            let Some(end) = end_of(phrase, &tokens, at) else { continue };
            // Before a bracket, a last word could be a function's name, which the parser must see.
            let last = &tokens[end - 1].token;
            let is_hidden =
                matches!(last, Token::Word(_)) && !shown.split(' ').any(|w| is(last, w));
            if !(is_hidden && tokens.get(end).is_some_and(|next| next.token == Token::LParen)) {
                let span = tokens[at].span;
                tokens
                    .splice(at..end, shown.split(' ').map(|w| TokenWithSpan::new(token(w), span)));
            }
        }
        if let Token::Word(word) = &mut tokens[at].token
            && FOREIGN_KEYWORDS.split(' ').any(|foreign| word.value.eq_ignore_ascii_case(foreign))
        {
            word.keyword = Keyword::NoKeyword;
        }
        at += 1;
    }
    tokens
}

/// Where `phrase` ends, if it begins at `at`.
fn end_of(phrase: &str, tokens: &[TokenWithSpan], mut at: usize) -> Option<usize> {
    let token_at = |at: usize| tokens.get(at).map_or(&Token::EOF, |token| &token.token);
    let is_name = |at| matches!(token_at(at), Token::Word(_));
    for part in phrase.split(' ') {
        while part == "…" && is_name(at) && *token_at(at + 1) == Token::Comma {
            at += 2;
        }
        let matches =
            if matches!(part, "_" | "…") { is_name(at) } else { is(token_at(at), part) };
        at = matches.then_some(at + 1)?;
    }
    Some(at)
}

fn is(found: &Token, text: &str) -> bool {
    match found {
        Token::Word(word) => word.quote_style.is_none() && word.value.eq_ignore_ascii_case(text),
        Token::LParen => text == "(",
        Token::RParen => text == ")",
        _ => false,
    }
}

fn token(text: &str) -> Token {
    match text {
        "(" => Token::LParen,
        ")" => Token::RParen,
        keyword => Token::make_keyword(keyword),
    }
}
