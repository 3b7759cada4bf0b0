//! How much input a request may have, and how much output it may then ask for.

use super::Settings;
use crate::models::Serving;

/// A request that leaves less than this for the reply does not fit.
const MIN_OUTPUT: u32 = 128;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub window: u32,
    /// The output limit that the caller wants, within what the model allows.
    pub output: Option<u32>,
    /// The most that the model is known to write.
    pub max_output: Option<u32>,
    pub threshold: u32,
    /// Above this, too little is left for the reply or for error in the count, so the request is
    /// compacted whatever the threshold and the breaker say.
    pub comfortable: f64,
    /// Above this, the request does not fit.
    pub capacity: f64,
}

impl Limits {
    /// `doubt` is how far above our figure the provider's count may lie.
    pub fn new(
        settings: &Settings,
        model: &Serving,
        requested_output: Option<u32>,
        doubt: f64,
    ) -> Self {
        let window = model.context_window;
        let stated = [requested_output, model.output_cap].into_iter().flatten().min();
        let output = stated.or(model.max_output.filter(|_| model.vendor.fills_in_output_limit()));
        let input = model.max_input.unwrap_or(window).min(window);
        let leaving = |reply: u32| {
            f64::from(input.min(window.saturating_sub(output.unwrap_or(reply).min(reply))))
        };
        Self {
            window,
            output,
            max_output: model.max_output,
            threshold: settings.threshold(window, output.or(model.max_output)).min(input.max(2000)),
            comfortable: leaving((window / 8).max(MIN_OUTPUT)) / doubt,
            capacity: leaving(MIN_OUTPUT),
        }
    }

    /// The size above which a request is compacted.
    pub fn trigger(&self) -> f64 {
        self.comfortable.min(self.threshold.into())
    }

    /// The output limit that fits beside an input of at most `ceiling` tokens.
    pub fn output_beside(&self, ceiling: f64) -> Option<u32> {
        let room = ((f64::from(self.window) - ceiling) as u32).max(MIN_OUTPUT);
        self.output.map(|output| output.min(room))
    }

    /// The most that one of our own tool replies may cost.
    pub fn reply_budget(&self) -> f64 {
        (self.trigger() / 4.0).clamp(300.0, 8000.0)
    }
}
