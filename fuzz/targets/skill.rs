//! Any text is a skill or an error.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = contextfold::disclosure::import::import_skill(text, "skill");
});
