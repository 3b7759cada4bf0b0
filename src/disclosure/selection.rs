//! Which of many tools a request carries, and `request_tools`, which loads the others.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::directory::{Directory, Entry, ends, first_distinct};
use super::effect::{Effect, Event, Failure, Host, emit};
use super::loading::MAX_LOADED;
use super::outcome::{Answer, Outcome};
use super::pages::Page;
use super::text::{item, labels};
use super::value::{arguments, elements, string};
use super::{Brief, Kind, View, names};
use crate::json::quote;

/// The most tools that the selecting model is shown. Local search narrows down any more.
const MAX_CANDIDATES: usize = 200;
const CALLBACK_TIMEOUT_MS: u32 = 20_000;
pub const SEARCH_HITS: usize = 8;

impl View {
    /// Whether there are so many tools that only some are sent.
    pub(super) fn selects(&self, directory: &Directory) -> bool {
        let meta_tools = Kind::META.into_iter().filter(|&kind| self.has_meta_tool(kind)).count();
        let most = self.settings.selection_threshold.saturating_sub(meta_tools);
        let mut offered = directory.entries.iter().filter(|entry| self.offers(entry));
        offered.nth(most).is_some()
    }

    /// Picks tools for `request`, unless that has been done.
    pub(super) async fn select(&self, host: &Host, request: &str) {
        let directory = self.catalog.directory();
        let task = format!("{:016x}", xxh3_64(request.as_bytes()));
        if self.state.borrow().task == task || !self.selects(&directory) {
            return;
        }
        let picked = match self.ask_model(host, &directory, request).await {
            Ok(Some(picked)) => Ok((picked, "model")),
            Ok(None) => {
                let (max, offered) = (self.settings.selection_max, |e: &Entry| self.offers(e));
                self.rank(host, &directory, request, max, &offered).await.map(|p| (p, "search"))
            }
            Err(aborted) => Err(aborted),
        };
        let Ok((picked, by)) = picked else { return };
        self.state.borrow_mut().task = task;
        self.load(host, &picked, by).await;
    }

    /// The model's picks, or nothing if there is no model or it failed. Fails only when aborted.
    async fn ask_model<'d>(
        &self,
        host: &Host,
        directory: &'d Directory,
        request: &str,
    ) -> Result<Option<Vec<&'d Entry>>, Failure> {
        let (max, offered) = (self.settings.selection_max, |entry: &Entry| self.offers(entry));
        if !self.settings.can_select || max == 0 {
            return Ok(None);
        }
        let mut candidates: Vec<_> = directory.entries.iter().filter(|e| offered(e)).collect();
        if candidates.len() > MAX_CANDIDATES {
            let likely = directory.search(request, MAX_CANDIDATES, &offered);
            candidates = first_distinct([likely, candidates].concat(), MAX_CANDIDATES);
        }
        let list: Vec<_> =
            candidates.iter().map(|e| item(&e.alias, &e.tool.description, 120)).collect();
        let prompt = include_str!("templates/selection.txt").replace("{max}", &max.to_string());
        let prompt = prompt.replace("{tools}", &list.join("\n")) + &quote(&ends(request));
        let (request, tools) = (request.to_owned(), briefs(&candidates));
        let effect =
            Effect::Select { prompt, request, tools, max, timeout_ms: CALLBACK_TIMEOUT_MS };
        let picked = consult(host, "selectTools", effect, directory, &offered).await?;
        Ok(picked.map(|picked| first_distinct(picked, max)))
    }

    /// The best tools for `query`, by the host's ranker or else by ours. Fails only when aborted.
    pub(super) async fn rank<'d>(
        &self,
        host: &Host,
        directory: &'d Directory,
        query: &str,
        limit: usize,
        allowed: &dyn Fn(&Entry) -> bool,
    ) -> Result<Vec<&'d Entry>, Failure> {
        if self.settings.can_rank {
            let candidates: Vec<_> = directory.entries.iter().filter(|e| allowed(e)).collect();
            let (tools, timeout_ms) = (briefs(&candidates), CALLBACK_TIMEOUT_MS);
            let effect = Effect::Rank { query: query.to_owned(), tools, limit, timeout_ms };
            if let Some(ranked) = consult(host, "rankTools", effect, directory, allowed).await? {
                return Ok(first_distinct(
                    [directory.named(query, allowed), ranked].concat(),
                    limit,
                ));
            }
        }
        Ok(directory.search(query, limit, allowed))
    }

    pub(super) async fn request_tools(&self, host: &Host, input: &Value) -> Answer {
        let directory = self.catalog.directory();
        let offered = |entry: &Entry| self.offers(entry);
        let asked = arguments(&input["tool_names"]);
        let wanted: Vec<_> =
            elements(&asked).iter().chain([&asked]).filter_map(Value::as_str).collect();
        if wanted.is_empty() {
            let query = input["query"].as_str().ok_or("Give `tool_names`, an array of names.")?;
            let hits = self.rank(host, &directory, query, SEARCH_HITS, &offered).await?;
            let mut lines = vec!["Load any of these with `tool_names`:".to_owned()];
            lines.extend(hits.iter().map(|hit| item(&hit.alias, &hit.tool.description, 160)));
            if hits.is_empty() {
                return Ok(Outcome::text(NO_HITS));
            }
            return Page::first(self.reply_tokens.get()).of(&lines).map(Outcome::text);
        }
        if wanted.len() > MAX_LOADED {
            return Err(format!("Load at most {MAX_LOADED} tools."));
        }
        let (mut found, mut lines) = (Vec::new(), Vec::new());
        for name in wanted {
            match resolve(&directory, name, &offered) {
                Some(entry) => found.push(entry),
                None if lines.len() < 5 => lines.push(self.unknown_tool(name)),
                None => {}
            }
        }
        let fitted = self.load(host, &found, "request").await;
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

    pub(super) fn unknown_tool(&self, name: &str) -> String {
        let directory = self.catalog.directory();
        let offered = directory.entries.iter().filter(|entry| self.offers(entry));
        let meta_tools = Kind::META.into_iter().filter(|&kind| self.has_meta_tool(kind));
        let aliases = offered.map(|entry| entry.alias.as_str());
        names::unknown("tool", name, &mut aliases.chain(meta_tools.map(|k| k.words().meta_tool)))
    }
}

pub const NO_HITS: &str = "Nothing matches. Try other keywords.";

fn briefs(entries: &[&Entry]) -> Vec<Brief> {
    let brief =
        |e: &&Entry| Brief { name: e.alias.clone(), description: e.tool.description.clone() };
    entries.iter().map(brief).collect()
}

fn resolve<'d>(
    directory: &'d Directory,
    name: &str,
    allowed: &dyn Fn(&Entry) -> bool,
) -> Option<&'d Entry> {
    let by_alias = directory.get(name).filter(|entry| allowed(entry));
    by_alias.or_else(|| directory.named(name, allowed).first().copied())
}

/// Asks the host for tool names. An unusable answer is published, and comes back as `None`.
async fn consult<'d>(
    host: &Host,
    callback: &'static str,
    effect: Effect,
    directory: &'d Directory,
    allowed: &dyn Fn(&Entry) -> bool,
) -> Result<Option<Vec<&'d Entry>>, Failure> {
    let problem = match host.ask(effect).await {
        Err(Failure::Aborted) => return Err(Failure::Aborted),
        Err(failure) => failure.redacted().into(),
        Ok(answer) => {
            let names = names_in(&answer);
            let listed = elements(&names).iter().map(|n| string(n.get("name").unwrap_or(n)));
            let found: Vec<_> = listed.filter_map(|n| resolve(directory, n, allowed)).collect();
            if !found.is_empty() || names.as_array().is_some_and(Vec::is_empty) {
                return Ok(Some(found));
            }
            "its answer names none of the tools".to_owned()
        }
    };
    emit(host, Event::CallbackFailed { callback, problem }).await;
    Ok(None)
}

/// The array in an answer, which a model may have wrapped in prose or a code fence.
fn names_in(answer: &Value) -> Value {
    let Some(text) = answer.as_str() else { return answer.clone() };
    let array = text.rfind('[').zip(text.rfind(']')).and_then(|(start, end)| text.get(start..=end));
    serde_json::from_str(array.unwrap_or_default()).unwrap_or_default()
}
