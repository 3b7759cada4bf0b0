//! The host's models, and the limits that apply to the one serving a request.

use serde::{Deserialize, Serialize};

use super::{Family, Vendor};
use crate::{Code, Error, Result};

/// Small enough that almost any current model has at least this much.
const ASSUMED_WINDOW: u32 = 32_000;

/// One entry of the `models` option.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Model {
    /// What the request's `model` field is set to.
    pub id: String,
    /// Who serves it, such as `openrouter` or `ollama`.
    pub provider: Option<String>,
    /// Its window, if the host knows it.
    pub context_window: Option<u32>,
    /// The most that it writes, if the host knows.
    pub max_output_tokens: Option<u32>,
    /// Whether the host can send it a request.
    #[serde(default)]
    pub call: bool,
}

/// Where a window figure came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum WindowSource {
    /// The `contextWindow` option.
    Host,
    /// Nothing is known of the model.
    Default,
}

/// The model that serves a request, with its own limits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Serving {
    /// The entry of `models` whose callbacks reach it.
    pub index: usize,
    /// Its id.
    pub id: String,
    /// Who made it.
    pub vendor: Vendor,
    /// Input and output together.
    pub context_window: u32,
    /// Where that figure came from.
    pub source: WindowSource,
    #[serde(skip)]
    pub(crate) max_input: Option<u32>,
    /// The most that it is thought to write.
    #[serde(skip)]
    pub(crate) max_output: Option<u32>,
    /// The same, where that is sure enough to overrule the caller's own limit.
    #[serde(skip)]
    pub(crate) output_cap: Option<u32>,
    #[serde(skip)]
    pub(crate) can_call: bool,
}

#[derive(Debug)]
pub(crate) struct Roster {
    models: Vec<Model>,
}

impl Roster {
    pub fn new(models: Vec<Model>) -> Result<Self> {
        for (index, model) in models.iter().enumerate() {
            let fault = match model {
                _ if model.id.trim().is_empty() => ("id", "must not be empty"),
                Model { context_window: Some(0), .. } => ("contextWindow", "must be above 0"),
                Model { max_output_tokens: Some(0), .. } => ("maxOutputTokens", "must be above 0"),
                _ => continue,
            };
            return Err(Error::at(
                Code::InvalidOption,
                &format!("options.models[{index}].{}", fault.0),
                fault.1,
            ));
        }
        if models.is_empty() {
            return Err(Error::at(
                Code::InvalidOption,
                "options.models",
                "needs at least one model",
            ));
        }
        Ok(Self { models })
    }

    /// The model that `id` names, or the first. One that is not listed is reached through the
    /// first entry's callbacks, but inherits none of its limits.
    pub fn serving(&self, id: Option<&str>) -> Serving {
        let listed = id.map_or(Some(0), |id| self.models.iter().position(|model| model.id == id));
        let unlisted =
            Model { id: id.unwrap_or("").into(), call: self.models[0].call, ..Model::default() };
        let model = listed.map_or(&unlisted, |index| &self.models[index]);
        Serving {
            index: listed.unwrap_or(0),
            id: model.id.clone(),
            vendor: Family::of(&model.id).vendor,
            context_window: model.context_window.unwrap_or(ASSUMED_WINDOW),
            source: if model.context_window.is_some() {
                WindowSource::Host
            } else {
                WindowSource::Default
            },
            max_input: None,
            max_output: model.max_output_tokens,
            output_cap: model.max_output_tokens,
            can_call: model.call,
        }
    }
}
