//! One conversation: the core of a JavaScript context.
//!
//! ```
//! use contextfold::conversation::{Conversation, List, Options, Request};
//! use contextfold::ledger::{Message, Role};
//! use contextfold::models::Model;
//!
//! let model = Model { id: "gpt-4o".into(), context_window: Some(128_000), ..Model::default() };
//! let conversation = Conversation::new(Options { models: vec![model], ..Options::default() }, None)?;
//! conversation.update(List::History, |history| history.push(Message::text(Role::User, "Hello")));
//!
//! let prepared = conversation.prepare(Request::default()).run(|_| unreachable!("nothing to compact"))?;
//! assert_eq!(prepared.threshold, 64_000);
//! # contextfold::Result::Ok(())
//! ```

mod archive;
mod checkpoint;
mod explain;
mod feedback;
mod gauge;
mod job;
mod options;
mod prepare;
mod replies;
mod send;
mod state;
mod tools;
mod working_state;

use std::cell::RefCell;
use std::rc::Rc;

pub use explain::{Breakdown, Explanation, ToolCost};
pub use gauge::Basis;
pub use options::Options;
pub use prepare::{Prepared, Request};
use state::State;

use crate::Result;
use crate::compaction::Limits;
use crate::event::Event;
use crate::ledger::{KnownEstimates, Label, Ledger, Part};
use crate::models::{Choice, Rest, Roster, Serving};
use crate::tokens::{Counts, Encoding};

/// A handle to a conversation. Its tasks hold clones of it.
#[derive(Clone)]
pub struct Conversation(Rc<RefCell<Inner>>);

struct Inner {
    options: Rc<Options>,
    roster: Roster,
    state: State,
    header: Rc<Ledger>,
    history: Rc<Ledger>,
    /// From the saved state, until the history has been read again.
    resumed: KnownEstimates,
    /// Exact counts from earlier turns.
    counts: Option<(Encoding, Counts)>,
    /// Of the last request that this instance prepared.
    last: Option<(Choice, Basis)>,
    /// The provider found the last request too long.
    was_refused: bool,
    rests: Vec<Rest>,
    /// One item for each time that a model's server was asked for its window.
    discoveries: Vec<Choice>,
    /// While there is a checkpoint, the ids that requests have added to the archive since.
    undoable_entries: Option<Vec<String>>,
    events: Vec<Event>,
}

/// One of a request's two lists of messages.
#[derive(Clone, Copy, Debug)]
pub enum List {
    /// The system prompt, then one message for each tool definition.
    Header,
    /// The conversation.
    History,
}

impl Conversation {
    /// Starts a conversation, or resumes one from what [`Conversation::state`] returned.
    pub fn new(mut options: Options, saved: Option<&str>) -> Result<Self> {
        options.compaction.validate()?;
        let state = match saved {
            Some(saved) => State::open(saved, &options.format)?,
            None => State::new(&options.format)?,
        };
        Ok(Self(Rc::new(RefCell::new(Inner {
            roster: Roster::new(std::mem::take(&mut options.models))?,
            resumed: state.estimates.index(),
            state,
            options: Rc::new(options),
            header: Rc::default(),
            history: Rc::default(),
            counts: None,
            last: None,
            was_refused: false,
            rests: Vec::new(),
            discoveries: Vec::new(),
            undoable_entries: None,
            events: Vec::new(),
        }))))
    }

    /// [`Part::new`], but quicker for a text that the saved state has measured.
    pub fn measure(&self, label: Label, text: &str) -> Part {
        Part::measure(label, text, &self.0.borrow().resumed)
    }

    /// Brings a ledger up to date with the caller's request.
    pub fn update(&self, list: List, change: impl FnOnce(&mut Ledger)) {
        let mut inner = self.0.borrow_mut();
        change(Rc::make_mut(match list {
            List::Header => &mut inner.header,
            List::History => &mut inner.history,
        }));
    }

    /// What has happened since the last call of this.
    pub fn take_events(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.borrow_mut().events)
    }

    /// The state, as JSON.
    pub fn state(&self) -> String {
        serde_json::to_string(&self.0.borrow().state).expect("the state has only string keys")
    }

    fn serving(&self, choice: &Choice) -> Serving {
        let inner = self.0.borrow();
        inner.roster.serving(choice, &inner.state.learned)
    }

    /// The model of the last request, or the first model, and its limits.
    fn current(&self) -> (Serving, Limits) {
        let inner = self.0.borrow();
        let saved =
            || inner.roster.choose(inner.state.gauge.last.as_ref().map(|last| last.model.as_str()));
        let model =
            self.serving(&inner.last.as_ref().map_or_else(saved, |(choice, _)| choice.clone()));
        let limits = Limits::new(&inner.options.compaction, &model, inner.state.sent_output, 1.0);
        (model, limits)
    }
}

impl Inner {
    fn take_counts(&mut self, wanted: Encoding) -> Counts {
        self.counts
            .take()
            .filter(|(vocabulary, _)| *vocabulary == wanted)
            .map(|(_, counts)| counts)
            .unwrap_or_default()
    }
}
