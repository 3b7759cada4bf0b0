//! What a view costs.

use std::ops::Add;

use super::{Scene, Shown, View};
use crate::effect::Source;
use crate::ledger::{Fingerprint, Kind, Price, Prose, Shape};
use crate::tokens::{Counts, Meter};

impl View<'_> {
    pub fn price_of(&self, shown: &Shown, meter: &Meter) -> Price {
        match *shown {
            Shown::Message(index) => {
                meter.message(&mut self.parts(index).map(|(_, part, text)| (part, text)))
            }
            Shown::Ours(_, ref text) => {
                Price { all: meter.text(text.extent), uncertain: 0.0 }
                    + meter.message(&mut std::iter::empty())
            }
        }
    }

    /// The price of the messages from the view's `start`th on.
    pub fn price_from(&self, start: usize, meter: &Meter) -> Price {
        let head = &self.head.shown;
        let tail = self.tail.start + start.saturating_sub(head.len())..self.tail.end;
        let sum = |meter: &Meter| {
            let prices = head.iter().skip(start).map(|shown| self.price_of(shown, meter));
            prices.fold(Price::default(), Add::add)
        };
        let head_price = if start == 0 && meter.counts.is_none() {
            let wanted = (meter.profile, meter.estimator);
            let known = self.head.estimate.get().filter(|(other, _)| *other == wanted);
            let unscaled = known.map_or_else(|| sum(&meter.unscaled()), |(_, price)| price);
            self.head.estimate.set(Some((wanted, unscaled)));
            meter.scale(unscaled)
        } else {
            sum(meter)
        };
        head_price + self.scene.history.price(tail, meter)
    }

    pub fn price(&self, meter: &Meter) -> Price {
        let (system, tools) = self.scene.header_prices(meter);
        Price { all: system + tools, uncertain: 0.0 } + self.price_from(0, meter)
    }

    /// What the provider's count is very unlikely to exceed, given that ours is `tokens` and may
    /// be low by a factor of `doubt`.
    pub fn ceiling(&self, tokens: f64, doubt: f64, meter: &Meter) -> f64 {
        const UNKNOWN_FRAMING: f64 = 32.0;
        // OpenAI's formula for tools is verified only for flat schemas, and their JSON costs about twice as much.
        let tools =
            if meter.profile.compact_tools { self.scene.header_prices(meter).1 } else { 0.0 };
        tokens * doubt + tools + UNKNOWN_FRAMING
    }

    /// Every text that `meter` would price and that is not among `counts`, for the exact counter.
    pub fn uncounted(&self, meter: &Meter, counts: &Counts) -> Vec<(Fingerprint, Source)> {
        let mut texts = Vec::new();
        let mut add = |hash, source| {
            if !counts.contains_key(&hash) {
                texts.push((hash, source));
            }
        };
        let literal = |text: &Prose| Source::Literal(text.clone());
        for (at, part) in self.scene.header.parts(0..self.scene.header.len()) {
            match &part.shape {
                Shape::Schema(schema) if meter.profile.compact_tools => {
                    schema.texts.iter().for_each(|text| add(text.extent.hash, literal(text)))
                }
                _ if part.kind.is_readable() => add(part.extent.hash, Source::Header(at)),
                _ => {}
            }
        }
        for shown in self.messages() {
            match shown {
                Shown::Ours(_, text) => add(text.extent.hash, literal(&text)),
                Shown::Message(index) => {
                    for (at, part, edit) in self.parts(index) {
                        match edit {
                            Some(text) => add(text.extent.hash, literal(text)),
                            None if part.kind.is_readable() => {
                                add(part.extent.hash, Source::History(at))
                            }
                            None => {}
                        }
                    }
                }
            }
        }
        texts
    }
}

impl Scene<'_> {
    /// The prices of the system prompt and of the tools.
    pub fn header_prices(&self, meter: &Meter) -> (f64, f64) {
        let (mut system, mut tools) = (meter.fixed(meter.profile.per_request), 0.0);
        for message in self.header.messages() {
            let price: f64 = message.parts.iter().map(|part| meter.part(part, None)).sum();
            if message.has(Kind::Schema) {
                tools += price
            } else {
                system += price + meter.fixed(meter.profile.per_message)
            }
        }
        (system, if tools > 0.0 { tools + meter.fixed(meter.profile.tools_preamble) } else { 0.0 })
    }
}
