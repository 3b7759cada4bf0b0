//! The tools that contextfold adds to a request: its own, and a catalog's.

use super::{Conversation, Request};
use crate::archive;
use crate::effect::{Effect, Host};
use crate::models::Serving;
use crate::tool::Definition;

impl Conversation {
    /// The tools that [`Conversation::call_tool`] answers.
    pub fn own_tools(&self) -> Vec<Definition> {
        let is_offered = !self.0.borrow().options.measure_only;
        is_offered.then(archive::definition).into_iter().collect()
    }

    /// Whether to add them to a request that has `given` tools. One without any gets none, since
    /// its sender has no tool loop to answer them.
    pub fn offers_own_tools(&self, given: u32, has_catalog: bool) -> bool {
        let has_room = self.slots(given) != Some(0);
        !self.0.borrow().options.measure_only && (has_catalog || (given > 0 && has_room))
    }

    /// The index in the history of the user's newest request, for which a catalog selects tools.
    pub fn newest_request(&self) -> Option<usize> {
        let inner = self.0.borrow();
        inner.state.fold.newest_request(&inner.history)
    }

    /// Has the catalog's part of the header made for `model`, whose window may differ from the last.
    pub(super) async fn disclose(&self, host: &Host, request: &Request, model: &Serving) {
        if let Some(others) = request.tools_beside_catalog {
            let (context_window, slots) = (model.context_window, self.slots(others));
            host.ask(Effect::Disclose { context_window, slots }).await;
        }
    }

    /// How many tools can join `given`. A body that is past the format's limit already must be for
    /// a server without one.
    fn slots(&self, given: u32) -> Option<u32> {
        self.0.borrow().options.max_tools?.checked_sub(given)
    }
}
