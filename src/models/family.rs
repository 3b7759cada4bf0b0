//! Whose rules a model follows.

use serde::{Deserialize, Serialize};

use super::line::Line;
use crate::ledger::Fingerprint;

/// Who made a model, and so whose tokenizer and signatures it uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs)]
pub enum Vendor {
    Anthropic,
    OpenAi,
    Google,
    Mistral,
    DeepSeek,
    #[default]
    Other,
}

impl Vendor {
    /// Whether its API demands an output limit, so that clients fill in the most that a model can write.
    pub(crate) fn fills_in_output_limit(self) -> bool {
        self == Self::Anthropic
    }
}

/// What a model demands of each tool call in its history.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum CallRule {
    /// Its own signature, or a stand-in for one.
    Signed,
    /// An id as [`short_call_id`] gives it.
    ShortId,
}

/// `id` as nine letters and digits.
pub fn short_call_id(id: &str) -> String {
    let is_short = id.len() == 9 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_short { id.into() } else { format!("{:09x}", Fingerprint::of(id).0 >> 28) }
}

/// A model's maker, and for the makers whose generations differ, its line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Family {
    pub vendor: Vendor,
    pub line: Line,
}

impl Family {
    pub fn of(id: &str) -> Self {
        let (line, id) = (Line::named(id), id.to_ascii_lowercase());
        let vendor = match line {
            Line::Claude(_) => Vendor::Anthropic,
            Line::Gemini(_) => Vendor::Google,
            Line::Gpt(..) | Line::Gpt4o(_) | Line::Reasoner(_) => Vendor::OpenAi,
            Line::Other if id.contains("stral") || id.contains("mixtral") => Vendor::Mistral,
            Line::Other if id.contains("deepseek") => Vendor::DeepSeek,
            Line::Other => Vendor::Other,
        };
        Self { vendor, line }
    }

    /// Who vouches for the reasoning of the model `id`. Saved states hold these names.
    pub fn signer(self, id: &str) -> &str {
        match self.vendor {
            Vendor::Anthropic => "anthropic",
            Vendor::OpenAi => "openai",
            Vendor::Google => "google",
            Vendor::Mistral => "mistral",
            Vendor::DeepSeek => "deepseek",
            Vendor::Other => id,
        }
    }

    /// Whether a reasoning signature covers everything before it, so that any rewrite voids it.
    pub fn binds_reasoning(self) -> bool {
        matches!(self.line, Line::Claude(version) if version >= (5, 1))
    }

    /// What it demands of tool calls, which another model's may lack.
    pub fn call_rule(self) -> Option<CallRule> {
        match (self.line, self.vendor) {
            (Line::Gemini(version), _) if version >= (3, 0) => Some(CallRule::Signed),
            (_, Vendor::Mistral) => Some(CallRule::ShortId),
            _ => None,
        }
    }

    pub fn accepts_user_after_tool(self) -> bool {
        self.vendor != Vendor::Mistral
    }
}
