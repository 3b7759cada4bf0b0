//! The tools that are sent although selection applies. Compaction never cuts a tool definition,
//! so they are kept within a share of the window here.

use super::directory::Entry;
use super::effect::{Event, Host, emit};
use super::{Kind, View};

/// More tools than this confuse a model, whatever its window.
pub const MAX_LOADED: usize = 100;

impl View {
    /// The tokens that the loaded tools, or the stubs of one kind, may take.
    pub(super) fn share(&self) -> u32 {
        self.window.get() / 4
    }

    /// How many tools may be loaded beside the meta-tools.
    fn most_loaded(&self) -> usize {
        let meta_tools =
            1 + Kind::META.into_iter().filter(|&kind| self.has_meta_tool(kind)).count();
        (self.slots.get() as usize).saturating_sub(meta_tools).max(1)
    }

    /// A provider refuses a tool choice that names a tool which is not in the request.
    pub(super) async fn load_forced(&self, host: &Host, names: &[String]) {
        let directory = self.catalog.directory();
        let entries =
            names.iter().filter_map(|name| directory.get(name)).filter(|entry| self.offers(entry));
        let entries: Vec<_> = entries.collect();
        if !entries.is_empty() && self.selects(&directory) {
            self.load(host, &entries, "request").await;
        }
    }

    /// Appends as many of `entries` as fit together, at least one, and returns how many that is.
    /// `by` is "request" when the agent itself chose them.
    pub(super) async fn load(&self, host: &Host, entries: &[&Entry], by: &'static str) -> usize {
        let (mut added, mut fitted, mut tokens) = (Vec::new(), Vec::new(), 0);
        for entry @ Entry { alias, .. } in entries {
            tokens += self.definition(entry).1;
            if (tokens > self.share() && !fitted.is_empty()) || fitted.len() == self.most_loaded() {
                break;
            }
            fitted.push(alias.clone());
            let state = &mut *self.state.borrow_mut();
            let is_new = !state.loaded.contains(alias);
            let was_unused = state.unused.contains(alias);
            state.unused.retain(|unused| unused != alias);
            if by != "request" && (is_new || was_unused) {
                state.unused.push(alias.clone());
            }
            if is_new {
                state.loaded.push(alias.clone());
                added.push(alias.clone());
            }
        }
        // Others go only when the list changes anyway, as that costs the provider's cache.
        if !added.is_empty() {
            self.unload(&fitted);
            emit(host, Event::ToolsLoaded { tools: added, by }).await;
        }
        fitted.len()
    }

    /// Returns tools that are not `wanted` to the list in `request_tools`, until the rest fit:
    /// guesses before those that were used, and the oldest first.
    pub(super) fn unload(&self, wanted: &[String]) {
        let (directory, state) = (self.catalog.directory(), &mut *self.state.borrow_mut());
        let price = |alias: &String| directory.get(alias).map_or(0, |e| self.definition(e).1);
        let guesses = self.settings.selection_threshold.max(self.settings.selection_max);
        let mut tokens: u32 = state.loaded.iter().map(price).sum();
        while state.unused.len() > guesses
            || state.loaded.len() > MAX_LOADED.max(guesses).min(self.most_loaded())
            || (tokens > self.share() && state.loaded.len() > 1)
        {
            let mut all = state.unused.iter().chain(&state.loaded);
            let Some(alias) = all.find(|alias| !wanted.contains(alias)).cloned() else { break };
            tokens = tokens.saturating_sub(price(&alias));
            for list in [&mut state.unused, &mut state.loaded] {
                list.retain(|other| *other != alias);
            }
        }
    }
}
