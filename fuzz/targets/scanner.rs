//! The exact counter agrees with tiktoken-rs, and the estimator accepts any text.
#![no_main]

use std::cell::RefCell;

use contextfold::tokens::{Counter, Vocabulary, estimate};

thread_local! {
    static COUNTERS: RefCell<[Counter; 2]> =
        RefCell::new([Vocabulary::o200k_base(), Vocabulary::cl100k_base()].map(Counter::new));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let oracles = [tiktoken_rs::o200k_base_singleton(), tiktoken_rs::cl100k_base_singleton()];
    COUNTERS.with_borrow_mut(|counters| {
        for (counter, oracle) in counters.iter_mut().zip(oracles) {
            assert_eq!(counter.count(text), oracle.count_ordinary(text));
        }
    });
    estimate(text);
});
