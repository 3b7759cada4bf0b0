//! Re-attaching the current content of the files that the model has edited.

use super::budget::level;
use super::draft::Draft;
use crate::effect::{Effect, Reply};
use crate::event::Event;
use crate::json::quote;
use crate::ledger::Extent;
use crate::tokens::clip;

const MAX_FILES: usize = 5;
/// A file gets no place for less than this.
const MIN_FILE_PRICE: f64 = 150.0;
const HEADING_PRICE: f64 = 50.0;

impl Draft<'_> {
    /// A section for each of the most recently `edited` files, costing about `price` in all.
    pub(super) async fn file_sections(&mut self, edited: &[String], price: f64) -> Vec<String> {
        if !self.abilities.read_files {
            return Vec::new();
        }
        let wanted = MAX_FILES.min((price / MIN_FILE_PRICE) as usize);
        let mut files = Vec::new();
        for path in edited.iter().rev().take(wanted) {
            files.extend(self.read_file(path, price).await.map(|content| (path, content)));
        }
        let prices: Vec<f64> =
            files.iter().map(|(_, content)| self.meter.text(Extent::of(content))).collect();
        let cap = level(&prices, price - HEADING_PRICE * files.len() as f64);
        let section = |(path, content): &(&String, String)| {
            let shown = if cap.is_finite() {
                clip::head(content, self.meter.affords_like(cap, Extent::of(content)))
            } else {
                content
            };
            let extent = if shown.len() < content.len() { "The start" } else { "The content" };
            format!(
                "## {extent} of {} when this note was written\n{}",
                quote(path),
                self.fence(shown)
            )
        };
        files.iter().rev().map(section).collect()
    }

    /// Asks the host once for each file, however often the note is rewritten.
    async fn read_file(&mut self, path: &str, price: f64) -> Option<String> {
        if let Some((_, content)) = self.files.iter().find(|(known, _)| known == path) {
            return content.clone();
        }
        let length = self.meter.affords(price) * clip::MAX_UNITS_PER_TOKEN;
        let content = match self.host.ask(Effect::ReadFile { path: path.into(), length }).await {
            Reply::Texts(mut texts) => texts.pop(),
            other => {
                self.events
                    .push(Event::FileUnreadable { path: path.into(), reason: other.problem() });
                None
            }
        };
        self.files.push((path.into(), content.clone()));
        content
    }
}
