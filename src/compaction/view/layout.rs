//! A view, as instructions for the host.

use serde::Serialize;

use super::{Shown, View};
use crate::ledger::{Kind, Prose, Role};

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

impl View<'_> {
    pub fn layout(&self) -> Vec<Segment> {
        let mut layout = self.head.layout.get_or_init(|| self.head_layout()).clone();
        if !self.tail.is_empty() {
            keep(&mut layout, self.tail.start, self.tail.end);
        }
        layout
    }

    fn head_layout(&self) -> Vec<Segment> {
        let mut layout = Vec::new();
        for shown in &self.head.shown {
            match *shown {
                Shown::Message(message) => {
                    let edits = self.fold.edits_of(message).iter();
                    let parts: Vec<_> =
                        edits.map(|edit| (edit.at.part, edit.text.clone())).collect();
                    let unsigned = self.is_unsigned(message);
                    if parts.is_empty() && !unsigned {
                        keep(&mut layout, message, message + 1);
                    } else {
                        layout.push(Segment::Rewrite { message, parts, unsigned });
                    }
                }
                Shown::Ours(role, ref text) => {
                    layout.push(Segment::Insert { role, text: text.clone() })
                }
            }
        }
        layout
    }

    /// Whether the calls of a message need a stand-in for a signature.
    fn is_unsigned(&self, index: usize) -> bool {
        let has_lost_a_part = self.fold.edits_of(index).iter().any(|edit| edit.text.is_none());
        self.scene.family.signs_calls()
            && (index < self.fold.unsigned || has_lost_a_part)
            && self.scene.history[index].has(Kind::Call)
    }
}

fn keep(layout: &mut Vec<Segment>, from: usize, end: usize) {
    match layout.last_mut() {
        Some(Segment::Keep { to, .. }) if *to == from => *to = end,
        _ => layout.push(Segment::Keep { from, to: end }),
    }
}
