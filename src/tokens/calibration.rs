//! Learning a model's real token counts from what its provider reports.

use serde::{Deserialize, Serialize};

/// A report further than this from our own figure says more about hidden prompts than about the
/// tokenizer.
pub(crate) const PLAUSIBLE_RATIO: std::ops::RangeInclusive<f64> = 0.5..=3.0;
/// The profile's word counts as much as this many observed tokens.
const PRIOR_TOKENS: f64 = 500.0;
/// How much of the evidence is kept at each step, since the kind of text drifts.
const MEMORY: f64 = 0.9;

/// Reported tokens per estimated token, for one model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// Of the last whole request.
    level: Option<f64>,
    /// Sums over the growth between requests, which hidden prompts do not distort.
    reported: f64,
    estimated: f64,
}

impl Calibration {
    /// The ratio for a whole request, once there has been a report.
    pub fn level(&self) -> Option<f64> {
        self.level.filter(|level| PLAUSIBLE_RATIO.contains(level))
    }

    /// The ratio for text added to a request of known size.
    pub fn growth(&self) -> f64 {
        let ratio = (self.reported + PRIOR_TOKENS) / (self.estimated + PRIOR_TOKENS);
        if PLAUSIBLE_RATIO.contains(&ratio) { ratio } else { 1.0 }
    }

    pub fn learn_level(&mut self, reported: f64, estimated: f64) {
        if PLAUSIBLE_RATIO.contains(&(reported / estimated)) {
            self.level = Some((reported + 50.0) / (estimated + 50.0));
        }
    }

    pub fn learn_growth(&mut self, reported: f64, estimated: f64) {
        if PLAUSIBLE_RATIO.contains(&(reported / estimated)) {
            self.reported = self.reported * MEMORY + reported;
            self.estimated = self.estimated * MEMORY + estimated;
        }
    }
}
