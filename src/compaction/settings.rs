//! The `compaction` option.

use serde::{Deserialize, Serialize};

use crate::{Code, Error, Result};

/// One way of making a request smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum Tier {
    /// A model summarises the old messages.
    Summary,
    /// Old tool results and large call arguments become stubs.
    Stubs,
    /// Old images and documents become placeholders.
    Images,
    /// An on-device summariser shortens long old messages.
    Local,
    /// The old messages become a digest, built without a model.
    Prune,
}

/// When to compact, how far, and how.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// The share of the window at which to compact.
    pub fraction: f64,
    /// Larger windows are treated as this large.
    pub cap: u32,
    /// The share of the threshold to compact down to.
    pub target: f64,
    /// The order of the tiers.
    pub tiers: Vec<Tier>,
    /// Tools whose results are never stubbed, and are quoted in the digest.
    pub protected_tools: Vec<String>,
}

/// These need no callback, and run even when `tiers` leaves them out.
const SAFETY_NET: [Tier; 3] = [Tier::Stubs, Tier::Images, Tier::Prune];

impl Default for Settings {
    fn default() -> Self {
        Self {
            fraction: 0.5,
            cap: 256_000,
            target: 0.5,
            tiers: vec![Tier::Summary, Tier::Stubs, Tier::Images, Tier::Local, Tier::Prune],
            protected_tools: Vec::new(),
        }
    }
}

impl Settings {
    pub(crate) fn validate(&self) -> Result<()> {
        let fault = if !(self.fraction > 0.0 && self.fraction <= 1.0) {
            ("fraction", "must be above 0 and at most 1")
        } else if !(self.target > 0.0 && self.target < 1.0) {
            ("target", "must be a share of the threshold, between 0 and 1")
        } else if self.cap == 0 {
            ("cap", "must be above 0")
        } else {
            return Ok(());
        };
        Err(Error::at(Code::InvalidOption, &format!("options.compaction.{}", fault.0), fault.1))
    }

    pub(super) fn order(&self) -> Vec<Tier> {
        let mut order = Vec::new();
        for tier in self.tiers.iter().chain(&SAFETY_NET) {
            if !order.contains(tier) {
                order.push(*tier);
            }
        }
        order
    }

    /// A tool that puts a question to the user is always protected: its result is the user's word.
    pub(super) fn protects(&self, tool: Option<&str>) -> bool {
        const QUESTIONS: [&str; 6] =
            ["askuser", "askhuman", "askfollowup", "askquestion", "userinput", "humaninput"];
        let Some(tool) = tool else { return false };
        let letters: String = tool.chars().filter(char::is_ascii_alphabetic).collect();
        let letters = letters.to_ascii_lowercase();
        let asks =
            |name: &&str| letters.strip_prefix("request").unwrap_or(&letters).starts_with(name);
        self.protected_tools.iter().any(|name| name == tool) || QUESTIONS.iter().any(asks)
    }
}
