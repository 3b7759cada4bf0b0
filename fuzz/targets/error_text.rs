//! Any error can be classified.
#![no_main]

use contextfold::models::{Failure, classify};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let header = text.lines().next().map(str::to_owned);
    for (status, retry_after) in [(None, None), (Some(400), None), (Some(429), header)] {
        classify(&Failure { status, text: text.into(), retry_after, ..Failure::default() });
    }
});
