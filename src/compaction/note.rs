//! The note that stands in for the folded messages, and re-attaches the working state.

use super::budget::Budget;
use super::draft::Draft;
use super::facts::Facts;
use super::standing::checklist;
use super::study::Study;
use super::{digest, wording};
use crate::Result;
use crate::json::quote;
use crate::ledger::{Fingerprint, Fingerprints, Position, Prose};

impl Draft<'_> {
    /// Writes the note afresh, for the current cut and edits.
    pub(super) async fn write_note(&mut self, budget: &Budget) -> Result<()> {
        if self.fold.cut == 0 {
            // The note needs a place even when only stubs were made.
            let Some(&opening) = self.possible_cuts().first() else { return Ok(()) };
            self.fold_to(opening, budget).await?;
        }
        // What the kept messages say is not saved, because the caller may yet branch among them.
        let history = self.scene.history;
        let kept: Vec<Position> =
            history.parts(self.fold.cut..history.len()).map(|(at, _)| at).collect();
        let Study { facts, intact_paths, .. } = self.study(&kept).await?;
        let Facts { requests, errors, results, .. } = Facts::clone(&self.fold.facts);
        let files = self.file_sections(&facts.edited.0, budget.files).await;
        self.compose(&Facts { requests, errors, results, ..facts }, intact_paths, files, budget);
        self.count().await;
        Ok(())
    }

    /// A note that only the summariser's next pass will see.
    pub(super) fn write_interim_note(&mut self, budget: &Budget) {
        self.compose(&self.fold.facts.clone(), Fingerprints::default(), Vec::new(), budget);
    }

    fn compose(
        &mut self,
        facts: &Facts,
        in_view: Fingerprints,
        files: Vec<String>,
        budget: &Budget,
    ) {
        let standing = self.standing;
        let plan = match standing.plan.as_slice() {
            [] => checklist(&facts.plan, quote),
            plan => checklist(plan, str::to_owned),
        };
        let goal =
            checklist(standing.goal.iter().filter(|criterion| !criterion.done), str::to_owned);

        let mut sections = vec![wording::note_opening(self.abilities.restore)];
        sections.extend(super::pins::render(&standing.pins));
        for (title, list) in [("Open goal criteria", goal), ("Plan", plan)] {
            if !list.is_empty() {
                sections.push(format!("## {title}\n{}", self.within(&list.into(), budget.job)));
            }
        }
        if let Some(summary) = self.fold.summary.clone() {
            let summary = self.within(&summary, budget.summary);
            sections.push(format!("## Your summary of the work so far\n{}", self.fence(&summary)));
        }
        sections.extend(digest::render(facts, in_view, self.meter.affords(budget.digest)));
        sections.extend(self.retained_sections(budget.retained));
        sections.extend(files);

        let note = Prose::from(sections.join("\n\n"));
        let fold = self.fold_mut();
        fold.remember(&note, standing.pins.len());
        fold.pin_notes.clear();
        let has_news = sections.len() > 1 || fold.carried.len() < fold.cut;
        fold.note = has_news.then_some(note);
        self.note_is_stale = false;
    }

    /// `text`, or its head and tail with an archive id when it costs more than `price`.
    fn within(&mut self, text: &Prose, price: f64) -> String {
        if self.meter.text(text.extent) <= price {
            return text.to_string();
        }
        let tokens = self.meter.affords_like(price, text.extent);
        wording::excerpt_of(&self.archive_prose(text), text, tokens, self.abilities.restore)
    }

    /// Encloses untrusted text in tags that it cannot guess, and so cannot close.
    pub(super) fn fence(&self, text: &str) -> String {
        let tag = format!(
            "data-{:09}",
            self.prefix.sign(Fingerprint::of(text).then(Fingerprint(1))) % 1_000_000_000
        );
        format!("<{tag}>\n{text}\n</{tag}>")
    }

    /// Loaded skills and schemas that are no longer in view, the newest served first.
    fn retained_sections(&self, mut price: f64) -> Vec<String> {
        const MAX_LISTED: usize = 24;
        let view = self.view();
        let is_in_view = |text: &Prose| {
            view.all_parts()
                .any(|(_, part, edit)| edit.is_none() && part.extent.hash == text.extent.hash)
        };
        let mut sections = Vec::new();
        for item in self
            .standing
            .retained
            .iter()
            .rev()
            .filter(|item| !is_in_view(&item.text))
            .take(MAX_LISTED)
        {
            let cost = self.meter.text(item.text.extent);
            let body = if cost <= price {
                price -= cost;
                self.fence(&item.text)
            } else {
                format!("Left out to save space. {}", item.reload)
            };
            sections.insert(0, format!("## Loaded earlier: {}\n{body}", item.title));
        }
        sections
    }
}
