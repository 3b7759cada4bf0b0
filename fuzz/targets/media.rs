//! Any bytes can be priced as an attachment, whether or not they are base64.
#![no_main]

use base64::prelude::*;
use contextfold::tokens::{Detail, Pricing, Probe};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for text in [bytes, BASE64_STANDARD.encode(bytes).as_bytes()] {
        let mut probe = Probe::default();
        text.chunks(bytes.len() % 61 + 1).for_each(|chunk| probe.feed(chunk));
        let media = probe.finish();
        for model in ["gpt-4o", "gpt-5.6", "claude-opus-4-7", "gemini-2.5-pro", "other"] {
            Pricing::for_model(model).cost(media, Detail::Auto);
        }
    }
});
