//! Sans-IO control flow.
//!
//! Multi-step work is written as an ordinary `async fn` that awaits [`Host::ask`]. No executor
//! runs it: [`Task`] polls it by hand and hands each question to the caller as a value. Dropping
//! a task abandons the work.
//!
//! ```
//! use contextfold::task::{Step, Task};
//!
//! let mut task = Task::new(|host| async move { host.ask("6 × 7?").await });
//! assert_eq!(task.start(), Step::Effect("6 × 7?"));
//! assert_eq!(task.resume(42), Step::Done(42));
//! ```

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::Serialize;

/// Where a task stands.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Step<Effect, Output> {
    /// The host must perform this, then call [`Task::resume`].
    Effect(Effect),
    /// The work is finished, and the task must not be resumed.
    Done(Output),
}

/// The task's side of its conversation with the host.
pub struct Host<Effect, Reply>(Rc<Mailbox<Effect, Reply>>);

struct Mailbox<Effect, Reply> {
    effect: Cell<Option<Effect>>,
    reply: Cell<Option<Reply>>,
}

impl<Effect, Reply> Host<Effect, Reply> {
    /// Suspends the task until the host has performed `effect`.
    pub async fn ask(&self, effect: Effect) -> Reply {
        self.0.effect.set(Some(effect));
        poll_fn(|_| self.0.reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

/// Work that proceeds one effect at a time.
pub struct Task<Effect, Reply, Output> {
    work: Pin<Box<dyn Future<Output = Output>>>,
    mailbox: Rc<Mailbox<Effect, Reply>>,
}

impl<Effect, Reply, Output> Task<Effect, Reply, Output> {
    /// Wraps `work`, which may await nothing but its [`Host`].
    pub fn new<Work>(work: impl FnOnce(Host<Effect, Reply>) -> Work) -> Self
    where
        Work: Future<Output = Output> + 'static,
    {
        let mailbox = Rc::new(Mailbox { effect: Cell::new(None), reply: Cell::new(None) });
        Self { work: Box::pin(work(Host(mailbox.clone()))), mailbox }
    }

    /// Runs up to the first effect.
    pub fn start(&mut self) -> Step<Effect, Output> {
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => Step::Done(output),
            Poll::Pending => Step::Effect(self.mailbox.effect.take().expect("only `ask` suspends")),
        }
    }

    /// Answers the last effect and runs up to the next.
    pub fn resume(&mut self, reply: Reply) -> Step<Effect, Output> {
        self.mailbox.reply.set(Some(reply));
        self.start()
    }

    /// Runs to the end, for hosts that perform effects synchronously.
    pub fn run(mut self, mut perform: impl FnMut(Effect) -> Reply) -> Output {
        let mut step = self.start();
        loop {
            match step {
                Step::Effect(effect) => step = self.resume(perform(effect)),
                Step::Done(output) => return output,
            }
        }
    }
}
