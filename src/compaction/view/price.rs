//! What a view costs.

use super::{Scene, Shown, View};
use crate::effect::Source;
use crate::ledger::{Fingerprint, Kind, Part, Price, Prose, Shape};
use crate::tokens::Meter;

impl<'a> View<'a> {
    pub fn price_of(&self, shown: &Shown<'a>, meter: &Meter) -> Price {
        match *shown {
            Shown::Message(index, edits) => {
                meter.message(&mut self.parts(index, edits).map(|(_, part, text)| (part, text)))
            }
            Shown::Ours(_, ref text) => {
                Price { all: meter.text(text.extent), uncertain: 0.0 }
                    + meter.message(&mut std::iter::empty())
            }
        }
    }

    /// The price of the messages from the view's `start`th on.
    pub fn price_from(&self, start: usize, meter: &Meter) -> Price {
        let tail = self.tail.start + start.saturating_sub(self.head.len())..self.tail.end;
        let head = self.head.iter().skip(start).map(|shown| self.price_of(shown, meter));
        head.fold(self.scene.history.price(tail, meter), |sum, price| sum + price)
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

    /// Every text that `meter` would price, for the exact counter.
    pub fn texts(&self, meter: &Meter) -> Vec<(Fingerprint, Source)> {
        let literal = |text: &Prose| (text.extent.hash, Source::Literal(text.clone()));
        let original = |part: &Part, source| {
            (!matches!(part.kind, Kind::Media | Kind::Sealed)).then_some((part.extent.hash, source))
        };
        let mut texts = Vec::new();
        for (at, part) in self.scene.header.parts(0..self.scene.header.len()) {
            match &part.shape {
                Shape::Schema(schema) if meter.profile.compact_tools => {
                    texts.extend(schema.texts.iter().map(literal))
                }
                _ => texts.extend(original(part, Source::Header(at))),
            }
        }
        for (at, part, text) in self.all_parts() {
            texts.extend(text.map(literal).or(original(part, Source::History(at))));
        }
        for shown in &self.head {
            if let Shown::Ours(_, text) = shown {
                texts.push(literal(text));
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
