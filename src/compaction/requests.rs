//! Which of the user's messages outlive a compaction.
//!
//! Agents write in the user's role too: a description of the environment before the task, and
//! reminders in the middle of a tool loop. So the first and the last user message are not enough.

use super::draft::Draft;
use super::fold::Fold;
use crate::ledger::{Kind, Ledger, Message, Part, Role};

/// How many user messages beside a request may count as part of it.
const MAX_NEIGHBOURS: usize = 2;
/// The share of the threshold that they may take. Anything larger is pasted material.
const NEIGHBOURS_SHARE: f64 = 0.125;
const MAX_NEIGHBOURS_TOKENS: f64 = 4000.0;

/// The messages that stay wherever the cut falls.
pub(super) struct Requests {
    /// Never cut.
    pub newest: Option<usize>,
    /// The rest, which are shortened where the window cannot hold them.
    pub others: Vec<usize>,
}

impl Requests {
    pub fn contains(&self, index: usize) -> bool {
        self.newest == Some(index) || self.others.contains(&index)
    }
}

impl Draft<'_> {
    pub(super) fn requests(&self) -> Requests {
        let (history, fold) = (self.scene.history, &self.fold);
        let newest_turn = |is_wanted: &dyn Fn(&Message) -> bool| {
            (0..history.len())
                .rfind(|&index| is_wanted(&history[index]) && !is_in_loop(history, index))
        };
        let (first, turn) =
            (fold.first_request(history), newest_turn(&|each| fold.is_request(each)));
        let mut requests = Requests { newest: fold.newest_request(history), others: Vec::new() };
        let mut add = |index: usize| {
            let is_new = fold.shows(index) && !requests.contains(index);
            requests.others.extend(is_new.then_some(index));
            is_new
        };
        for index in [first, turn].into_iter().flatten() {
            add(index);
        }

        // An attachment that came with no words, and what was said in the same breath.
        let mut neighbours = Vec::from_iter(newest_turn(&|each| fold.is_users(each)));
        if let Some(first) = first {
            neighbours.extend(self.run(&mut (first + 1..history.len())));
        }
        neighbours.extend(self.run(&mut (0..turn.unwrap_or(0)).rev()));
        let threshold = self.settings.threshold(self.model.context_window, None);
        let mut allowance = (f64::from(threshold) * NEIGHBOURS_SHARE).min(MAX_NEIGHBOURS_TOKENS);
        for index in neighbours {
            let price: f64 =
                history[index].parts.iter().map(|part| self.meter.part(part, None)).sum();
            if price <= allowance && add(index) {
                allowance -= price;
            }
        }
        requests
    }

    /// The requests with which `indices` start, passing over instructions and our own notes.
    fn run(&self, indices: &mut dyn Iterator<Item = usize>) -> Vec<usize> {
        let (history, fold) = (self.scene.history, &self.fold);
        let is_aside =
            |each: &Message| each.role == Role::System || fold.written(each.hash).is_some();
        let run = indices.filter(|&index| !is_aside(&history[index])).take(MAX_NEIGHBOURS);
        run.take_while(|&index| fold.is_request(&history[index]) && !is_in_loop(history, index))
            .collect()
    }
}

impl Fold {
    /// Whether the user wrote something in `message`.
    pub(super) fn is_request(&self, message: &Message) -> bool {
        self.is_users(message) && message.has(Kind::Text)
    }

    pub(super) fn first_request(&self, history: &Ledger) -> Option<usize> {
        history.messages().iter().position(|message| self.is_request(message))
    }

    pub fn newest_request(&self, history: &Ledger) -> Option<usize> {
        history.messages().iter().rposition(|message| self.is_request(message))
    }

    fn is_users(&self, message: &Message) -> bool {
        message.role == Role::User
            && !message.parts.iter().all(Part::answers_call)
            && self.written(message.hash).is_none()
    }
}

/// Whether a user message holds a tool's result, or follows one with no reply in between.
fn is_in_loop(history: &Ledger, index: usize) -> bool {
    let before = history.messages()[..=index].iter().rev().take(2 * (MAX_NEIGHBOURS + 1));
    let mut since_reply = before.take_while(|message| message.role != Role::Assistant);
    since_reply.any(|message| message.parts.iter().any(Part::answers_call))
}
