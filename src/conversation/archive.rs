//! A conversation's archive, as the host and the model reach it.

use serde_json::Value;

use super::Conversation;
use crate::archive::{self, Entry, RESTORE_TOOL};
use crate::effect::Task;
use crate::tokens::Meter;
use crate::tool::Output;
use crate::{Code, Error, Result, json};

impl Conversation {
    /// Whether [`Conversation::call_tool`] answers calls to this tool.
    pub fn handles(&self, name: &str) -> bool {
        name == RESTORE_TOOL
    }

    /// Answers a call to one of our own tools. The model's mistakes are outputs, not errors.
    pub fn call_tool(&self, name: &str, input: Value) -> Task<Output> {
        let (is_handled, name) = (self.handles(name), json::quote(name));
        let budget = self.reply_budget();
        let archive = &self.0.borrow().state.archive;
        let (prefix, entries) = (archive.prefix, archive.entries().clone());
        Task::new(move |host| async move {
            if !is_handled {
                return Ok(Output::error(format!("There is no tool named {name}.")));
            }
            archive::answer(&host, prefix, &entries, &input, budget).await
        })
    }

    /// The estimated tokens that one of our own tool replies may take.
    pub fn reply_budget(&self) -> u32 {
        let (model, limits) = self.current();
        Meter::new(model.profile, Default::default()).affords(limits.reply_budget())
    }

    /// The archive's entries, oldest first.
    pub fn archived(&self) -> Vec<Entry> {
        self.0.borrow().state.archive.entries().to_vec()
    }

    /// What all of this conversation's keys in the store start with, and no other's.
    pub fn store_prefix(&self) -> String {
        self.0.borrow().state.archive.prefix.key("")
    }

    /// Follows the deletion of those keys. Stubs and summaries go too, since they quote the archive
    /// and point into it, so the next request is compacted afresh.
    pub fn forget_archive(&self) {
        let state = &mut self.0.borrow_mut().state;
        state.archive.clear();
        state.fold = state.fold.blank().into();
        state.breaker = Default::default();
    }

    /// The key under which the store holds an entry's text.
    pub fn store_key(&self, id: &str) -> Result<String> {
        let archive = &mut self.0.borrow_mut().state.archive;
        match archive.find(id) {
            Some(_) => Ok(archive.prefix.key(id)),
            None => Err(Error::new(
                Code::NotFound,
                format!("no archive entry has the id {}", json::quote(id)),
            )
            .with("id", id)),
        }
    }
}
