//! The one unit in which a request is measured, cut and reported.

use serde::Deserialize;

use super::profile::Profile;
use crate::ledger::{ByFingerprint, Extent, Kind, Part, Price, Prose, Shape};

/// How text is measured when no provider has counted it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Estimator {
    /// By weighing character classes.
    #[default]
    Classes,
    /// As characters ÷ 4.
    Characters,
    /// Always with the exact counter.
    Exact,
}

/// The exact counter that the host offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CounterKind {
    /// There is none.
    #[default]
    None,
    /// It counts in a public vocabulary, so its counts are scaled to the model.
    Vocabulary,
    /// It counts in the model's own tokens.
    Host,
}

/// Exact counts, by the fingerprint of the text.
pub(crate) type Counts = ByFingerprint<u32>;

/// Prices parts for one model.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    pub profile: Profile,
    pub estimator: Estimator,
    pub counter: CounterKind,
    /// Present once the exact counter is in use.
    pub counts: Option<Counts>,
    /// Scales every price, to agree with the provider's report or to add a margin.
    pub factor: f64,
}

/// Encrypted reasoning is base64 over text of about four bytes a token.
const SEALED_UNITS_PER_TOKEN: f64 = 5.0;

impl Meter {
    pub fn new(profile: Profile, estimator: Estimator) -> Self {
        Self { profile, estimator, counter: CounterKind::None, counts: None, factor: 1.0 }
    }

    /// The same meter, with neither counts nor a factor.
    pub fn unscaled(&self) -> Self {
        Self::new(self.profile, self.estimator)
    }

    /// This meter's figure for a price by the unscaled one.
    pub fn scale(&self, price: Price) -> Price {
        Price { all: self.fixed(price.all), uncertain: self.fixed(price.uncertain) }
    }

    /// The price of a message of these parts, each with its replacement text if it has one.
    pub fn message(&self, parts: &mut dyn Iterator<Item = (&Part, Option<&Prose>)>) -> Price {
        let framing = Price { all: self.fixed(self.profile.per_message), uncertain: 0.0 };
        parts.fold(framing, |sum, (part, replacement)| {
            let all = self.part(part, replacement);
            let is_uncertain = part.kind.is_reasoning() || part.kind == Kind::Media;
            sum + Price { all, uncertain: if is_uncertain { all } else { 0.0 } }
        })
    }

    /// The price of a part, or of the text that replaces it.
    pub fn part(&self, part: &Part, replacement: Option<&Prose>) -> f64 {
        let profile = &self.profile;
        let content = match (replacement, &part.shape) {
            (Some(text), _) => self.content(text.extent),
            (None, Shape::Media(media, detail)) => profile.pricing.cost(*media, *detail).into(),
            (None, Shape::Schema(schema)) if profile.compact_tools => {
                schema.texts.iter().map(|text| self.content(text.extent)).sum::<f64>()
                    + f64::from(schema.overhead)
            }
            (None, _) if part.kind == Kind::Link => 0.0,
            (None, _) if matches!(part.kind, Kind::Sealed | Kind::Encrypted) => {
                f64::from(part.extent.length) / SEALED_UNITS_PER_TOKEN
            }
            (None, _) => self.count(part.extent, part.kind == Kind::Call),
        };
        let framing = match part.kind {
            Kind::Call => profile.per_call,
            Kind::Result => profile.per_result,
            Kind::Schema => profile.per_tool,
            Kind::Author => 1.0,
            _ => 0.0,
        };
        self.fixed(content + framing)
    }

    pub fn text(&self, extent: Extent) -> f64 {
        self.fixed(self.content(extent))
    }

    /// The price of an overhead from the profile.
    pub fn fixed(&self, tokens: f64) -> f64 {
        tokens * self.factor
    }

    /// How many estimated tokens of new text `price` buys.
    pub fn affords(&self, price: f64) -> u32 {
        (price / (self.factor * self.profile.ratio)) as u32
    }

    /// The same for text like `sample`, which may cost more than its estimate suggests.
    pub fn affords_like(&self, price: f64, sample: Extent) -> u32 {
        self.affords(price).min((price * f64::from(sample.estimate) / self.text(sample)) as u32)
    }

    fn content(&self, extent: Extent) -> f64 {
        self.count(extent, false)
    }

    fn count(&self, extent: Extent, is_arguments: bool) -> f64 {
        let exact = self.counts.as_ref().and_then(|counts| counts.get(&extent.hash).copied());
        match (exact, self.estimator) {
            (Some(tokens), _) if self.counter == CounterKind::Host => tokens.into(),
            (None, Estimator::Characters) => {
                f64::from(extent.length.div_ceil(4)) * self.profile.ratio
            }
            _ => self.profile.convert(exact.unwrap_or(extent.estimate), extent, is_arguments),
        }
    }
}
