//! Showing a new pin at once, without disturbing the cached prefix.

use super::draft::Draft;
use super::fold::PinNote;
use crate::ledger::{Kind, Prose, Role};

pub(super) fn render(pins: &[Prose]) -> Option<String> {
    let lines: Vec<String> = pins.iter().map(|pin| format!("- {}", &**pin)).collect();
    (!pins.is_empty()).then(|| format!("## Standing constraints\n{}", lines.join("\n")))
}

impl Draft<'_> {
    /// Adds a note, past everything already sent, for the pins that are not in the request yet.
    pub fn show_new_pins(&mut self) {
        let (history, pins) = (self.scene.history, &self.standing.pins);
        if pins.is_empty() {
            return;
        }
        let view = self.view();
        let notes = view.messages().filter_map(|shown| self.fold.written(view.hash_of(&shown)));
        let shown = notes.map(|note| note.pins).max().unwrap_or(0);
        drop(view);
        let Some(text) = pins.get(shown..).and_then(render).map(Prose::from) else { return };

        // A new request, or an assistant's prefill, stays last.
        let end = history.len();
        let before_last = end
            .checked_sub(1)
            .filter(|&last| last >= self.sent.max(self.fold.cut) && history.starts_exchange(last));
        let must_stay_last = history.messages().last().is_some_and(|last| match last.role {
            Role::System => !self.abilities.system_anywhere,
            // An approval, which an SDK acts on only at the end of the history.
            Role::Tool => !last.has(Kind::Result),
            Role::User | Role::Assistant => false,
        });
        if before_last.is_some() || !must_stay_last {
            let fold = self.fold_mut();
            fold.remember(&text, pins.len());
            fold.pin_notes.push(PinNote { after: history.mark(before_last.unwrap_or(end)), text });
        }
    }
}
