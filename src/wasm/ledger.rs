//! Filling a conversation's ledgers. Text comes through the inbox and is not kept.

use wasm_bindgen::prelude::*;

use super::conversation::CoreConversation;
use super::convert::named;
use super::inbox;
use crate::conversation::List;
use crate::ledger::{Kind, Label, Message, Part, PartReader, Role};
use crate::tokens::Detail;

/// Collects the parts of one message.
#[wasm_bindgen]
#[derive(Default)]
pub struct MessageWriter {
    parts: Vec<Part>,
    label: Label,
    /// Only for a text longer than the inbox.
    reader: Option<PartReader>,
}

#[wasm_bindgen]
impl MessageWriter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Describes the part whose text comes next.
    pub fn label(
        &mut self,
        kind: &str,
        call_id: Option<String>,
        tool: Option<String>,
        is_error: bool,
        is_running: bool,
        detail: Option<String>,
    ) {
        let detail = match detail.as_deref() {
            Some("low") => Detail::Low,
            Some("high") => Detail::High,
            Some("original") => Detail::Original,
            _ => Detail::Auto,
        };
        self.label = Label {
            kind: named(kind).unwrap_or(Kind::Opaque),
            call_id,
            tool,
            is_error,
            is_running,
            detail,
        };
    }

    /// Takes `length` bytes of that text from the inbox.
    pub fn take(&mut self, core: &CoreConversation, length: usize, is_last: bool) {
        inbox::read(length, |text| match (self.reader.take(), is_last) {
            (None, true) => {
                self.parts.push(core.conversation.measure(std::mem::take(&mut self.label), text))
            }
            (reader, _) => {
                let mut reader =
                    reader.unwrap_or_else(|| PartReader::new(std::mem::take(&mut self.label)));
                reader.feed(text);
                if is_last { self.parts.push(reader.finish()) } else { self.reader = Some(reader) }
            }
        });
    }
}

#[wasm_bindgen]
impl CoreConversation {
    /// Makes the writer's parts the message at `index`.
    #[wasm_bindgen(js_name = setMessage)]
    pub fn set_message(
        &self,
        is_header: bool,
        index: usize,
        role: &str,
        writer: &mut MessageWriter,
    ) {
        let message =
            Message::new(named(role).unwrap_or(Role::User), writer.parts.drain(..).collect());
        self.conversation.update(list(is_header), |ledger| ledger.set(index, message));
    }

    pub fn seal(&self, is_header: bool, length: usize) {
        self.conversation.update(list(is_header), |ledger| ledger.seal(length));
    }

    /// The file's content is the writer's one part.
    #[wasm_bindgen(js_name = alreadyRead)]
    pub fn already_read(&self, path: &str, writer: &mut MessageWriter) -> bool {
        writer.parts.pop().is_some_and(|content| self.conversation.already_read(path, &content))
    }
}

fn list(is_header: bool) -> List {
    if is_header { List::Header } else { List::History }
}
