//! What each family of models charges, relative to a public vocabulary.

use serde::Serialize;

use super::media::Pricing;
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
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub vocabulary: Encoding,
    /// The model's tokens per token of the vocabulary.
    pub ratio: f64,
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

impl Profile {
    pub fn of(id: &str) -> Self {
        let unknown = Self {
            vocabulary: Encoding::O200kBase,
            ratio: 1.0,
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
            Line::Claude(version) => Self {
                ratio: if version >= (4, 7) { 1.5 } else { 1.17 },
                doubt: 1.15,
                per_call: 40.0,
                per_result: 15.0,
                tools_preamble: 350.0,
                ..unknown
            },
            Line::Gemini(_) => Self { ratio: 1.12, doubt: 1.15, ..unknown },
            Line::Other => unknown,
        }
    }
}
