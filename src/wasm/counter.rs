//! The exact counter behind `loadCounter`. Each vocabulary is built as a module of its own.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use super::inbox;
use crate::tokens::{Counter, Vocabulary};

#[cfg(feature = "o200k_base")]
const VOCABULARY: fn() -> Vocabulary = Vocabulary::o200k_base;
#[cfg(not(feature = "o200k_base"))]
const VOCABULARY: fn() -> Vocabulary = Vocabulary::cl100k_base;

thread_local! {
    static COUNTER: RefCell<Counter> = RefCell::new(Counter::new(VOCABULARY()));
}

#[wasm_bindgen(js_name = countInbox)]
pub fn count_inbox(length: usize, last: bool) -> usize {
    inbox::read(length, |chunk| COUNTER.with_borrow_mut(|counter| counter.feed(chunk, last)))
}
