//! Learning a model's real token counts from what its provider reports.

use serde::{Deserialize, Serialize};

/// A report further than this from our own figure says more about hidden prompts than about the
/// tokenizer.
pub(crate) const PLAUSIBLE_RATIO: std::ops::RangeInclusive<f64> = 0.5..=3.0;
/// Growth is judged in stretches of this many estimated tokens: small steps are pooled, since
/// framing and hidden reminders swamp them, and a large step counts as no more than one.
const STRETCH: f64 = 1000.0;
/// How many stretches are remembered, since the kind of text drifts.
const STRETCHES: usize = 8;

/// Reported tokens per estimated token, for one model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// Of the last whole request.
    level: Option<f64>,
    /// Of the growth between requests, which hidden prompts do not distort: each stretch's ratio
    /// and length, newest first.
    stretches: [(f64, f64); STRETCHES],
}

impl Default for Calibration {
    /// The profile's word counts as one stretch.
    fn default() -> Self {
        let mut stretches = [(1.0, 0.0); STRETCHES];
        stretches[0].1 = STRETCH;
        Self { level: None, stretches }
    }
}

impl Calibration {
    /// The ratio for a whole request, once there has been a report.
    pub fn level(&self) -> Option<f64> {
        self.level.filter(|level| PLAUSIBLE_RATIO.contains(level))
    }

    /// The ratio for text added to a request of known size: the mean of the middle half of the
    /// evidence, so that one odd step does not skew the next ones.
    pub fn growth(&self) -> f64 {
        let total: f64 = self.stretches.iter().map(|(_, length)| length).sum();
        let in_middle = |place: f64| place.clamp(0.25, 0.75);
        let mut ratio = 0.0;
        for (index, &(own, length)) in self.stretches.iter().enumerate() {
            let lower = (self.stretches.iter().enumerate())
                .filter(|&(at, &(other, _))| (other, at) < (own, index));
            let below: f64 = lower.map(|(_, (_, length))| length).sum();
            ratio += 2.0 * own * (in_middle((below + length) / total) - in_middle(below / total));
        }
        if PLAUSIBLE_RATIO.contains(&ratio) { ratio } else { 1.0 }
    }

    pub fn learn_level(&mut self, reported: f64, estimated: f64) {
        if PLAUSIBLE_RATIO.contains(&(reported / estimated)) {
            self.level = Some((reported + 50.0) / (estimated + 50.0));
        }
    }

    pub fn learn_growth(&mut self, reported: f64, estimated: f64) {
        if estimated <= 0.0 || !PLAUSIBLE_RATIO.contains(&(reported / estimated)) {
            return;
        }
        if self.stretches[0].1 >= STRETCH {
            self.stretches.rotate_right(1);
            self.stretches[0] = (1.0, 0.0);
        }
        let (ratio, length) = self.stretches[0];
        let pooled = length + estimated;
        self.stretches[0] = ((ratio * length + reported) / pooled, pooled.min(STRETCH));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn growth_after(steps: &[(f64, f64)]) -> f64 {
        let mut calibration = Calibration::default();
        steps
            .iter()
            .for_each(|&(reported, estimated)| calibration.learn_growth(reported, estimated));
        (calibration.growth() * 1000.0).round() / 1000.0
    }

    #[test]
    fn learns_another_tokenizer_from_large_steps_or_small_ones() {
        assert_eq!(growth_after(&[]), 1.0);
        assert_eq!(growth_after(&[(3000.0, 2000.0)]), 1.25);
        assert_eq!(growth_after(&[(3000.0, 2000.0); 3]), 1.5);
        assert_eq!(growth_after(&[(150.0, 100.0); 30]), 1.5);
    }

    #[test]
    fn one_odd_step_changes_nothing() {
        let usual = (1100.0, 1000.0);
        assert_eq!(growth_after(&[usual, usual, usual, (50_000.0, 20_000.0)]), 1.1);
    }
}
