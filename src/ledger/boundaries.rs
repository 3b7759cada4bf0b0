//! Where a history can be cut, or a message inserted, without breaking a rule of any format.

use super::{ByFingerprint, Kind, Ledger, Role};

impl Ledger {
    /// Whether an exchange starts at `index`, judging by the messages on either side.
    pub(crate) fn starts_exchange(&self, index: usize) -> bool {
        let Some(next) = self.messages.get(index) else { return index == self.len() };
        let previous = index.checked_sub(1).map(|before| self[before].role);
        match next.role {
            Role::User => !next.has(Kind::Result),
            // Neighbouring assistant messages are one turn, such as a reasoning item and its call.
            // A system message in mid-conversation is tied to the turns on both sides of it.
            Role::Assistant => !matches!(previous, Some(Role::Assistant | Role::System)),
            Role::System | Role::Tool => false,
        }
    }

    /// Every index past `from` that starts an exchange and parts no call from a result, ascending.
    /// The end of the history is not one of them.
    pub(crate) fn boundaries(&self, from: usize) -> Vec<usize> {
        // For each call, its message and the last message that must stay with it.
        let mut spans: Vec<(usize, usize)> = Vec::new();
        let mut latest = ByFingerprint::default();
        for (at, part) in self.parts(from..self.len()) {
            match (part.kind, part.call) {
                (Kind::Call, Some(call)) => {
                    latest.insert(call, spans.len());
                    spans.push((at.message, at.message));
                }
                (Kind::Result, Some(call)) => {
                    if let Some(&span) = latest.get(&call) {
                        spans[span].1 = if part.is_running { self.len() } else { at.message };
                    }
                }
                _ => {}
            }
        }
        let mut spans = spans.into_iter().peekable();
        let mut tied_until = from;
        (from + 1..self.len())
            .filter(|&index| {
                while let Some((_, last)) = spans.next_if(|&(first, _)| first < index) {
                    tied_until = tied_until.max(last);
                }
                index > tied_until && self.starts_exchange(index)
            })
            .collect()
    }
}
