//! What the host wants the model to keep in mind, however much is folded away.

use serde::{Deserialize, Serialize};

use crate::ledger::Prose;

/// A goal criterion or a step of the plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// What is to be done.
    pub text: String,
    /// Whether it has been.
    #[serde(default)]
    pub done: bool,
}

/// A loaded skill or schema.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retained {
    /// Names it to the model, on one line. Loading it again replaces the entry with this title.
    pub title: String,
    /// The tool result that delivered it.
    pub text: Prose,
    /// Tells the model how to load it again, on one line.
    pub reload: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub pins: Vec<Prose>,
    pub goal: Vec<Item>,
    /// Without one from the host, the model's own to-do list stands in.
    pub plan: Vec<Item>,
    /// Oldest first.
    pub retained: Vec<Retained>,
}

pub(super) fn checklist<'a>(
    items: impl IntoIterator<Item = &'a Item>,
    render: fn(&str) -> String,
) -> String {
    let line =
        |item: &Item| format!("- [{}] {}", if item.done { 'x' } else { ' ' }, render(&item.text));
    items.into_iter().map(line).collect::<Vec<_>>().join("\n")
}
