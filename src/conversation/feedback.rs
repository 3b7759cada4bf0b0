//! What providers and servers say back, and what the conversation learns from it.

use super::gauge::Verdict;
use super::{Conversation, Inner, Request};
use crate::compaction::Breaker;
use crate::effect::{Effect, Host};
use crate::event::Event;
use crate::models::{
    Attempt, Choice, Classification, Lesson, Serving, Vendor, WindowSource, round_window_near,
    window_after_truncation,
};
use crate::redact;
use crate::tokens::Usage;

/// A request this small fits any window, so it need not wait to hear which.
const SAFE_TOKENS: u32 = 2000;
const DISCOVERY_WAIT_MS: u32 = 5000;
/// A server may not know a model's window until it has loaded it, so discovery is tried again.
const MAX_DISCOVERIES: usize = 5;

impl Conversation {
    /// Takes the provider's count of the last prepared request. Returns whether the count shows
    /// that the server silently cut the prompt.
    pub fn observe(&self, usage: Usage) -> bool {
        let (model, _) = self.current();
        let inner = &mut *self.0.borrow_mut();
        let Some(predicted) = inner.state.gauge.last.as_ref().map(|last| last.tokens) else {
            return false;
        };
        let verdict =
            inner.state.gauge.observe(usage.input, model.context_window, model.is_local());
        if verdict != Verdict::Believed {
            inner.events.push(Event::UsageIgnored { reported: usage.input, predicted });
        }
        // The large vendors refuse a long prompt rather than cut it.
        let may_truncate = model.is_local()
            || !matches!(model.vendor, Vendor::Anthropic | Vendor::OpenAi | Vendor::Google);
        let is_truncated = verdict == Verdict::TooLow
            && may_truncate
            && usage.input >= if model.is_local() { 256 } else { 1024 };
        let provider = model.provider.as_deref();
        let read = usage.input.max(inner.state.learned.about(&model.id, provider).longest_read);
        if may_truncate && verdict == Verdict::Believed {
            inner.state.learned.update(&model.id, provider, |facts| facts.longest_read = read);
        }
        if is_truncated {
            // The server may have been restarted with a smaller window since it read that much.
            let read = if read < predicted { read } else { usage.input };
            let window = window_after_truncation(read, predicted).min(model.context_window / 8 * 7);
            inner.learn(&model, &Lesson { window: Some(window), ..Lesson::default() });
        }
        is_truncated
    }

    /// Whether the last request may have just passed a local server's window. The loss of one short
    /// message does not show in the count, which then stops a little below a power of two.
    pub(super) fn may_be_cut(&self, model: &Serving, usage: Usage) -> bool {
        let state = &self.0.borrow().state;
        let read = state.learned.about(&model.id, model.provider.as_deref()).longest_read;
        let untested = read.max(SAFE_TOKENS)..model.context_window;
        model.is_local()
            && model.source != WindowSource::Discovered
            && round_window_near(usage.input)
                .is_some_and(|round| untested.contains(&round) && state.gauge.may_pass(round))
    }

    /// Takes the error with which the last prepared request failed. Returns whether the next one
    /// will be fitted differently.
    pub fn observe_error(&self, error: &Classification) -> bool {
        let (model, _) = self.current();
        let inner = &mut *self.0.borrow_mut();
        let Some(tokens) = inner.state.gauge.last.as_ref().map(|last| last.tokens) else {
            return false;
        };
        let attempt =
            Attempt { tokens, output: inner.state.sent_output, window: model.context_window };
        attempt.lesson(error).inspect(|lesson| inner.learn(&model, lesson)).is_some()
    }

    /// Takes a server's answer about a model. It applies from the next request on.
    pub fn discovered(
        &self,
        index: usize,
        id: &str,
        context_window: u32,
        max_output_tokens: Option<u32>,
    ) {
        let model = self.serving(&Choice { index, id: id.into() });
        let inner = &mut *self.0.borrow_mut();
        inner.state.learned.update(id, model.provider.as_deref(), |facts| {
            (facts.discovered_window, facts.discovered_output) =
                (Some(context_window), max_output_tokens);
        });
        inner.events.push(Event::WindowDiscovered { model: id.into(), context_window });
    }

    /// Takes the failure of a `discover` callback.
    pub fn discovery_failed(&self, id: &str, problem: &str) {
        self.0
            .borrow_mut()
            .events
            .push(Event::DiscoveryFailed { model: id.into(), reason: redact::summary(problem) });
    }

    /// The model's limits, after asking its server where they are still unknown.
    pub(super) async fn resolve(&self, host: &Host, request: &Request, choice: &Choice) -> Serving {
        let model = self.serving(choice);
        let tries = self.0.borrow().discoveries.iter().filter(|&other| other == choice).count();
        if !model.awaits_discovery || tries >= MAX_DISCOVERIES {
            return model;
        }
        let tokens = {
            let inner = &mut *self.0.borrow_mut();
            inner.discoveries.push(choice.clone());
            inner.header.estimate().saturating_add(inner.history.estimate())
        };
        // A catalog's tools are chosen to suit the window.
        let waits = tokens > SAFE_TOKENS || request.tools_beside_catalog.is_some();
        host.ask(Effect::Discover { model, wait_ms: if waits { DISCOVERY_WAIT_MS } else { 0 } })
            .await;
        self.serving(choice)
    }
}

impl Inner {
    fn learn(&mut self, model: &Serving, lesson: &Lesson) {
        let Lesson { window, output, input } = *lesson;
        self.state.learned.update(&model.id, model.provider.as_deref(), |facts| {
            (facts.window, facts.output) = (window.or(facts.window), output.or(facts.output));
        });
        if let Some(input) = input {
            self.state.gauge.believe(input);
        }
        self.state.breaker = Breaker::default();
        self.was_refused = window.is_some();
        self.events.push(Event::LimitLearned {
            model: model.id.clone(),
            context_window: window,
            max_output_tokens: output,
        });
    }
}
