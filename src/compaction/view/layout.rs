//! A view, as instructions for the host.

use serde::Serialize;

use super::{Shown, View};
use crate::ledger::{Kind, Prose, Role};
use crate::models::CallRule;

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
        /// What the model demands of calls, where those that this makes or answers may lack it.
        rule: Option<CallRule>,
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
                    let rule = self.unmet_rule(message);
                    if parts.is_empty() && rule.is_none() {
                        keep(&mut layout, message, message + 1);
                    } else {
                        layout.push(Segment::Rewrite { message, parts, rule });
                    }
                }
                Shown::Ours(role, ref text) => {
                    layout.push(Segment::Insert { role, text: text.clone() })
                }
            }
        }
        layout
    }

    fn unmet_rule(&self, index: usize) -> Option<CallRule> {
        let history = self.scene.history;
        let (message, is_foreign) = (&history[index], index < self.fold.foreign_calls_end(history));
        let has_lost_a_part = self.fold.edits_of(index).iter().any(|edit| edit.text.is_none());
        self.scene.family.call_rule().filter(|rule| match rule {
            CallRule::Signed => (is_foreign || has_lost_a_part) && message.has(Kind::Call),
            CallRule::ShortId => is_foreign && message.parts.iter().any(|part| part.call.is_some()),
        })
    }
}

fn keep(layout: &mut Vec<Segment>, from: usize, end: usize) {
    match layout.last_mut() {
        Some(Segment::Keep { to, .. }) if *to == from => *to = end,
        _ => layout.push(Segment::Keep { from, to: end }),
    }
}
