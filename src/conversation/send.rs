//! Sending a request, and recovering from what can go wrong with it.

use super::checkpoint::Checkpoint;
use super::{Conversation, Prepared, Request};
use crate::effect::{Effect, Host, Reply, Task};
use crate::event::Event;
use crate::ledger::Fingerprint;
use crate::models::{
    Chain, Choice, Classification, ErrorKind, Failure, Learned, Serving, classify,
};
use crate::tokens::usage;
use crate::{Code, Error, Result, redact};

/// Each refit shrinks the request by a quarter or more, so this many reach any real window.
const MAX_REFITS: u32 = 12;

impl Conversation {
    /// Prepares a request and has the host send it, until a model answers or none can.
    /// `now` is the time in milliseconds. The result describes the request that was answered.
    pub fn send(&self, request: Request, now: f64) -> Task<Prepared> {
        let conversation = self.clone();
        Task::new(move |host| async move {
            let (models, chain) = {
                let inner = conversation.0.borrow();
                let models = inner.roster.chain(request.model.as_deref());
                (models.clone(), Chain::new(models, &inner.rests, inner.options.retry))
            };
            let Some(first) = models.into_iter().next() else {
                return Err(Error::at(
                    Code::InvalidOption,
                    "options.models[0].call",
                    "is needed to send a request",
                ));
            };
            let checkpoint = Some(conversation.0.borrow_mut().checkpoint());
            let mut delivery = Delivery {
                conversation,
                request,
                first,
                chain,
                now,
                refits: 0,
                before_guesses: None,
                checkpoint,
            };
            let outcome = delivery.run(&host).await;
            delivery.checkpoint = None;
            outcome
        })
    }
}

/// One call of `send`.
struct Delivery {
    conversation: Conversation,
    request: Request,
    first: Choice,
    chain: Chain,
    now: f64,
    refits: u32,
    /// What was known before this model's window was first guessed at. Only an answer bears a guess out.
    before_guesses: Option<Learned>,
    /// Restored if the task is abandoned midway.
    checkpoint: Option<Checkpoint>,
}

impl Delivery {
    async fn run(&mut self, host: &Host) -> Result<Prepared> {
        let mut failure: Option<(Choice, Error)> = None;
        while let Some((choice, wait)) = self.chain.next(self.now) {
            if let Some((failed, error)) = &failure {
                let reason = error
                    .details
                    .get("kind")
                    .and_then(|kind| kind.as_str())
                    .unwrap_or("does_not_fit")
                    .into();
                let (to, wait_ms) = (choice.id.clone(), wait.ceil() as u32);
                self.conversation.0.borrow_mut().events.push(if *failed == choice {
                    Event::Retry { model: to, reason, wait_ms }
                } else {
                    Event::Fallback { from: failed.id.clone(), to, reason, wait_ms }
                });
            }
            if wait > 0.0 {
                host.ask(Effect::Wait { ms: wait.ceil() as u32 }).await;
                self.now += wait;
            }
            let outcome = self.try_model(host, &choice).await;
            if let Some(learned) =
                self.before_guesses.take().filter(|_| !matches!(outcome, Ok(Ok(_))))
            {
                self.conversation.0.borrow_mut().state.learned = learned;
            }
            match outcome? {
                Ok(prepared) => return Ok(prepared),
                // That a smaller fallback has no room says less than why the first model failed.
                Err(error) if error.code == Code::DoesNotFit && failure.is_some() => {}
                Err(error) => failure = Some((choice, error)),
            }
        }
        Err(failure
            .map_or_else(|| Error::new(Code::Internal, "no model was tried"), |(_, error)| error))
    }

    /// The outer error ends the call; the inner one only this model's try.
    async fn try_model(&mut self, host: &Host, choice: &Choice) -> Result<Result<Prepared>> {
        let mut compaction = None;
        loop {
            let mut model = self.conversation.resolve(host, &self.request, choice).await;
            if *choice != self.first {
                // The caller chose the output limit with another model in mind.
                model.output_cap = model.max_output;
            }
            let prepared = match self.conversation.fit(host, &self.request, &model).await {
                Ok(prepared) => prepared,
                Err(error) if error.code == Code::DoesNotFit => {
                    self.chain.rule_out(choice);
                    return Ok(Err(error));
                }
                Err(error) => return Err(error),
            };
            let was_forced = std::mem::take(&mut self.request.force);
            compaction = prepared.compaction.clone().or(compaction);

            let learned = self.conversation.0.borrow().state.learned.clone();
            let (layout, output_limit) = (prepared.layout.clone(), prepared.output_limit);
            let failure = match host
                .ask(Effect::Call { model: model.clone(), layout, output_limit })
                .await
            {
                Reply::Response(response) => {
                    let usage = usage::parse(&response);
                    let is_doubtful =
                        usage.is_some_and(|usage| self.conversation.may_be_cut(&model, usage));
                    if !usage.is_some_and(|usage| self.conversation.observe(usage)) {
                        // A doubt teaches no window, but is worth one compaction.
                        let can_compact = !self.conversation.0.borrow().options.measure_only;
                        if is_doubtful && can_compact && !was_forced {
                            self.request.force = true;
                            continue;
                        }
                        self.chain.succeeded(choice);
                        return Ok(Ok(Prepared { compaction, ..prepared }));
                    }
                    self.before_guesses.get_or_insert(learned);
                    let error =
                        format!("{} silently cut the prompt, however small it was made", model.id);
                    self.count_refit(
                        Error::new(Code::ModelFailed, error).with("kind", "context_overflow"),
                    )?;
                    continue;
                }
                Reply::Refused(failure) => failure,
                other => return Err(Error::new(Code::Internal, other.problem())),
            };

            let class = classify(&failure);
            let error = describe(&model, &failure, &class);
            self.now = self.now.max(failure.now_ms);
            if self.conversation.observe_error(&class) {
                if class.limit.is_none() {
                    self.before_guesses.get_or_insert(learned);
                }
                self.count_refit(error)?;
            } else {
                return if self.chain.failed(choice, &class, self.now, self.jitter()) {
                    Ok(Err(error))
                } else {
                    Err(error)
                };
            }
        }
    }

    fn count_refit(&mut self, error: Error) -> Result<()> {
        self.refits += 1;
        let can_refit =
            self.refits <= MAX_REFITS && !self.conversation.0.borrow().options.measure_only;
        if can_refit { Ok(()) } else { Err(error) }
    }

    /// Differs between conversations, so that those that failed together do not retry together.
    fn jitter(&self) -> f64 {
        let prefix = self.conversation.0.borrow().state.archive.prefix;
        (prefix.sign(Fingerprint(self.now.to_bits())) % 1024) as f64 / 1024.0
    }
}

impl Drop for Delivery {
    fn drop(&mut self) {
        let mut inner = self.conversation.0.borrow_mut();
        inner.rests = self.chain.rests();
        if let Some(checkpoint) = self.checkpoint.take() {
            inner.roll_back(checkpoint);
        }
        inner.undoable_entries = None;
    }
}

fn describe(model: &Serving, failure: &Failure, class: &Classification) -> Error {
    let kind = serde_json::to_value(class.kind).unwrap_or_default();
    // An authentication error often quotes the key.
    let said = if class.kind == ErrorKind::Auth {
        "the credentials were refused".into()
    } else {
        redact::summary(&failure.text)
    };
    let mut error = Error::new(
        Code::ModelFailed,
        format!("{} failed ({}): {said}", model.id, kind.as_str().unwrap_or("")),
    );
    for (name, value) in
        [("status", failure.status.map(u32::from)), ("retryAfterMs", class.retry_after_ms)]
    {
        error.details.extend(value.map(|value| (name.to_owned(), value.into())));
    }
    error.with("kind", kind).with("model", model.id.as_str())
}
