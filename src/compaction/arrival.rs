//! Tool results that are too large to be sent whole even once.

use super::draft::Draft;
use super::limits::Limits;
use crate::Result;
use crate::event::Event;
use crate::ledger::{Kind, Position, Role};

impl Draft<'_> {
    /// Shows each new result that would take over half the threshold by its head and tail.
    /// The model has seen none of them, so the cached prefix is untouched.
    pub async fn archive_oversized(&mut self, limits: &Limits) -> Result<()> {
        let history = self.scene.history;
        let last_reply =
            history.messages().iter().rposition(|message| message.role == Role::Assistant);
        let unseen = last_reply.map_or(0, |index| index + 1).max(self.sent).max(self.fold.cut)
            ..history.len();
        let results = history.parts(unseen).filter(|(_, part)| part.kind == Kind::Result);
        let oversized: Vec<Position> = results
            .map(|(at, _)| at)
            .filter(|&at| {
                self.price_at(at) > limits.trigger() / 2.0
                    && !self.settings.protects(history.tool_at(at))
            })
            .collect();
        for at in oversized {
            let entry = self.entry(at);
            self.excerpt(at, limits.reply_budget()).await?;
            self.events.push(Event::ResultArchived { id: entry.id, tokens: entry.tokens });
        }
        self.count().await;
        Ok(())
    }
}
