//! The host's models, and the limits that apply to the one serving a request.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::learned::Learned;
use super::table::{self, Listed};
use super::{Family, Vendor};
use crate::tokens::Profile;
use crate::{Code, Error, Result};

/// Small enough that almost any current model has at least this much.
const ASSUMED_WINDOW: u32 = 32_000;

/// One entry of the `models` option.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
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
    pub call: bool,
    /// Whether the host can ask its server for its window.
    pub discover: bool,
}

/// Where a window figure came from, most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum WindowSource {
    /// The model refused or cut a longer request.
    Learned,
    /// The `contextWindow` option.
    Host,
    /// The `discover` callback.
    Discovered,
    /// The bundled table lists the model.
    Table,
    /// The bundled table lists a relative of it.
    Family,
    /// Nothing is known of the model.
    Default,
}

/// A model, and the entry of `models` whose callbacks reach it. An id that is not listed goes
/// through the first entry, but inherits none of its limits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub index: usize,
    pub id: String,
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
    pub(crate) family: Family,
    #[serde(skip)]
    pub(crate) profile: Profile,
    #[serde(skip)]
    pub(crate) provider: Option<String>,
    #[serde(skip)]
    pub(crate) max_input: Option<u32>,
    /// The most that it is thought to write.
    #[serde(skip)]
    pub(crate) max_output: Option<u32>,
    /// The same, where that is sure enough to overrule the caller's own limit.
    #[serde(skip)]
    pub(crate) output_cap: Option<u32>,
    /// A request without an output limit could be given one above `output_cap`.
    #[serde(skip)]
    pub(crate) needs_output_limit: bool,
    #[serde(skip)]
    pub(crate) can_call: bool,
    #[serde(skip)]
    pub(crate) awaits_discovery: bool,
}

impl Serving {
    pub(crate) fn choice(&self) -> Choice {
        Choice { index: self.index, id: self.id.clone() }
    }

    pub(crate) fn is_local(&self) -> bool {
        table::is_local(&self.id, self.provider.as_deref())
    }
}

#[derive(Debug)]
pub(crate) struct Roster {
    models: Vec<Model>,
    /// Nearly every turn is for the same model as the one before.
    last_recognised: RefCell<Option<(Choice, Recognised)>>,
}

/// What a model's id tells of it.
#[derive(Clone, Copy, Debug)]
struct Recognised {
    listed: Option<Listed>,
    family: Family,
    profile: Profile,
}

impl Roster {
    pub fn new(models: Vec<Model>) -> Result<Self> {
        for (index, model) in models.iter().enumerate() {
            let (field, problem) = match model {
                _ if model.id.trim().is_empty() => ("id", "must be the model's name"),
                Model { context_window: Some(0), .. } => ("contextWindow", "must be above 0"),
                Model { max_output_tokens: Some(0), .. } => ("maxOutputTokens", "must be above 0"),
                _ => continue,
            };
            return Err(Error::at(
                Code::InvalidOption,
                &format!("options.models[{index}].{field}"),
                problem,
            ));
        }
        if models.is_empty() {
            return Err(Error::at(
                Code::InvalidOption,
                "options.models",
                "needs at least one model",
            ));
        }
        Ok(Self { models, last_recognised: RefCell::default() })
    }

    /// The model that `id` names, or the first.
    pub fn choose(&self, id: Option<&str>) -> Choice {
        let id = id.unwrap_or(&self.models[0].id);
        Choice {
            index: self.models.iter().position(|model| model.id == id).unwrap_or(0),
            id: id.into(),
        }
    }

    /// The models that can be called: the one that `id` names, those after it, then those before.
    pub fn chain(&self, id: Option<&str>) -> Vec<Choice> {
        let first = self.choose(id);
        let listed = (first.index..self.models.len()).chain(0..first.index);
        let rest = listed
            .map(|index| Choice { index, id: self.models[index].id.clone() })
            .filter(|other| *other != first);
        let chain: Vec<Choice> = [first.clone()].into_iter().chain(rest).collect();
        chain.into_iter().filter(|choice| self.models[choice.index].call).collect()
    }

    fn recognise(&self, choice: &Choice) -> Recognised {
        let (id, provider) = (&choice.id, self.models[choice.index].provider.as_deref());
        let read = || Recognised {
            listed: table::lookup(id, provider),
            family: Family::of(id),
            profile: Profile::of(id),
        };
        let mut last = self.last_recognised.borrow_mut();
        last.take_if(|(other, _)| other != choice);
        last.get_or_insert_with(|| (choice.clone(), read())).1
    }

    pub fn serving(&self, choice: &Choice, learned: &Learned) -> Serving {
        let entry = &self.models[choice.index];
        let provider = entry.provider.as_deref();
        let (host_window, host_output) = if entry.id == choice.id {
            (entry.context_window, entry.max_output_tokens)
        } else {
            (None, None)
        };
        let facts = learned.about(&choice.id, provider);
        let Recognised { listed, family, profile } = self.recognise(choice);
        let table_source =
            |by_family| if by_family { WindowSource::Family } else { WindowSource::Table };

        let advertised = (host_window.map(|window| (window, WindowSource::Host)))
            .or(facts.discovered_window.map(|window| (window, WindowSource::Discovered)))
            .or(listed.as_ref().map(|listed| (listed.context, table_source(listed.by_family))))
            .unwrap_or((ASSUMED_WINDOW, WindowSource::Default));
        let smaller = facts.window.filter(|&window| window < advertised.0);
        let (context_window, source) =
            smaller.map_or(advertised, |window| (window, WindowSource::Learned));
        let output_cap =
            [facts.output, host_output.or(facts.discovered_output)].into_iter().flatten().min();
        Serving {
            index: choice.index,
            id: choice.id.clone(),
            vendor: family.vendor,
            context_window,
            source,
            family,
            profile,
            provider: entry.provider.clone(),
            // The table's input limit belongs with the table's window.
            max_input: listed
                .as_ref()
                .filter(|listed| listed.context >= advertised.0)
                .and_then(|listed| listed.input),
            max_output: output_cap.or(listed.and_then(|listed| listed.output)),
            output_cap,
            needs_output_limit: facts.output.is_some()
                || (output_cap.is_some() && family.vendor.fills_in_output_limit()),
            can_call: entry.call,
            awaits_discovery: entry.discover
                && host_window.is_none()
                && facts.discovered_window.is_none(),
        }
    }
}
