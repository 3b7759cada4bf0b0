//! Which of the user's messages outlive a compaction.
//!
//! Agents write in the user's role too: a description of the environment before the task, and
//! reminders in the middle of a tool loop. So the first and the last user message are not enough.

use super::fold::Fold;
use crate::ledger::{Kind, Ledger, Message, Part, Role};

/// How many user messages in a row count as one request.
const MAX_RUN: usize = 3;
/// A longer neighbour of a request is pasted material, and is compacted like any other.
const MAX_NEIGHBOUR_TOKENS: u32 = 2000;

/// The messages that stay wherever the cut falls.
pub(super) struct Requests {
    /// Never cut.
    pub newest: Option<usize>,
    /// The rest, ascending. They are shortened where the window cannot hold them.
    pub earlier: Vec<usize>,
}

impl Requests {
    pub fn contains(&self, index: usize) -> bool {
        self.newest == Some(index) || self.earlier.contains(&index)
    }
}

impl Fold {
    pub(super) fn requests(&self, history: &Ledger) -> Requests {
        let newest = self.newest_request(history);
        let mut earlier = self.opening(history);
        if let Some(turn) = self.newest_turn(history) {
            let before = self.neighbours(history, (0..turn).rev());
            for index in before.into_iter().rev().chain([turn]) {
                if earlier.last().is_none_or(|&last| last < index) {
                    earlier.push(index);
                }
            }
        }
        earlier.retain(|&index| Some(index) != newest);
        Requests { newest, earlier }
    }

    /// The newest request that has text.
    pub fn newest_words(&self, history: &Ledger) -> Option<usize> {
        history.messages().iter().rposition(|each| self.is_users(each) && each.has(Kind::Text))
    }

    pub(super) fn newest_request(&self, history: &Ledger) -> Option<usize> {
        (0..history.len()).rfind(|&index| self.is_request(history, index))
    }

    /// The newest request that did not arrive in the middle of a tool loop.
    pub(super) fn newest_turn(&self, history: &Ledger) -> Option<usize> {
        (0..history.len())
            .rfind(|&index| self.is_users(&history[index]) && !is_in_loop(history, index))
    }

    /// The first request, and the short ones that directly follow it.
    pub(super) fn opening(&self, history: &Ledger) -> Vec<usize> {
        let first = (0..history.len()).find(|&index| self.is_request(history, index));
        let rest = |first| self.neighbours(history, first + 1..history.len());
        first.into_iter().chain(first.map(rest).unwrap_or_default()).collect()
    }

    /// Text is always the user's. An attachment alone is a tool's when it follows a tool's result.
    pub(super) fn is_request(&self, history: &Ledger, index: usize) -> bool {
        let message = &history[index];
        self.is_users(message) && (message.has(Kind::Text) || !is_in_loop(history, index))
    }

    fn is_users(&self, message: &Message) -> bool {
        let says = |part: &Part| {
            matches!(part.kind, Kind::Text | Kind::Media | Kind::Document) && !part.answers_call()
        };
        message.role == Role::User
            && message.parts.iter().any(says)
            && self.written(message.hash).is_none()
    }

    /// The short user messages with which `indices` start.
    fn neighbours(&self, history: &Ledger, indices: impl Iterator<Item = usize>) -> Vec<usize> {
        let is_short_text = |part: &Part| {
            matches!(part.kind, Kind::Text | Kind::Author)
                && part.extent.estimate <= MAX_NEIGHBOUR_TOKENS
        };
        let run = indices.filter(|&index| history[index].role != Role::System).take(MAX_RUN - 1);
        run.take_while(|&index| {
            self.is_users(&history[index]) && history[index].parts.iter().all(is_short_text)
        })
        .collect()
    }
}

/// Whether a user message holds a tool's result, or follows one with no reply in between.
fn is_in_loop(history: &Ledger, index: usize) -> bool {
    let since_reply = history.messages()[..=index].iter().rev().take(2 * MAX_RUN);
    let mut since_reply = since_reply.take_while(|message| message.role != Role::Assistant);
    since_reply.any(|message| message.parts.iter().any(Part::answers_call))
}
