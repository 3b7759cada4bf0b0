//! The token estimate: one pass, one fitted weight per character, and no vocabulary.
//!
//! A character's weight depends on its [`Kind`](kind::Kind), on what it follows or how far into a
//! run it is, and on whether its last two to four characters occur together in common tokens.
//! That last sign is what tells words from hashes, and a well-covered language from a rare one.

#[cfg(all(test, not(target_arch = "wasm32"), feature = "o200k_base"))]
mod fit;
mod kind;
#[cfg(all(test, not(target_arch = "wasm32"), feature = "o200k_base"))]
mod samples;

use std::hint::select_unpredictable as select;

use kind::KINDS;

/// Runs longer than this go round the last three places, in step with groups of three digits.
const RUNS: usize = 16;
/// How many of the last two, three and four characters are familiar; then a familiar repeat.
const LEVELS: usize = 5;
const CELLS: usize = (KINDS + RUNS) * KINDS * LEVELS;
/// Weights are in parts of a token, such that a byte holds the most a character can cost: four.
const PARTS: u64 = 63;
const FILTER_BITS: usize = 1 << 17;

// `fit.rs` writes all three.
static WEIGHTS: &[u8; CELLS] = include_bytes!("weights.bin");
static TABLES: Tables =
    Tables { familiar: include_bytes!("familiar.bin"), splits: include_bytes!("splits.bin") };

/// What is known of the vocabulary.
struct Tables<'a> {
    /// A one-hash Bloom filter of the sequences in common tokens.
    familiar: &'a [u8; FILTER_BITS / 8],
    splits: &'a kind::Splits,
}

/// Estimates the `o200k_base` tokens in `text`, with no margin.
pub fn estimate(text: &str) -> u32 {
    let mut parts = 0;
    TABLES.each_cell(text, |cell| parts += u64::from(WEIGHTS[cell]));
    let tokens = ((parts + PARTS / 2) / PARTS).max((!text.is_empty()).into());
    tokens.try_into().unwrap_or(u32::MAX)
}

impl Tables<'_> {
    /// Visits the index of each character's weight.
    #[inline(always)]
    fn each_cell(&self, text: &str, mut visit: impl FnMut(usize)) {
        let mut recent = Recent::default();
        let (mut previous, mut run) = (kind::Kind::Control as usize, 0);
        for character in text.chars() {
            let (kind, code) = kind::of(character, self.splits);
            let kind = kind as usize;
            let ([two, three, four], repeats) = recent.push(code);
            // Each is 0 or 1, and a longer sequence counts only if the shorter ones do.
            let two = self.has(two);
            let three = two & self.has(three);
            let four = three & self.has(four);
            let level = two + three + four + (four & usize::from(repeats));
            let continues = kind == previous;
            run = select(continues, select(run == RUNS - 1, RUNS - 3, run + 1), 0);
            let context = select(continues, KINDS + run, previous);
            visit((context * KINDS + kind) * LEVELS + level);
            previous = kind;
        }
    }

    #[inline(always)]
    fn has(&self, bit: usize) -> usize {
        (u32::from_le_bytes(self.familiar.as_chunks().0[bit / 32]) >> (bit % 32) & 1) as usize
    }
}

/// The last four characters, in 16 bits each.
#[derive(Default)]
struct Recent(u64);

impl Recent {
    /// The filter bits of the two, three and four characters that end in `code`, and whether the
    /// last three are the same.
    #[inline(always)]
    fn push(&mut self, code: u32) -> ([usize; 3], bool) {
        let repeats = self.0 as u32 == code.wrapping_mul(0x1_0001);
        self.0 = self.0 << 16 ^ u64::from(code);
        // A product's low bits depend only on the factors' low bits, so it holds all three hashes.
        let product = self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bit = |end: u32| (product >> (end - FILTER_BITS.ilog2())) as usize % FILTER_BITS;
        ([bit(32), bit(48), bit(64)], repeats)
    }
}
