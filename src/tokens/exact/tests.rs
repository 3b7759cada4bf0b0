//! The counter against its oracle, tiktoken-rs.

use std::path::Path;

use fastrand::Rng;
use tiktoken_rs::CoreBPE;

use super::{Counter, Vocabulary};

fn counters() -> [(Counter, &'static CoreBPE); 2] {
    [
        (Counter::new(Vocabulary::o200k_base()), tiktoken_rs::o200k_base_singleton()),
        (Counter::new(Vocabulary::cl100k_base()), tiktoken_rs::cl100k_base_singleton()),
    ]
}

/// Checks generated texts, both whole and fed in random chunks. `CASES` multiplies their number.
fn check(cases: usize, generate: impl Fn(&mut Rng, &CoreBPE) -> String) {
    let scale = std::env::var("CASES").map_or(1, |scale| scale.parse().unwrap());
    for (mut counter, oracle) in counters() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..cases * scale {
            let text = generate(&mut rng, oracle);
            let expected = oracle.count_ordinary(&text);
            assert_eq!(counter.count(&text), expected, "{text:?}");
            let (mut rest, mut fed) = (text.as_str(), 0);
            while !rest.is_empty() {
                let (chunk, later) = rest.split_at(rest.ceil_char_boundary(rng.usize(..24)));
                fed += counter.feed(chunk, later.is_empty());
                rest = later;
            }
            assert_eq!(fed, expected, "in chunks: {text:?}");
        }
    }
}

/// Joins a few of `parts` at random, so that each text is dense in some combination of them.
fn mix(rng: &mut Rng, parts: &str, length: usize) -> String {
    let parts: Vec<&str> = parts.split('·').collect();
    let count = rng.usize(1..12);
    let chosen = rng.choose_multiple(parts, count);
    (0..rng.usize(..length)).map(|_| chosen[rng.usize(..chosen.len())]).collect()
}

const ASCII: &str = "a·the·B·HTTP·s·S·t·re·LL·ve·d·m·'·'·1·234· · ·    ·\t·\n·\n·\r\n·\r·\x0b·\x1c·\0·/·.·\"·{·_·<|endoftext|>";
const UNICODE: &str = "é·É·ǅ·ʰ·ſ·\u{212a}·\u{301}·ि·क·한·語·я·Я·٣·½·Ⅷ·\u{a0}·\u{85}·\u{2028}·\u{3000}·\u{feff}·’·。·😀·\u{200d}·𝐀·𝟙";

#[test]
fn splits_ascii_as_the_oracle_does() {
    check(800, |rng, _| mix(rng, ASCII, 120));
}

#[test]
fn splits_every_class_of_character_as_the_oracle_does() {
    check(800, |rng, _| mix(rng, &format!("{ASCII}·{UNICODE}"), 80));
}

#[test]
fn counts_random_unicode() {
    check(300, |rng, _| {
        let top = ['\u{7f}', '\u{7ff}', '\u{ffff}', '\u{1ffff}', char::MAX][rng.usize(..5)];
        (0..rng.usize(..100)).map(|_| rng.char(..=top)).collect()
    });
}

#[test]
fn counts_random_tokens_run_together() {
    check(300, |rng, oracle| {
        let ranks = if oracle.decode_bytes(&[150_000]).is_ok() { 199_998 } else { 100_256 };
        let text: String =
            (0..40).filter_map(|_| oracle.decode(&[rng.u32(..ranks)]).ok()).collect();
        if rng.bool() { text.replace(' ', "") } else { text }
    });
}

#[test]
fn counts_pieces_longer_than_the_merge_window() {
    for parts in
        ["a·b·ab·aaaaaaa·ing", " ·\t·        ", "-·=·*·--------·/·#", "😀·👍🏽·─", "的·一·是·ー"]
    {
        check(12, |rng, _| mix(rng, parts, 600));
    }
}

#[test]
fn counts_alike_after_the_cache_has_filled() {
    let mut rng = Rng::with_seed(1);
    let mut words = |count| -> String {
        let piece = |_| (0..rng.usize(1..200)).map(|_| rng.char('a'..='c')).collect::<String>();
        (0..count).map(piece).collect::<Vec<_>>().join(" ")
    };
    let text = words(100);
    let mut counter = Counter::new(Vocabulary::o200k_base());
    let expected = tiktoken_rs::o200k_base_singleton().count_ordinary(&text);
    for _ in 0..3 {
        assert_eq!([counter.count(&text), counter.count(&text)], [expected; 2]);
        // Control characters never merge, so they fill the cache quickly.
        counter.count(&words(4000).replace(['a', 'b'], "\x01").replace('c', "\x02"));
    }
}

#[test]
fn counts_the_test_data() {
    let Some(root) = std::env::var_os("CONTEXTFOLD_DATA") else { return };
    // The unoptimised oracle needs minutes for all of it; `cargo test --release` reads it whole.
    let limit = if cfg!(debug_assertions) { 2000 } else { usize::MAX };
    let mut counters = counters();
    each_text(root.as_ref(), &mut |text| {
        let text = &text[..text.floor_char_boundary(limit)];
        for (counter, oracle) in &mut counters {
            assert_eq!(counter.count(text), oracle.count_ordinary(text), "{text:.200}");
        }
    });
}

fn each_text(path: &Path, visit: &mut impl FnMut(&str)) {
    match path.read_dir() {
        Ok(entries) => entries.for_each(|entry| each_text(&entry.unwrap().path(), visit)),
        Err(_) => {
            let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
            visit(&text);
            // The transcripts are JSON, whose escapes hide their text's real white space.
            visit(&text.replace("\\n", "\n").replace("\\t", "\t").replace("\\\"", "\""));
        }
    }
}
