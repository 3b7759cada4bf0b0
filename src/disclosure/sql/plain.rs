//! Keywords that the parser does not know, and that can neither call nor write anything. The
//! parser is shown the statement without them; the database gets it whole.

use sqlparser::tokenizer::{Token, TokenWithSpan};

use crate::disclosure::Dialect;

/// What the statement says, and what the parser is shown.
const PHRASES: [(&str, &str); 9] = [
    ("AS MATERIALIZED (", "AS ("),
    ("AS NOT MATERIALIZED (", "AS ("),
    ("EXCLUDE CURRENT ROW )", ")"),
    ("EXCLUDE NO OTHERS )", ")"),
    ("EXCLUDE GROUP )", ")"),
    ("EXCLUDE TIES )", ")"),
    ("BETWEEN SYMMETRIC", "BETWEEN"),
    ("NOT GLOB", "GLOB"),
    ("ISNULL", "NOTNULL"),
];

pub fn simplify(mut tokens: Vec<TokenWithSpan>, dialect: Dialect) -> Vec<TokenWithSpan> {
    let is = |token: &TokenWithSpan, word: &str| token.token.to_string().eq_ignore_ascii_case(word);
    let mut at = 0;
    // MySQL has none of these, and its `ISNULL` is a function.
    while at < tokens.len() && dialect != Dialect::Mysql {
        for (phrase, shown) in PHRASES {
            let words = || phrase.split(' ').enumerate();
            let has = |(n, word)| tokens.get(at + n).is_some_and(|token| is(token, word));
            // Before a bracket, a last word could be a function's name.
            let is_call = || phrase.ends_with(char::is_alphabetic) && has((words().count(), "("));
            if words().all(has) && !is_call() {
                let span = tokens[at].span;
                let shown = shown.split(' ').map(|word| TokenWithSpan::new(token(word), span));
                tokens.splice(at..at + words().count(), shown);
            }
        }
        at += 1;
    }
    tokens
}

fn token(word: &str) -> Token {
    match word {
        "(" => Token::LParen,
        ")" => Token::RParen,
        keyword => Token::make_keyword(keyword),
    }
}
