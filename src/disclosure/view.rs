//! One conversation's sight of a catalog.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::directory::Entry;
use super::effect::{Effect, Event, Host, Task, emit};
use super::resource::{Backend, Kind, Resource};
use super::settings::{Settings, ViewOptions};
use super::text::line;
use super::{Catalog, Outcome, Surface};
use crate::Result;
use crate::ledger::Fingerprint;

/// How long a request waits to hear whether a dead server is back.
const RELIST_WAIT_MS: u32 = 1000;

/// A catalog as one agent sees it: its modes, its categories and the tools that it has loaded.
pub struct View {
    pub(super) catalog: Rc<Catalog>,
    pub(super) settings: Settings,
    pub(super) state: RefCell<ViewState>,
    /// The budget of a reply, which a small window lowers.
    pub(super) reply_tokens: Cell<u32>,
    /// The window of the model that the last request was for.
    pub(super) window: Cell<u32>,
    /// How many more tools that request could take.
    pub(super) slots: Cell<u32>,
    /// The user's request at the last `prepare`.
    task: Cell<Option<Fingerprint>>,
    /// The problems already published, so that each is published once.
    reported: RefCell<Vec<Event>>,
    shown: RefCell<Option<Shown>>,
    /// The state at the last checkpoint.
    earlier: Cell<Option<ViewState>>,
}

/// The request that a surface is for.
pub struct Occasion {
    /// The newest user message.
    pub request: String,
    /// The window of its model.
    pub window: u32,
    /// How many more tools the provider would accept in it.
    pub slots: u32,
    /// The tools that its tool choice names.
    pub forced: Vec<String>,
}

/// What a view remembers, as plain data.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct ViewState {
    /// A fingerprint of the request for which tools were last selected.
    pub(super) task: String,
    /// The tools that are sent although selection applies, in the order in which they came.
    pub(super) loaded: Vec<String>,
    /// Those of them that were only ever a guess: selected, but neither requested nor called.
    pub(super) unused: Vec<String>,
    /// The stubs of servers and databases as first shown, by `category/name`. They hold live
    /// counts, and changing one would cost the provider's whole cache.
    pub(super) stubs: serde_json::Map<String, Value>,
}

/// The last surface, with what it was made from.
struct Shown {
    surface: Rc<Surface>,
    directory: Rc<super::directory::Directory>,
    loaded: Vec<String>,
}

impl View {
    /// Opens a view, or resumes the one that `state` came from.
    pub fn new(catalog: Rc<Catalog>, options: ViewOptions, state: ViewState) -> Result<Rc<Self>> {
        let settings = Settings::new(options)?;
        Ok(Rc::new(Self {
            catalog,
            reply_tokens: Cell::new(settings.reply_tokens),
            settings,
            state: RefCell::new(state),
            window: Cell::new(u32::MAX),
            slots: Cell::new(u32::MAX),
            task: Cell::default(),
            reported: RefCell::default(),
            shown: RefCell::default(),
            earlier: Cell::default(),
        }))
    }

    /// What to add to the next request. The result is the same `Rc` for as long as nothing has changed.
    pub fn prepare(self: &Rc<Self>, occasion: Occasion) -> Task<Rc<Surface>> {
        let (view, Occasion { request, window, slots, forced }) = (self.clone(), occasion);
        Task::new(move |host| async move {
            if (view.window.replace(window), view.slots.replace(slots)) != (window, slots) {
                view.unload(&[]);
                view.shown.take();
            }
            let task = Some(Fingerprint::of(&request));
            let is_new_task = view.task.replace(task) != task;
            for resource in view.catalog.resources.iter().filter(|r| view.sees(r.kind())) {
                if resource.is_stale() {
                    view.catalog.list(&host, resource).await;
                } else if is_new_task && view.outage(resource).is_some() {
                    let server = resource.name.clone();
                    let _ = host.ask(Effect::Relist { server, timeout_ms: RELIST_WAIT_MS }).await;
                }
                view.report(&host, resource).await;
            }
            view.select(&host, &request).await;
            view.load_forced(&host, &forced).await;
            view.surface()
        })
    }

    /// Marks the state to which `undo` returns.
    pub fn checkpoint(&self) {
        self.earlier.set(Some(self.state()));
    }

    /// Takes back what `prepare` did for a request that then failed, unless a tool has run since.
    pub fn undo(&self) {
        if let Some(earlier) = self.earlier.take() {
            self.state.replace(earlier);
            self.shown.take();
            // The tools that came back must be fitted again.
            self.window.set(u32::MAX);
        }
    }

    /// Whether `name` is a tool that this agent may call.
    pub fn handles(&self, name: &str) -> bool {
        self.meta_tool(name).is_some()
            || self.catalog.directory().get(name).is_some_and(|entry| self.offers(entry))
    }

    /// Every name that [`View::handles`] accepts.
    pub fn tool_names(&self) -> Vec<String> {
        let directory = self.catalog.directory();
        let meta = [Kind::Tool].into_iter().chain(Kind::META).map(|kind| kind.words().meta_tool);
        let names = meta.chain(directory.entries.iter().map(|entry| entry.alias.as_str()));
        names.filter(|name| self.handles(name)).map(Into::into).collect()
    }

    /// Answers a call. A mistake by the model is an outcome like any other.
    pub fn call(self: &Rc<Self>, name: String, input: &Value) -> Task<Outcome> {
        self.earlier.take();
        let (view, input) = (self.clone(), super::value::arguments(input));
        Task::new(|host| async move {
            let mut outcome =
                view.dispatch(&host, &name, &input).await.unwrap_or_else(Outcome::error);
            if let Some(retain) = &mut outcome.retain {
                retain.reload =
                    format!("To load it again, call {name} with {}", line(&input.to_string(), 800));
            }
            outcome
        })
    }

    /// Keeps replies below `tokens`, where that is less than the agent's own budget.
    pub fn limit_replies(&self, tokens: u32) {
        self.reply_tokens.set(tokens.min(self.settings.reply_tokens));
    }

    /// What `new` needs to resume this view.
    pub fn state(&self) -> ViewState {
        self.state.borrow().clone()
    }

    fn surface(&self) -> Rc<Surface> {
        let (directory, loaded) = (self.catalog.directory(), self.state.borrow().loaded.clone());
        let mut shown = self.shown.borrow_mut();
        shown.take_if(|shown| !Rc::ptr_eq(&shown.directory, &directory) || shown.loaded != loaded);
        let render = || Shown { surface: Rc::new(self.assemble(&directory)), directory, loaded };
        shown.get_or_insert_with(render).surface.clone()
    }

    /// Whether the category filter lets resources of this kind through.
    pub(super) fn sees(&self, kind: Kind) -> bool {
        self.settings.allows(kind.words().category)
    }

    /// Whether the entry is a tool of its own for this agent, loaded or not.
    pub(super) fn offers(&self, entry: &Entry) -> bool {
        self.settings.is_eager(entry.resource.kind()) && self.settings.allows(entry.category())
    }

    pub(super) fn has_meta_tool(&self, kind: Kind) -> bool {
        // An inlined skill's further files are still read on request.
        let has_files =
            |r: &Resource| matches!(&r.backend, Backend::Skill(s) if !s.files.is_empty());
        let needs_one = |r: &Rc<Resource>| !self.settings.is_eager(kind) || has_files(r);
        self.sees(kind) && self.catalog.of_kind(kind).any(needs_one)
    }

    /// The names of this agent's meta-tools, other than `request_tools`.
    pub(super) fn meta_tools(&self) -> Vec<&str> {
        let kinds = Kind::META.into_iter().filter(|&kind| self.has_meta_tool(kind));
        kinds.map(|kind| kind.words().meta_tool).collect()
    }

    /// The kind whose meta-tool is `name`, if this agent has it.
    pub(super) fn meta_tool(&self, name: &str) -> Option<Kind> {
        if name == Kind::Tool.words().meta_tool {
            return self.selects(&self.catalog.directory()).then_some(Kind::Tool);
        }
        let kind = Kind::META.into_iter().find(|kind| kind.words().meta_tool == name)?;
        self.has_meta_tool(kind).then_some(kind)
    }

    /// Why a server has no tools in legacy mode, where no call of the model's would try it again.
    /// Tools that are still listed, like a database's, report an outage when they are called.
    pub(super) fn outage(&self, resource: &Resource) -> Option<String> {
        let contents = resource.contents();
        let is_missing = self.settings.is_eager(Kind::Mcp) && contents.tools.is_empty();
        contents.problem.clone().filter(|_| is_missing)
    }

    /// Publishes what is wrong with a resource, unless that has been done.
    pub(super) async fn report(&self, host: &Host, resource: &Resource) {
        for event in resource.troubles() {
            if !self.reported.borrow().contains(&event) {
                self.reported.borrow_mut().push(event.clone());
                emit(host, event).await;
            }
        }
    }
}
