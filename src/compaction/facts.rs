//! What is worth remembering of messages that leave the request.

use serde::{Deserialize, Serialize};

use super::standing::Item;
use crate::archive::Entry;
use crate::tokens::clip;

/// Every list is oldest first, and bounded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Facts {
    /// What users, system messages and protected tools said.
    pub requests: Recent<Quote, 40>,
    pub errors: Recent<Quote, 8>,
    pub results: Recent<Quote, 40>,
    pub edited: Recent<String, 40>,
    /// Paths that the user or the model named.
    pub touched: Recent<String, 500>,
    /// Paths that tool output named.
    pub seen: Recent<String, 500>,
    pub identifiers: Recent<String, 40>,
    pub plan: Vec<Item>,
}

/// The start of an archived text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Quote {
    pub id: String,
    pub from: String,
    pub text: String,
}

impl Quote {
    pub fn new(entry: &Entry, text: &str, tokens: u32) -> Self {
        Self { id: entry.id.clone(), from: entry.describe(), text: clip::preview(text, tokens) }
    }
}

/// The last `CAPACITY` distinct items.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Recent<T, const CAPACITY: usize>(pub Vec<T>);

impl<T, const CAPACITY: usize> Default for Recent<T, CAPACITY> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq, const CAPACITY: usize> Recent<T, CAPACITY> {
    /// Makes `item` the newest.
    pub fn bump(&mut self, item: T) {
        let earlier = self.0.iter().rposition(|other| *other == item);
        if let Some(index) = earlier.or((self.0.len() >= CAPACITY).then_some(0)) {
            self.0.remove(index);
        }
        self.0.push(item);
    }
}
