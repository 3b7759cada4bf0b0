//! The tools that are sent although selection applies. Compaction never cuts a tool definition,
//! so they are kept within a share of the window here.

use serde_json::Value;

use super::View;
use super::directory::Entry;
use super::effect::{Event, Host, Picker, emit};
use super::outcome::{Answer, Outcome};
use super::pages::Page;
use super::ranking::{NO_HITS, SEARCH_HITS};
use super::text::{item, labels};
use super::value::{arguments, one_or_many};

/// More tools than this confuse a model, whatever its window.
const MAX_LOADED: usize = 100;

impl View {
    /// The tokens that the loaded tools, or the stubs of one kind, may take.
    pub(super) fn share(&self) -> u32 {
        self.window.get() / 4
    }

    /// How many tools may be loaded beside the meta-tools.
    fn most_loaded(&self) -> usize {
        let meta_tools = self.meta_tools().len() + 1;
        (self.slots.get() as usize).saturating_sub(meta_tools).max(1)
    }

    /// `request_tools`: loads the tools that the model names, or helps it to find their names.
    pub(super) async fn request_tools(&self, host: &Host, input: &Value) -> Answer {
        let asked = arguments(&input["tool_names"]);
        let wanted: Vec<_> = one_or_many(&asked).iter().filter_map(Value::as_str).collect();
        if wanted.is_empty() {
            let query = input["query"].as_str().ok_or("Give `tool_names`, an array of names.")?;
            return self.suggest_tools(host, query).await;
        }
        let (directory, offered) = (self.catalog.directory(), |entry: &Entry| self.offers(entry));
        if wanted.len() > MAX_LOADED {
            return Err(format!("Load at most {MAX_LOADED} tools."));
        }
        let (mut found, mut lines) = (Vec::new(), Vec::new());
        for name in wanted {
            match directory.resolve(name, &offered) {
                Some(entry) => found.push(entry),
                None if lines.len() < 5 => lines.push(self.unknown_tool(name)),
                None => {}
            }
        }
        let fitted = self.load(host, &found, Picker::Request).await;
        let names = |entries: &[&Entry]| labels(entries.iter().map(|entry| entry.alias.as_str()));
        if fitted < found.len() {
            let rest = names(&found[fitted..]);
            lines.push(format!("No room for these as well, so load them later: {rest}."));
        }
        let is_error = !lines.is_empty();
        if fitted > 0 {
            lines.insert(0, format!("Loaded, and ready to call: {}.", names(&found[..fitted])));
        }
        Ok(Outcome { is_error, ..Outcome::text(lines.join("\n")) })
    }

    async fn suggest_tools(&self, host: &Host, query: &str) -> Answer {
        let (directory, offered) = (self.catalog.directory(), |entry: &Entry| self.offers(entry));
        let hits = self.rank(host, &directory, query, SEARCH_HITS, &offered).await?;
        if hits.is_empty() {
            return Ok(Outcome::text(NO_HITS));
        }
        let mut lines = vec!["Load any of these with `tool_names`:".to_owned()];
        lines.extend(hits.iter().map(|hit| item(&hit.alias, &hit.tool.description, 160)));
        Page::first(self.reply_tokens.get()).of(&lines).map(Outcome::text)
    }

    /// A provider refuses a tool choice that names a tool which is not in the request.
    pub(super) async fn load_forced(&self, host: &Host, names: &[String]) {
        let directory = self.catalog.directory();
        let entries =
            names.iter().filter_map(|name| directory.get(name)).filter(|entry| self.offers(entry));
        let entries: Vec<_> = entries.collect();
        if !entries.is_empty() && self.selects(&directory) {
            self.load(host, &entries, Picker::Request).await;
        }
    }

    /// Appends as many of `entries` as fit together, at least one, and returns how many that is.
    pub(super) async fn load(&self, host: &Host, entries: &[&Entry], by: Picker) -> usize {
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
            if by != Picker::Request && (is_new || was_unused) {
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
