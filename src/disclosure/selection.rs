//! Which of many tools a request carries.

use xxhash_rust::xxh3::xxh3_64;

use super::View;
use super::directory::{Directory, Entry, ends, first_distinct};
use super::effect::{Effect, Failure, Host, Picker};
use super::ranking::{CALLBACK_TIMEOUT_MS, briefs, consult};
use super::text::item;
use crate::json::quote;

/// The most tools that the selecting model is shown. Local search narrows down any more.
const MAX_CANDIDATES: usize = 200;

impl View {
    /// Whether there are so many tools that only some are sent.
    pub(super) fn selects(&self, directory: &Directory) -> bool {
        let most = self.settings.selection_threshold.saturating_sub(self.meta_tools().len());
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
        let Ok((picked, by)) = self.pick(host, &directory, request).await else { return };
        self.state.borrow_mut().task = task;
        self.load(host, &picked, by).await;
    }

    /// The model's picks, or else those of a search. Fails only when aborted.
    async fn pick<'d>(
        &self,
        host: &Host,
        directory: &'d Directory,
        request: &str,
    ) -> Result<(Vec<&'d Entry>, Picker), Failure> {
        if let Some(picked) = self.ask_model(host, directory, request).await? {
            return Ok((picked, Picker::Model));
        }
        let (max, offered) = (self.settings.selection_max, |entry: &Entry| self.offers(entry));
        Ok((self.rank(host, directory, request, max, &offered).await?, Picker::Search))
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
}
