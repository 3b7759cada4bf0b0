//! What a conversation asks of its host.

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_bytes::ByteBuf;

use crate::compaction::Segment;
use crate::ledger::{Position, Prose};
use crate::models::{Failure, Serving};
use crate::task;
use crate::tokens::Encoding;
use crate::{Code, Error, Result, redact};

/// A text that the host can produce.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub enum Source {
    /// A part of the history.
    History(Position),
    /// A part of the system prompt or the tool list.
    Header(Position),
    /// The value under this key in the store.
    Stored(String),
    /// The text itself.
    Literal(#[cfg_attr(test, ts(as = "String"))] Prose),
}

/// A range of a text, in UTF-16 units. The host moves either end back by one rather than split a
/// surrogate pair.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs)]
pub struct Slice {
    pub source: Source,
    pub start: u32,
    pub end: u32,
}

impl Slice {
    /// This range of `text`, for a host whose strings are UTF-8.
    pub fn of(&self, text: &str) -> String {
        let mut units = 0;
        let is_inside = |character: &char| {
            units += character.len_utf16() as u32;
            units > self.start && units <= self.end
        };
        text.chars().filter(is_inside).collect()
    }
}

/// One piece of work for the host. Any of them may be answered with [`Reply::Failed`].
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs)]
pub enum Effect {
    /// Count each text exactly. Reply with [`Reply::Counts`].
    Count { vocabulary: Encoding, sources: Vec<Source> },
    /// Reply with these [`Reply::Texts`].
    Read { slices: Vec<Slice> },
    /// Write each text under its key. Reply with [`Reply::Done`].
    Store { writes: Vec<(String, Source)> },
    /// Send the request with these messages to the summariser. Reply with [`Reply::Summary`].
    Summarize { model: Serving, layout: Vec<Segment>, output_limit: u32 },
    /// Shorten a text on the device. Reply with [`Reply::Texts`].
    SummarizeLocally { source: Source },
    /// Reply with up to `length` units of a file's current content, as [`Reply::Texts`].
    ReadFile { path: String, length: u32 },
    /// Start asking the model's server for its window, and wait up to `wait_ms` for the answer.
    /// Whenever it comes, pass it to `Conversation::discovered`. Reply with [`Reply::Done`].
    Discover { model: Serving, wait_ms: u32 },
    /// Add the catalog's tools and system text for a model with this window, and update the header.
    /// `slots` is how many more tools its provider accepts. Reply with [`Reply::Done`].
    Disclose { context_window: u32, slots: Option<u32> },
    /// Send the request with these messages. Reply with [`Reply::Response`] or [`Reply::Refused`].
    Call { model: Serving, layout: Vec<Segment>, output_limit: Option<u32> },
    /// Let this much time pass. Reply with [`Reply::Done`].
    Wait { ms: u32 },
}

/// The host's answer to an [`Effect`].
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs)]
pub enum Reply {
    Done,
    Counts(Vec<u32>),
    Texts(
        #[serde(deserialize_with = "unpack")]
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        Vec<String>,
    ),
    /// `stop` is the provider's own stop reason, and `calls` the number of tool calls in the reply.
    Summary {
        text: String,
        stop: Option<String>,
        calls: u32,
        /// The response, or just its usage, as JSON.
        usage: String,
    },
    /// The response, or just its usage, as JSON.
    Response(String),
    Refused(Failure),
    Failed(String),
}

/// Reads texts from one run of UTF-8, in which each ends with 0xFF. JavaScript's strings would be
/// copied a character at a time, which took a sixth of a compaction.
fn unpack<'de, D: Deserializer<'de>>(packed: D) -> std::result::Result<Vec<String>, D::Error> {
    let (bytes, mut start) = (ByteBuf::deserialize(packed)?, 0);
    let text = |end| {
        let text = str::from_utf8(&bytes[std::mem::replace(&mut start, end + 1)..end]);
        text.map(String::from).map_err(de::Error::custom)
    };
    memchr::memchr_iter(0xff, &bytes).map(text).collect()
}

impl Reply {
    /// Why this is not the reply that was wanted.
    pub(crate) fn problem(self) -> String {
        match self {
            Self::Failed(problem) => redact::summary(&problem),
            _ => "the host's reply does not match the request".into(),
        }
    }
}

/// Work on a conversation, one [`Effect`] at a time.
pub type Task<T> = task::Task<Effect, Reply, Result<T>>;

pub(crate) type Host = task::Host<Effect, Reply>;

impl Host {
    /// Passes each slice's index and text to `visit`. Text arrives in bounded batches, because
    /// WebAssembly memory never shrinks.
    pub(crate) async fn read_each(
        &self,
        slices: &[Slice],
        visit: &mut dyn FnMut(usize, &str),
    ) -> Result<()> {
        const BATCH_LENGTH: u32 = 256 * 1024;
        let mut next = 0;
        while next < slices.len() {
            let mut length = 0;
            let batch = slices[next..].iter().take_while(|slice| {
                let has_room = length < BATCH_LENGTH;
                length += slice.end - slice.start;
                has_room
            });
            let batch: Vec<Slice> = batch.cloned().collect();
            let count = batch.len();
            match self.ask(Effect::Read { slices: batch }).await {
                Reply::Texts(texts) if texts.len() == count => {
                    texts.iter().zip(next..).for_each(|(text, index)| visit(index, text));
                }
                other => {
                    return Err(Error::new(
                        Code::StoreFailed,
                        format!("cannot read the archive: {}", other.problem()),
                    ));
                }
            }
            next += count;
        }
        Ok(())
    }

    pub(crate) async fn read(&self, source: Source, start: u32, end: u32) -> Result<String> {
        let mut found = String::new();
        self.read_each(&[Slice { source, start, end }], &mut |_, text| found.push_str(text))
            .await?;
        Ok(found)
    }
}
