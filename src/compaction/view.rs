//! The request as the model will see it: the history with a [`Fold`] applied.

use serde::Serialize;

use super::fold::{Edit, Fold};
use super::wording;
use crate::effect::Source;
use crate::ledger::{Fingerprint, Kind, Ledger, Mark, Message, Part, Position, Prose, Role, Shape};
use crate::models::Family;
use crate::tokens::Meter;

/// A run of the request's messages, as the host is to build it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs)]
pub enum Segment {
    /// The caller's messages `from..to`, untouched.
    Keep { from: usize, to: usize },
    /// One of the caller's messages, with these parts replaced by text, or removed.
    Rewrite {
        message: usize,
        #[cfg_attr(test, ts(as = "Vec<(usize, Option<String>)>"))]
        parts: Vec<(usize, Option<Prose>)>,
        /// The model wants its calls signed, and these may not be.
        unsigned: bool,
    },
    /// A message of our own.
    Insert {
        role: Role,
        #[cfg_attr(test, ts(as = "String"))]
        text: Prose,
    },
}

/// What a view is made from.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    /// The system prompt and the tools.
    pub header: &'a Ledger,
    pub history: &'a Ledger,
    pub family: Family,
}

#[derive(Clone)]
pub(crate) enum Shown<'a> {
    Message(usize, &'a [Edit]),
    Ours(Role, Prose),
}

pub(crate) struct View<'a> {
    scene: Scene<'a>,
    unsigned: usize,
    pub messages: Vec<Shown<'a>>,
}

impl<'a> View<'a> {
    pub fn new(scene: Scene<'a>, fold: &'a Fold) -> Self {
        Self::until(scene, fold, scene.history.len())
    }

    pub(super) fn empty(scene: Scene<'a>) -> Self {
        Self { scene, unsigned: 0, messages: Vec::new() }
    }

    /// The view of the first `end` messages of the history.
    pub(super) fn until(scene: Scene<'a>, fold: &'a Fold, end: usize) -> Self {
        let mut view = Self {
            scene,
            unsigned: fold.unsigned,
            messages: Vec::with_capacity(end.saturating_sub(fold.cut) + 4),
        };
        // The note goes before the newest request, so that the user has the last word.
        let requests = fold.carried.iter().filter(|&&index| fold.is_request(&scene.history[index]));
        let note_at = requests.skip(1).last().copied().unwrap_or(fold.cut);
        for index in fold.carried.iter().copied().chain(fold.cut..=end) {
            let main_note = fold.note.iter().filter(|_| index == note_at);
            let pin_notes = fold.pin_notes.iter().filter(|note| note.after.messages == index);
            main_note
                .chain(pin_notes.map(|note| &note.text))
                .for_each(|note| view.say(note.clone()));
            if index < end {
                view.show(index, fold.edits_of(index));
            }
        }
        view
    }

    fn show(&mut self, index: usize, edits: &'a [Edit]) {
        let removed = edits.iter().filter(|edit| edit.text.is_none()).count();
        if removed == 0 || removed < self.scene.history[index].parts.len() {
            self.messages.push(Shown::Message(index, edits));
        }
    }

    /// Appends a user message of our own.
    pub(super) fn say(&mut self, text: Prose) {
        let follows_tool = matches!(self.messages.last(), Some(&Shown::Message(index, _)) if self.scene.history[index].role == Role::Tool);
        if follows_tool && !self.scene.family.accepts_user_after_tool() {
            self.messages.push(Shown::Ours(Role::Assistant, wording::ACKNOWLEDGEMENT.into()));
        }
        self.messages.push(Shown::Ours(Role::User, text));
    }

    /// The remaining parts of one message, each with its replacement text if it has one.
    pub fn parts(
        &self,
        message: usize,
        edits: &'a [Edit],
    ) -> impl Iterator<Item = (Position, &'a Part, Option<&'a Prose>)> {
        self.scene.history.parts([message]).filter_map(move |(at, part)| {
            match edits.binary_search_by_key(&at, |edit| edit.at) {
                Ok(found) => edits[found].text.as_ref().map(|text| (at, part, Some(text))),
                Err(_) => Some((at, part, None)),
            }
        })
    }

    /// The remaining parts of all the caller's messages.
    pub fn all_parts(&self) -> impl Iterator<Item = (Position, &'a Part, Option<&'a Prose>)> {
        let messages = self.messages.iter().filter_map(|shown| match *shown {
            Shown::Message(index, edits) => Some((index, edits)),
            Shown::Ours(..) => None,
        });
        messages.flat_map(|(index, edits)| self.parts(index, edits))
    }

    pub fn price_of(&self, shown: &Shown<'a>, meter: &Meter) -> f64 {
        let content = match *shown {
            Shown::Message(index, edits) => {
                self.parts(index, edits).map(|(_, part, text)| meter.part(part, text)).sum()
            }
            Shown::Ours(_, ref text) => meter.text(text.extent),
        };
        content + meter.fixed(meter.profile.per_message)
    }

    /// The price of the messages from the view's `start`th on.
    pub fn price_from(&self, start: usize, meter: &Meter) -> f64 {
        self.messages[start..].iter().map(|shown| self.price_of(shown, meter)).sum()
    }

    pub fn price(&self, meter: &Meter) -> f64 {
        let (system, tools) = self.scene.header_prices(meter);
        system + tools + self.price_from(0, meter)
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

    pub fn hash_of(&self, shown: &Shown<'a>) -> Fingerprint {
        match *shown {
            Shown::Message(index, []) => self.scene.history[index].hash,
            Shown::Message(index, edits) => {
                let parts = self.parts(index, edits);
                let identities = parts.map(|(_, part, text)| {
                    part.identity(text.map_or(part.extent, |text| text.extent).hash)
                });
                Message::hash_of(self.scene.history[index].role, identities)
            }
            Shown::Ours(role, ref text) => Message::hash_of_text(role, text),
        }
    }

    /// Names the header and the view's first `messages` messages.
    pub fn mark(&self, messages: usize) -> Mark {
        let hashes = self.messages.iter().take(messages).map(|shown| self.hash_of(shown));
        Mark { messages, hash: hashes.fold(self.scene.header_hash(), Fingerprint::then) }
    }

    /// Whether this request starts with the one that `mark` names.
    pub fn extends(&self, mark: Mark) -> bool {
        mark.messages <= self.messages.len() && self.mark(mark.messages) == mark
    }

    /// Every text that `meter` would price, for the exact counter.
    pub fn texts(&self, meter: &Meter) -> Vec<(Fingerprint, Source)> {
        let literal = |text: &Prose| (text.extent.hash, Source::Literal(text.clone()));
        let is_countable = |part: &Part| !matches!(part.kind, Kind::Media | Kind::Sealed);
        let mut texts = Vec::new();
        for (at, part) in self.scene.header.parts(0..self.scene.header.len()) {
            match &part.shape {
                Shape::Schema(schema) if meter.profile.compact_tools => {
                    texts.extend(schema.texts.iter().map(literal))
                }
                _ => texts
                    .extend(is_countable(part).then_some((part.extent.hash, Source::Header(at)))),
            }
        }
        for (at, part, text) in self.all_parts() {
            texts.extend(
                text.map(literal)
                    .or(is_countable(part).then_some((part.extent.hash, Source::History(at)))),
            );
        }
        for shown in &self.messages {
            if let Shown::Ours(_, text) = shown {
                texts.push(literal(text));
            }
        }
        texts
    }

    fn is_unsigned(&self, shown: &Shown<'a>) -> bool {
        let &Shown::Message(index, edits) = shown else { return false };
        self.scene.family.signs_calls()
            && (index < self.unsigned || edits.iter().any(|edit| edit.text.is_none()))
            && self.scene.history[index].has(Kind::Call)
    }

    pub fn layout(&self) -> Vec<Segment> {
        let mut layout = Vec::new();
        for shown in &self.messages {
            let unsigned = self.is_unsigned(shown);
            match (shown, layout.last_mut()) {
                (&Shown::Message(index, []), Some(Segment::Keep { to, .. }))
                    if *to == index && !unsigned =>
                {
                    *to += 1
                }
                (&Shown::Message(index, []), _) if !unsigned => {
                    layout.push(Segment::Keep { from: index, to: index + 1 })
                }
                (&Shown::Message(message, edits), _) => {
                    let parts =
                        edits.iter().map(|edit| (edit.at.part, edit.text.clone())).collect();
                    layout.push(Segment::Rewrite { message, parts, unsigned });
                }
                (Shown::Ours(role, text), _) => {
                    layout.push(Segment::Insert { role: *role, text: text.clone() })
                }
            }
        }
        layout
    }
}

impl Scene<'_> {
    pub fn header_hash(&self) -> Fingerprint {
        self.header.mark(self.header.len()).hash
    }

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
