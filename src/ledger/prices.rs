//! Running totals of a ledger's prices, so that a turn prices only what is new in it.

use std::ops::{Add, Range};

use super::Ledger;
use crate::tokens::{Estimator, Meter, Profile};

/// Tokens, by one meter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Price {
    pub all: f64,
    /// The part of that which a provider may not charge for at all: reasoning and media.
    pub uncertain: f64,
}

impl Add for Price {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { all: self.all + other.all, uncertain: self.uncertain + other.uncertain }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    meter: Option<(Profile, Estimator)>,
    /// `before[i]` is the unscaled estimate of messages `0..i`.
    before: Vec<Price>,
}

impl Totals {
    pub fn forget_from(&mut self, index: usize) {
        self.before.truncate(index + 1);
    }
}

impl Ledger {
    /// The price of these messages, untouched.
    pub(crate) fn price(&self, messages: Range<usize>, meter: &Meter) -> Price {
        let price = |index: usize, meter: &Meter| {
            meter.message(&mut self[index].parts.iter().map(|part| (part, None)))
        };
        if meter.counts.is_some() {
            return messages.fold(Price::default(), |sum, index| sum + price(index, meter));
        }
        let totals = &mut *self.totals.borrow_mut();
        let wanted = Some((meter.profile, meter.estimator));
        if totals.meter != wanted {
            *totals = Totals { meter: wanted, before: vec![Price::default()] };
        }
        let unscaled = meter.unscaled();
        for index in totals.before.len() - 1..messages.end {
            totals.before.push(totals.before[index] + price(index, &unscaled));
        }
        let (start, end) = (totals.before[messages.start], totals.before[messages.end]);
        meter.scale(Price { all: end.all - start.all, uncertain: end.uncertain - start.uncertain })
    }
}
