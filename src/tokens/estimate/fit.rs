//! Writes the estimate's tables, from the vocabulary and a folder of text files:
//!
//! ```sh
//! CORPUS=folder cargo test --release refit -- --ignored
//! ```

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;

use super::kind::{self, KINDS, Kind, Splits};
use super::{CELLS, FILTER_BITS, LEVELS, PARTS, Recent, Tables, samples};
use crate::tokens::{Counter, Vocabulary};

/// The share of the filter's bits to set, which is also its rate of false hits.
const FILTER_LOAD: f64 = 0.24;
/// Short samples tie each weight to its own characters; long ones take the bias out of totals.
const SAMPLE_BYTES: [(usize, f64); 2] = [(200, 0.1), (4000, 8.0)];
const EPOCHS: usize = 40;

struct Sample {
    cells: Vec<(usize, f64)>,
    tokens: f64,
    /// How much an estimate matters when it is too low, and when it is too high.
    stakes: (f64, f64),
}

#[test]
#[ignore = "rewrites the tables"]
fn refit() {
    let mut counter = Counter::new(Vocabulary::o200k_base());
    let splits = splits(&mut counter);
    let familiar = familiar(&splits);
    let tables = Tables { familiar: &familiar, splits: &splits };
    let mut all = Vec::new();
    let mut add = |text: &str, stakes| {
        let mut cells = BTreeMap::new();
        tables.each_cell(text, |cell| *cells.entry(cell).or_default() += 1.0);
        let tokens = counter.count(text) as f64;
        all.push(Sample { cells: cells.into_iter().collect(), tokens, stakes });
    };

    let folder = fs::read_dir(std::env::var("CORPUS").expect("CORPUS names a folder")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut rng = Rng::with_seed(1);
    for text in paths.iter().map(|path| fs::read_to_string(path).unwrap()) {
        for (bytes, stake) in SAMPLE_BYTES {
            let mut rest = text.as_str();
            while !rest.is_empty() {
                let (sample, later) = rest.split_at(rest.ceil_char_boundary(bytes));
                add(sample, (1.3 * stake, stake));
                rest = later;
            }
        }
        // Single words and lines, so that the start of a text is priced too.
        for unit in text.split(' ').step_by(200).chain(text.lines().step_by(50)) {
            add(unit, (0.02, 0.01));
        }
    }
    for _ in 0..3000 {
        add(&samples::data(&mut rng), (4.0, 4.0));
        add(&samples::noise(&mut rng), (8.0, 0.02));
    }
    all.retain(|sample| sample.tokens > 0.0);

    let write = |name, bytes: &[u8]| fs::write(format!("src/tokens/estimate/{name}.bin"), bytes);
    write("weights", &weights(&mut all, &mut rng)).unwrap();
    write("familiar", &familiar).unwrap();
    write("splits", &splits).unwrap();
}

fn splits(counter: &mut Counter) -> Splits {
    std::array::from_fn(|index| {
        (0..4).fold(0, |bits, place| {
            let character = char::from_u32((4 * index + place) as u32);
            let tokens = character.map_or(3, |character| counter.count(&character.to_string()));
            bits | (tokens as u8 - 1) << (2 * place)
        })
    })
}

/// Fills the filter from the commonest tokens down. Two syllables say as much as four letters, so
/// they are taken from much rarer tokens.
fn familiar(splits: &Splits) -> [u8; FILTER_BITS / 8] {
    let mut bits = Vec::new();
    for rank in 0..200_000 {
        let Ok(token) = tiktoken_rs::o200k_base_singleton().decode(&[rank]) else { continue };
        let mut recent = Recent::default();
        for (at, character) in token.chars().enumerate() {
            let (sequences, _) = recent.push(kind::of(character, splits).1);
            let pair_rank = if character >= '\u{3040}' { rank / 8 } else { rank };
            bits.extend([pair_rank, rank, rank * 2].into_iter().zip(sequences).take(at));
        }
    }
    bits.sort_unstable();
    let mut filter = [0; FILTER_BITS / 8];
    let mut room = (FILTER_LOAD * FILTER_BITS as f64) as usize;
    for (_, bit) in bits {
        if room > 0 && filter[bit / 8] >> (bit % 8) & 1 == 0 {
            filter[bit / 8] |= 1 << (bit % 8);
            room -= 1;
        }
    }
    filter
}

/// Minimises the squared relative error by AdaGrad. Each weight starts at the most that its
/// character can cost, and stays near there unless the samples say otherwise.
fn weights(samples: &mut [Sample], rng: &mut Rng) -> Vec<u8> {
    let alone =
        |cell: usize| 1 + (cell / LEVELS % KINDS + 1).saturating_sub(Kind::TwoTokens as usize);
    let mut weights: Vec<f64> = (0..CELLS).map(|cell| alone(cell) as f64).collect();
    let mut squares = vec![1e-4; CELLS];
    let in_parts = |weight: f64| (weight * PARTS as f64).round();
    for epoch in 0..EPOCHS {
        let rate = 0.3 * (1.0 - epoch as f64 / EPOCHS as f64).powi(2);
        rng.shuffle(samples);
        for Sample { cells, tokens, stakes } in samples.iter() {
            let parts: f64 = cells.iter().map(|&(cell, n)| n * in_parts(weights[cell])).sum();
            let error = (parts / PARTS as f64 / tokens - 1.0).min(0.5);
            let slope = error * if error < 0.0 { stakes.0 } else { stakes.1 } / tokens;
            for &(cell, n) in cells {
                let gradient = slope * n;
                squares[cell] += gradient * gradient;
                let weight = weights[cell] - rate * gradient / squares[cell].sqrt();
                // A character can also part its neighbours, and none is ever free.
                let most = (alone(cell) as f64 + 1.0).min(4.0);
                weights[cell] = weight.clamp(1.0 / PARTS as f64, most);
            }
        }
    }
    weights.into_iter().map(|weight| in_parts(weight) as u8).collect()
}
