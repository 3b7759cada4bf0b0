//! How large a request is: by the provider's last count where that still applies, else by estimate.

use serde::{Deserialize, Serialize};

use crate::compaction::View;
use crate::ledger::Mark;
use crate::tokens::{Calibration, Meter, PLAUSIBLE_RATIO};

/// Added to an estimate that nothing has confirmed.
const MARGIN: f64 = 1.25;
/// Added to an estimate that earlier reports have calibrated.
const CALIBRATED_MARGIN: f64 = 1.05;
/// Hosted tools and gateways add prompts that we never see, but not more than this.
const MAX_HIDDEN_TOKENS: f64 = 45_000.0;
/// Disagreement that says nothing, however small the request.
const NOISE_TOKENS: f64 = 300.0;

/// What a size rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "SizeBasis"))]
pub enum Basis {
    /// The provider's count of the last request, plus what was added.
    Usage,
    /// The exact counter, scaled to the model.
    Count,
    /// The estimate, scaled by earlier reports.
    Calibrated,
    /// The estimate, with a margin.
    #[default]
    Estimate,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Size {
    pub tokens: f64,
    /// What the provider's count is very unlikely to exceed.
    pub ceiling: f64,
    /// `tokens` over the meter's own price, as far as a tokenizer could explain it.
    pub factor: f64,
    pub basis: Basis,
}

impl Size {
    pub fn tokens(self) -> u32 {
        self.tokens.ceil() as u32
    }
}

/// A request that was prepared.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Reading {
    pub model: String,
    pub request: Mark,
    /// Its price by plain estimate.
    estimate: f64,
    /// The part of that which a provider may not charge for at all: reasoning and media.
    uncertain: f64,
    /// Predicted, or in an anchor, reported.
    pub tokens: u32,
}

/// What to make of a provider's count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Believed,
    /// Probably summed over several steps.
    TooHigh,
    /// Probably taken after the provider silently cut the prompt.
    TooLow,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gauge {
    calibrations: Vec<(String, Calibration)>,
    /// The last request that the provider counted, while later requests still start with it.
    anchor: Option<Reading>,
    /// The last count that seemed too high or too low.
    doubted: Option<Reading>,
    pub last: Option<Reading>,
}

impl Reading {
    pub fn new(model: &str, view: &View, meter: &Meter, tokens: u32) -> Self {
        let price = view.price(&meter.unscaled());
        Self {
            model: model.into(),
            request: view.mark(view.len()),
            estimate: price.all,
            uncertain: price.uncertain,
            tokens,
        }
    }

    fn is_start_of(&self, model: &str, view: &View) -> bool {
        self.model == model && view.extends(self.request)
    }

    /// The reported and the estimated growth from this request to a `later` one.
    fn growth(&self, later: &Self) -> (f64, f64) {
        (f64::from(later.tokens) - f64::from(self.tokens), later.estimate - self.estimate)
    }

    fn explains(&self, later: &Self) -> bool {
        let (reported, estimated) = self.growth(later);
        reported
            <= estimated.max(0.0) * PLAUSIBLE_RATIO.end()
                + NOISE_TOKENS
                + f64::from(self.tokens) / 2.0
    }
}

impl Gauge {
    /// Measures `view`. The `meter` must be unscaled.
    pub fn measure(&self, model: &str, view: &View, meter: &Meter) -> Size {
        let calibration = self.calibration(model);
        let price = view.price(meter).all;
        let (doubt, is_exact) = (meter.profile.doubt, meter.counts.is_some());
        let (tokens, ceiling, basis) = match (&self.anchor, calibration.level()) {
            (Some(anchor), _) if anchor.is_start_of(model, view) => {
                let added = view.price_from(anchor.request.messages, meter).all;
                let (counted, growth) = (f64::from(anchor.tokens), calibration.growth());
                // A discount that was learned on other text may not hold for this.
                let most = added * growth.max(1.0) * if is_exact { doubt } else { MARGIN };
                (counted + added * growth, counted + most, Basis::Usage)
            }
            (_, level) if is_exact => {
                let tokens = price * level.unwrap_or(1.0);
                (tokens, view.ceiling(tokens.max(price), doubt, meter), Basis::Count)
            }
            (_, Some(level)) => (
                price * level * CALIBRATED_MARGIN,
                view.ceiling(price * level, MARGIN, meter),
                Basis::Calibrated,
            ),
            (_, None) => (price * MARGIN, view.ceiling(price, MARGIN, meter), Basis::Estimate),
        };
        let factor = (tokens / price).clamp(*PLAUSIBLE_RATIO.start(), *PLAUSIBLE_RATIO.end());
        Size { tokens, ceiling, factor, basis }
    }

    /// Notes the request that is about to be sent.
    pub fn record(&mut self, reading: Reading, view: &View) {
        for earlier in [&mut self.anchor, &mut self.doubted] {
            earlier.take_if(|earlier| !earlier.is_start_of(&reading.model, view));
        }
        self.last = Some(reading);
    }

    /// Takes the provider's count of the last request. A server that `cuts_silently` gets less
    /// benefit of the doubt.
    pub fn observe(&mut self, reported: u32, window: u32, cuts_silently: bool) -> Verdict {
        let Some(last) = self.last.clone() else { return Verdict::Believed };
        let reading = Reading { tokens: reported, ..last };
        let verdict = if cuts_silently && self.falls_short(&reading) {
            Verdict::TooLow
        } else {
            self.judge(&reading, window)
        };
        match verdict {
            Verdict::TooHigh | Verdict::TooLow => self.doubted = Some(reading),
            Verdict::Believed => self.believe(reported),
        }
        verdict
    }

    /// Anchors on a count of the last request, and calibrates by it.
    pub fn believe(&mut self, reported: u32) {
        let Some(last) = self.last.clone() else { return };
        let reading = Reading { tokens: reported, ..last };
        let mut calibration = self.calibration(&reading.model);
        calibration.learn_level(reported.into(), reading.estimate);
        if let Some((reported, estimated)) =
            self.anchor.as_ref().map(|anchor| anchor.growth(&reading))
        {
            calibration.learn_growth(reported, estimated);
        }
        self.calibrations.retain(|(model, _)| *model != reading.model);
        self.calibrations.push((reading.model.clone(), calibration));
        (self.anchor, self.doubted) = (Some(reading), None);
    }

    /// Whether the last request, before the provider's count is in, could be longer than `tokens`.
    pub fn may_pass(&self, tokens: u32) -> bool {
        let counted = self.anchor.as_ref().map_or(0, |anchor| anchor.tokens);
        let doubt = |last: &Reading| last.tokens.saturating_sub(counted) / 10 + 8;
        self.last.as_ref().is_some_and(|last| last.tokens.saturating_add(doubt(last)) > tokens)
    }

    /// Whether a count is lower than even one dropped message would make it.
    fn falls_short(&self, reading: &Reading) -> bool {
        let (reported, certain) = (f64::from(reading.tokens), reading.estimate - reading.uncertain);
        let fills_a_window = reading
            .tokens
            .checked_next_power_of_two()
            .is_some_and(|round| round - reading.tokens <= 8);
        let expected = match (&self.anchor, self.calibration(&reading.model).level()) {
            (Some(anchor), _) => {
                f64::from(anchor.tokens) + (reading.estimate - anchor.estimate) * 0.6
                    - reading.uncertain
            }
            (None, Some(level)) => certain * level * 0.85,
            (None, None) if fills_a_window => certain,
            (None, None) => certain * 0.7,
        };
        reported + 16.0 < expected
    }

    fn judge(&self, reading: &Reading, window: u32) -> Verdict {
        let reported = f64::from(reading.tokens);
        let certain = reading.estimate - reading.uncertain;
        let shrank = self.anchor.as_ref().is_some_and(|anchor| {
            let (reported, estimated) = anchor.growth(reading);
            reported + NOISE_TOKENS < (estimated - reading.uncertain) * 0.3
        });
        let is_explained = match &self.anchor {
            Some(anchor) => anchor.explains(reading),
            None => reported <= reading.estimate * PLAUSIBLE_RATIO.end() + MAX_HIDDEN_TOKENS,
        };
        // A second odd count that has merely grown with the request shows a real jump, not a sum, or
        // a real fall, as when a provider clears old results, not a cut.
        let is_confirmed = self.doubted.as_ref().is_some_and(|doubted| {
            let (reported, estimated) = doubted.growth(reading);
            estimated > 0.0
                && (estimated / 2.0..=estimated * 2.0 + NOISE_TOKENS).contains(&reported)
        });
        if (shrank && !is_confirmed) || reported + NOISE_TOKENS < certain * PLAUSIBLE_RATIO.start()
        {
            Verdict::TooLow
        } else if (is_explained || is_confirmed)
            && (reading.tokens <= window || reported <= reading.estimate * 2.0)
        {
            Verdict::Believed
        } else {
            Verdict::TooHigh
        }
    }

    fn calibration(&self, model: &str) -> Calibration {
        let known = self.calibrations.iter().find(|(other, _)| other == model);
        known.map(|(_, calibration)| *calibration).unwrap_or_default()
    }
}
