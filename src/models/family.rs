//! Whose rules a model follows.

use serde::{Deserialize, Serialize};

use super::line::Line;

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

    /// Whether it refuses a tool call that has neither its signature nor a stand-in for one.
    pub fn signs_calls(self) -> bool {
        matches!(self.line, Line::Gemini(version) if version >= (3, 0))
    }

    pub fn accepts_user_after_tool(self) -> bool {
        self.vendor != Vendor::Mistral
    }
}
