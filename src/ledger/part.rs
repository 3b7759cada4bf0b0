//! What the core remembers of one piece of a message.

use std::rc::Rc;

use memchr::{memchr2_iter, memchr3_iter};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Fingerprint, KnownEstimates, Schema};
use crate::tokens::media::{Detail, Media, Probe};
use crate::tokens::{Texture, estimate};

/// What a part is. Formats map their own block types onto these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "PartKind"))]
pub enum Kind {
    /// Plain text.
    #[default]
    Text,
    /// The model's thinking. It can be dropped, but never edited.
    Reasoning,
    /// Thinking that the provider encrypted.
    Sealed,
    /// A tool call; the text is its arguments.
    Call,
    /// A tool's answer.
    Result,
    /// An image, document or recording; the text is a URL, often a `data:` one.
    Media,
    /// A document that is sent, and priced, as text.
    Document,
    /// The name of a message's author.
    Author,
    /// A tool definition; the text is `{ name, description, inputSchema }` as JSON.
    Schema,
    /// Anything the format does not know; the text is its JSON. It is never edited.
    Opaque,
    /// The id that ties a message to reasoning on the provider's side. It costs nothing.
    Link,
    /// What a provider's own tool returned, which only it can read. It is never edited.
    Encrypted,
}

impl Kind {
    /// Whether its text is what the model reads.
    pub(crate) fn is_readable(self) -> bool {
        !matches!(self, Self::Media | Self::Sealed | Self::Link | Self::Encrypted)
    }

    pub(crate) fn is_reasoning(self) -> bool {
        matches!(self, Self::Reasoning | Self::Sealed | Self::Link)
    }
}

/// The size and identity of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extent {
    pub hash: Fingerprint,
    pub estimate: u32,
    /// In UTF-16 units, as the host measures and slices text.
    pub length: u32,
    pub texture: Texture,
}

impl Extent {
    pub fn of(text: &str) -> Self {
        Self::measure(text, &KnownEstimates::default())
    }

    fn measure(text: &str, known: &KnownEstimates) -> Self {
        let hash = Fingerprint::of(text);
        Self {
            hash,
            estimate: known.get(hash).unwrap_or_else(|| estimate(text)),
            length: utf16_length(text),
            texture: Texture::default().and(text),
        }
    }
}

pub(crate) fn utf16_length(text: &str) -> u32 {
    if text.is_ascii() {
        return text.len() as u32;
    }
    // Four bytes make a surrogate pair. This is many times quicker than decoding.
    let bytes = text.as_bytes();
    let pairs =
        memchr3_iter(0xf0, 0xf1, 0xf2, bytes).count() + memchr2_iter(0xf3, 0xf4, bytes).count();
    (text.chars().count() + pairs) as u32
}

/// Everything about a part except its text.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// What the part is.
    pub kind: Kind,
    /// The call that this part makes, answers, or (for media) arrived in the answer to.
    pub call_id: Option<String>,
    /// The tool that a call names.
    pub tool: Option<String>,
    /// The result reports a failure.
    pub is_error: bool,
    /// More results will follow for the same call.
    pub is_running: bool,
    /// The detail requested for an image.
    pub detail: Detail,
}

/// One piece of a message, without its text.
#[derive(Clone, Debug)]
pub struct Part {
    pub(crate) kind: Kind,
    pub(crate) extent: Extent,
    pub(crate) call: Option<Fingerprint>,
    pub(crate) tool: Option<Rc<str>>,
    pub(crate) is_error: bool,
    pub(crate) is_running: bool,
    pub(crate) shape: Shape,
}

/// What pricing needs to know beyond the size of the text.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Plain,
    Media(Media, Detail),
    Schema(Rc<Schema>),
}

impl Part {
    /// Measures a part whose text is at hand.
    pub fn new(label: Label, text: &str) -> Self {
        Self::measure(label, text, &KnownEstimates::default())
    }

    pub(crate) fn measure(label: Label, text: &str, known: &KnownEstimates) -> Self {
        let shape = match label.kind {
            Kind::Media => {
                let mut reader = PartReader::new(label);
                reader.feed(text);
                return reader.finish();
            }
            Kind::Schema => Shape::Schema(Rc::new(Schema::read(text))),
            _ => Shape::Plain,
        };
        Self::labelled(label, Extent::measure(text, known), shape)
    }

    fn labelled(label: Label, extent: Extent, shape: Shape) -> Self {
        let Label { kind, is_error, is_running, .. } = label;
        let (call, tool) =
            (label.call_id.as_deref().map(Fingerprint::of), label.tool.map(Rc::from));
        Self { kind, extent, call, tool, is_error, is_running, shape }
    }

    /// A result, or media inside one.
    pub(crate) fn answers_call(&self) -> bool {
        self.call.is_some() && self.kind != Kind::Call
    }

    /// Identifies this part as it would be with the text `hash`.
    pub(crate) fn identity(&self, hash: Fingerprint) -> Fingerprint {
        let detail = if let Shape::Media(_, detail) = self.shape { detail as u64 } else { 0 };
        Fingerprint(self.call.unwrap_or_default().0 ^ self.kind as u64 ^ detail << 8).then(hash)
    }
}

/// Measures a part whose text arrives in pieces, in bounded memory.
pub struct PartReader {
    label: Label,
    hasher: Xxh3Default,
    extent: Extent,
    reading: Reading,
}

enum Reading {
    Plain,
    Media(Box<Probe>),
    Schema(String),
}

impl PartReader {
    /// Starts on a part.
    pub fn new(label: Label) -> Self {
        let reading = match label.kind {
            Kind::Media => Reading::Media(Box::default()),
            Kind::Schema => Reading::Schema(String::new()),
            _ => Reading::Plain,
        };
        Self { label, hasher: Xxh3Default::new(), extent: Extent::default(), reading }
    }

    /// Takes the next piece of the text.
    pub fn feed(&mut self, piece: &str) {
        self.hasher.update(piece.as_bytes());
        self.extent.length = self.extent.length.saturating_add(utf16_length(piece));
        match &mut self.reading {
            Reading::Media(probe) => return probe.feed(piece.as_bytes()),
            Reading::Schema(json) => json.push_str(piece),
            Reading::Plain => {}
        }
        self.extent.estimate = self.extent.estimate.saturating_add(estimate(piece));
        self.extent.texture = self.extent.texture.and(piece);
    }

    /// The measured part.
    pub fn finish(self) -> Part {
        let shape = match self.reading {
            Reading::Plain => Shape::Plain,
            Reading::Media(probe) => Shape::Media(probe.finish(), self.label.detail),
            Reading::Schema(json) => Shape::Schema(Rc::new(Schema::read(&json))),
        };
        Part::labelled(
            self.label,
            Extent { hash: Fingerprint(self.hasher.digest()), ..self.extent },
            shape,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_text_as_javascript_does() {
        let text = "aé한😀\u{40000}\u{80000}\u{e0001}\u{10ffff}";
        assert_eq!(utf16_length(text) as usize, text.encode_utf16().count());
    }
}
