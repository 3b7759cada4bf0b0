//! Splits 64 bytes of ASCII at once, with one bit per byte and no branch per piece.
//!
//! This is the same split as [`Pattern::piece_end`], which takes over wherever this stops.

use wide::u8x16;

use super::split::Pattern;
use crate::tokens::bytes;

pub const BLOCK: usize = 64;

/// Given a block that starts a piece, sets the bit of each later byte that is sure to start one.
#[inline(always)]
pub fn piece_starts(block: &[u8; BLOCK], pattern: Pattern) -> u64 {
    let lanes = block.as_chunks().0;
    let lanes = [lanes[0], lanes[1], lanes[2], lanes[3]].map(u8x16::from_array);
    let between = |low: u8, high: u8| {
        lanes.iter().rfold(0, |bits, &lane| bits << 16 | u64::from(bytes::between(lane, low, high)))
    };
    let equal = |byte| between(byte, byte);
    let o200k = pattern == Pattern::O200k;

    // Each mask has a bit for each byte of its class.
    let (lower, upper, digit) = (between(b'a', b'z'), between(b'A', b'Z'), between(b'0', b'9'));
    let letter = lower | upper;
    // From the first byte that needs the full rules on, nothing is known. The last byte is one of
    // those, since its piece may go on in the next block.
    let contraction = equal(b'\'') & if o200k { after(letter) } else { before(letter) };
    let stops = between(0x80, 0xff) | contraction | 1 << (BLOCK - 1);
    // Taking the unknown for newlines leaves the white space that reaches it unsplit.
    let unknown = stops | stops.wrapping_neg();
    let newline = equal(b'\n') | equal(b'\r') | unknown;
    let space = equal(b' ');
    let blank = (space | between(b'\t', b'\r')) & !newline;
    let symbol = !(letter | digit | blank | newline);

    // A run of symbols takes the newlines after it, and in o200k_base the slashes among them.
    let trailing = if o200k { newline | equal(b'/') } else { newline };
    let trail = spread_forward(newline & after(symbol), trailing);
    let (symbol, white) = (symbol & !trail, (blank | newline) & !trail);

    // Symbols start at the space before them, and a word at the blank or lone symbol before it.
    let symbols = first(symbol) & !after(space);
    let humps = if o200k { upper & after(lower) } else { 0 };
    let words = first(letter) & !after(blank | symbols) | humps;
    // White space breaks after its last newline, and again before its last blank.
    let last_blanks = blank & !before(blank | newline);
    let indents = first(spread_back(last_blanks, blank));
    let starts = symbols | words | every_third(digit) | first(white) | indents | last_blanks;
    starts & !unknown & !1
}

/// The bytes that follow those in `bits`.
fn after(bits: u64) -> u64 {
    bits << 1
}

/// The bytes that precede those in `bits`.
fn before(bits: u64) -> u64 {
    bits >> 1
}

/// The first bit of each run.
fn first(bits: u64) -> u64 {
    bits & !after(bits)
}

/// Extends each seed to the end of its run, by the carry of an addition.
fn spread_forward(seeds: u64, runs: u64) -> u64 {
    (runs.wrapping_add(seeds) ^ runs) & runs | seeds
}

/// Extends each seed to the start of its run, doubling the reach at each step.
fn spread_back(mut seeds: u64, mut runs: u64) -> u64 {
    for reach in [1, 2, 4, 8, 16, 32] {
        seeds |= seeds >> reach & runs;
        runs &= runs >> reach;
    }
    seeds
}

/// The first digit of each group of three.
fn every_third(digits: u64) -> u64 {
    let fourths = digits & digits << 1 & digits << 2 & digits << 3;
    let (mut all, mut latest) = (0, first(digits));
    while latest != 0 {
        all |= latest;
        latest = latest << 3 & fourths;
    }
    all
}
