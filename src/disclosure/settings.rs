//! One agent's settings: its own first, then the environment's, then the defaults.

use serde::Deserialize;
use serde_json::Value;

use super::Kind;
use super::text::line;
use super::value::{arguments, plain};
use crate::{Code, Error, Result};

const DEFAULT_REPLY_TOKENS: u32 = 4000;
const MIN_REPLY_TOKENS: u32 = 300;

/// How one agent sees a catalog.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ViewOptions {
    /// The agent's own settings, such as `mcp_tool_mode`. Other members are ignored.
    pub agent: Value,
    /// The environment's, such as `MCP_TOOL_MODE`.
    pub env: Value,
    /// The only categories that the agent may use.
    pub categories: Option<Vec<String>>,
    /// The most tokens in a reply that lists or describes things.
    pub reply_tokens: Option<u32>,
    /// Whether the host answers `Effect::Approve`.
    pub can_approve: bool,
    /// Whether the host answers `Effect::Select`.
    pub can_select: bool,
    /// Whether the host answers `Effect::Rank`.
    pub can_rank: bool,
}

pub(super) struct Settings {
    /// The kinds that are sent whole and have no meta-tool.
    eager: Vec<Kind>,
    categories: Option<Vec<String>>,
    pub selection_threshold: usize,
    pub selection_max: usize,
    pub reply_tokens: u32,
    pub can_approve: bool,
    pub can_select: bool,
    pub can_rank: bool,
}

impl ViewOptions {
    /// The environment variables that are read. A host need pass no others.
    pub const VARIABLES: [&str; 6] = [
        "SKILL_TOOL_MODE",
        "CONNECTOR_TOOL_MODE",
        "DATABASE_TOOL_MODE",
        "MCP_TOOL_MODE",
        "REACT_TOOL_SELECTION_THRESHOLD",
        "REACT_TOOL_SELECTION_MAX",
    ];

    /// The field that sets `variable`, and its value without stray case or spaces.
    fn lookup(&self, variable: &str) -> Option<(String, String)> {
        let key = variable.to_ascii_lowercase();
        let config = arguments(&self.agent["model_config_json"]);
        let places = [
            (key.clone(), &self.agent[&key]),
            (format!("model_config_json.{key}"), &config[&key]),
            (format!("env.{variable}"), &self.env[variable]),
        ];
        let set = places.into_iter().filter(|(_, value)| !value.is_null());
        let mut values = set.map(|(field, value)| (field, line(&plain(value), 60).to_lowercase()));
        values.find(|(_, value)| !value.is_empty())
    }

    fn is_eager(&self, variable: &str, eager: &str) -> Result<bool> {
        match self.lookup(variable) {
            Some((_, mode)) if mode == eager => Ok(true),
            Some((field, mode)) if mode != "progressive" => {
                let problem = format!("must be \"progressive\" or \"{eager}\", not \"{mode}\"");
                Err(Error::at(Code::InvalidOption, &field, problem))
            }
            _ => Ok(false),
        }
    }

    fn number(&self, variable: &str, default: usize) -> Result<usize> {
        let Some((field, text)) = self.lookup(variable) else { return Ok(default) };
        let number = text.parse::<u64>().map_err(|_| {
            let problem = format!("must be a whole number, 0 or more, not \"{text}\"");
            Error::at(Code::InvalidOption, &field, problem)
        })?;
        Ok(number.try_into().unwrap_or(usize::MAX))
    }
}

impl Settings {
    pub fn new(options: ViewOptions) -> Result<Self> {
        let [skill, connector, database, mcp, threshold, max] = ViewOptions::VARIABLES;
        if !matches!(arguments(&options.agent["model_config_json"]), Value::Object(_) | Value::Null)
        {
            let problem = "must be an object, or its JSON text";
            return Err(Error::at(Code::InvalidOption, "model_config_json", problem));
        }
        let mut eager = Vec::new();
        for (kind, variable, mode) in [
            (Kind::Skill, skill, "inline"),
            (Kind::Connector, connector, "legacy"),
            (Kind::Database, database, "legacy"),
            (Kind::Mcp, mcp, "legacy"),
        ] {
            eager.extend(options.is_eager(variable, mode)?.then_some(kind));
        }
        let reply_tokens = options.reply_tokens.unwrap_or(DEFAULT_REPLY_TOKENS);
        if reply_tokens < MIN_REPLY_TOKENS {
            let problem = format!("must be at least {MIN_REPLY_TOKENS}");
            return Err(Error::at(Code::InvalidOption, "replyTokens", problem));
        }
        Ok(Self {
            eager,
            selection_threshold: options.number(threshold, 12)?,
            selection_max: options.number(max, 6)?,
            reply_tokens,
            can_approve: options.can_approve,
            can_select: options.can_select,
            can_rank: options.can_rank,
            categories: options.categories,
        })
    }

    pub fn is_eager(&self, kind: Kind) -> bool {
        kind == Kind::Tool || self.eager.contains(&kind)
    }

    pub fn allows(&self, category: &str) -> bool {
        self.categories.as_ref().is_none_or(|allowed| allowed.iter().any(|name| name == category))
    }
}
