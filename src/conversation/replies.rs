//! A catalog's replies on their way into the conversation.

use super::Conversation;
use crate::archive::{Deposits, Entry};
use crate::compaction::{Retained, wording};
use crate::disclosure::Retain;
use crate::effect::{Source, Task};
use crate::event::Event;
use crate::ledger::{Kind, Prose, Role};

impl Conversation {
    /// Takes in the reply of `tool`, and keeps it through compactions if it is to be retained.
    /// One that is too large is archived, and the result is what to show in its place.
    pub fn admit_reply(
        &self,
        tool: String,
        text: &str,
        retain: Option<Retain>,
    ) -> Task<Option<String>> {
        let (conversation, text) = (self.clone(), Prose::from(text));
        let budget = self.reply_budget();
        // A skill is of little use in part, so it may take as much as any result can.
        let most =
            if retain.is_some() { (self.current().1.trigger() / 2.0) as u32 } else { 2 * budget };
        let is_oversized =
            text.extent.estimate > most.max(budget) && !self.0.borrow().options.measure_only;
        Task::new(move |host| async move {
            let mut excerpt = None;
            if is_oversized {
                let prefix = conversation.0.borrow().state.archive.prefix;
                let entry = Entry {
                    role: Role::Tool,
                    kind: Kind::Result,
                    tool: Some(tool),
                    ..Entry::of(prefix, &text)
                };
                let (id, tokens) = (entry.id.clone(), entry.tokens);
                let written = Deposits(vec![(entry, Source::Literal(text.clone()))])
                    .write(&host, prefix)
                    .await;
                // The tool has run, so a failed write must not cost its reply. `prepare` tries again.
                if let Ok(entries) = written {
                    excerpt = Some(wording::excerpt_of(&id, &text, budget, true));
                    let mut inner = conversation.0.borrow_mut();
                    entries.into_iter().for_each(|entry| inner.state.archive.add(entry));
                    inner.state.reads.clear();
                    inner.events.push(Event::ResultArchived { id, tokens });
                }
            }
            if let Some(Retain { title, reload }) = retain {
                let text = excerpt.as_deref().map_or(text, Prose::from);
                conversation.retain(Retained { title, text, reload });
            }
            Ok(excerpt)
        })
    }
}
