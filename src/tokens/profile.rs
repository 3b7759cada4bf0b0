//! What each family of models charges, relative to a public vocabulary.
//!
//! Claude's and Gemini's tokenizers are not public. Their figures are a least-absolute-error fit to
//! the usage reported in recorded sessions, unless a comment gives another source.

use serde::Serialize;

use super::media::Pricing;
use crate::ledger::Extent;
use crate::models::line::Line;

/// The public vocabulary that stands in for a model's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs)]
pub enum Encoding {
    O200kBase,
    Cl100kBase,
}

/// The starting point for one model, before any report has calibrated it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Profile {
    pub vocabulary: Encoding,
    /// The model's tokens per token of the vocabulary, on typical text.
    pub ratio: f64,
    tokenizer: Tokenizer,
    /// How far above an exact, scaled count the provider's own may lie.
    pub doubt: f64,
    pub per_request: f64,
    pub per_message: f64,
    pub per_call: f64,
    pub per_result: f64,
    pub per_tool: f64,
    /// Charged once when a request has tools.
    pub tools_preamble: f64,
    /// Tools are charged by OpenAI's formula, rather than as their JSON.
    pub compact_tools: bool,
    pub pricing: Pricing,
}

/// How a model's tokens differ from its vocabulary's.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tokenizer {
    Same,
    /// Splits symbols, capitals and long words further. `scale` is 1 before version 4.7.
    Claude {
        scale: f64,
    },
    /// Gives each digit a token.
    Gemini,
}

impl Profile {
    pub fn of(id: &str) -> Self {
        let unknown = Self {
            vocabulary: Encoding::O200kBase,
            ratio: 1.0,
            tokenizer: Tokenizer::Same,
            doubt: 1.25,
            per_request: 3.0,
            per_message: 4.0,
            per_call: 12.0,
            per_result: 8.0,
            per_tool: 10.0,
            tools_preamble: 12.0,
            compact_tools: false,
            pricing: Pricing::for_model(id),
        };
        match Line::named(id) {
            Line::Gpt(version, _) if version <= (4, 0) => Self {
                vocabulary: Encoding::Cl100kBase,
                doubt: 1.03,
                compact_tools: true,
                ..unknown
            },
            Line::Gpt(..) | Line::Gpt4o(_) | Line::Reasoner(_) => {
                Self { doubt: 1.03, per_tool: 7.0, compact_tools: true, ..unknown }
            }
            Line::Claude(version) => {
                // Both as Anthropic publishes them.
                let scale = if version >= (4, 7) { 1.3 } else { 1.0 };
                let tools_preamble = match version {
                    (..4, _) | (4, ..7) => 496.0,
                    (4, 7) => 675.0,
                    _ => 354.0,
                };
                Self {
                    ratio: 1.17 * scale,
                    tokenizer: Tokenizer::Claude { scale },
                    doubt: 1.15,
                    per_call: 40.0 * scale,
                    per_result: 22.0 * scale,
                    per_tool: 0.0,
                    tools_preamble,
                    ..unknown
                }
            }
            Line::Gemini(_) => {
                Self { ratio: 1.2, tokenizer: Tokenizer::Gemini, doubt: 1.15, ..unknown }
            }
            Line::Other => unknown,
        }
    }

    /// The model's tokens for a text that has `tokens` in the vocabulary.
    pub fn convert(&self, tokens: u32, text: Extent, is_arguments: bool) -> f64 {
        let at = |rate: f64, count: u32| rate * f64::from(count);
        let texture = text.texture;
        match self.tokenizer {
            Tokenizer::Same => tokens.into(),
            Tokenizer::Gemini => at(1.125, tokens) + at(0.735, texture.digits),
            Tokenizer::Claude { scale } => {
                // Claude sees a call's strings without their JSON escapes.
                let escapes = if is_arguments { texture.backslashes } else { 0 };
                let fitted = at(0.815, tokens)
                    + at(0.031, text.length)
                    + at(0.406, texture.symbols)
                    + at(0.444, texture.capitals)
                    - at(0.74, escapes);
                // Assumed, on the high side: the sessions hold too little of other scripts to fit.
                let other_scripts = at(0.15, texture.wide_bytes);
                scale * (fitted + other_scripts).max(tokens.into())
            }
        }
    }
}
