//! What compaction says to the model, outside the note's sections.

use crate::archive::{Entry, RESTORE_TOOL};
use crate::json::quote;
use crate::ledger::{Prose, utf16_length};
use crate::tokens::clip;

/// Bridges a tool result and a user message, for models that reject one directly after the other.
pub(super) const ACKNOWLEDGEMENT: &str = "Noted.";
pub(super) const STUB_FIELD: &str = "_archived";
const EXCERPT_MARKER_TOKENS: u32 = 60;

fn way_back(can_restore: bool) -> String {
    if can_restore { format!("; {RESTORE_TOOL} reads it") } else { String::new() }
}

pub(super) fn stub(entry: &Entry, preview: &str, can_restore: bool) -> String {
    let start =
        if preview.is_empty() { String::new() } else { format!(". It starts: {}", quote(preview)) };
    format!(
        "[{} archived as {}, {} tokens{}{start}]",
        entry.describe(),
        entry.id,
        entry.tokens,
        way_back(can_restore)
    )
}

/// How to divide an excerpt of `tokens` between its head and its tail.
pub(super) fn excerpt_shares(tokens: u32) -> (u32, u32) {
    let text = tokens.saturating_sub(EXCERPT_MARKER_TOKENS);
    (text - text * 2 / 5, text * 2 / 5)
}

pub(super) fn excerpt(id: &str, length: u32, head: &str, tail: &str, can_restore: bool) -> String {
    let (from, to) = (utf16_length(head), length.saturating_sub(utf16_length(tail)));
    let way_back = way_back(can_restore);
    format!(
        "{head}\n[Characters {from} to {to} of {length} are left out. The whole text is archived as {id}{way_back}]\n{tail}"
    )
}

/// The [`excerpt`] of a text that is at hand, in about `tokens`.
pub(crate) fn excerpt_of(id: &str, text: &Prose, tokens: u32, can_restore: bool) -> String {
    let (head_tokens, tail_tokens) = excerpt_shares(tokens);
    let head = clip::head(text, head_tokens);
    excerpt(id, text.extent.length, head, clip::tail(&text[head.len()..], tail_tokens), can_restore)
}

pub(super) fn local_summary(id: &str, summary: &str, can_restore: bool) -> String {
    format!("[Shortened. The original is archived as {id}{}]\n{summary}", way_back(can_restore))
}

pub(super) fn note_opening(can_restore: bool) -> String {
    let restore = if can_restore {
        format!(" {RESTORE_TOOL} searches the archive and reads it by id.")
    } else {
        String::new()
    };
    include_str!("prompts/note.md").trim_end().replace("{restore}", &restore)
}

pub(super) fn summary_instruction(words: u32) -> String {
    include_str!("prompts/summary.md").trim_end().replace("{words}", &words.to_string())
}
