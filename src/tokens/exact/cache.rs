//! The counts of recent pieces. Entries hold the whole piece, so a hit is never a guess.

use std::ops::Range;

use super::layout::{self, EMPTY, HEAD};

const SHORT_ENTRIES: usize = 1 << 15;
const LONG_ENTRIES: usize = 1 << 14;
const LONG_ENTRY: usize = 64;
/// An entry is its piece, padded with [`EMPTY`], and then one byte for the count.
const COUNT_SHIFT: usize = 8 * (HEAD - 1);

pub struct Cache {
    short: Vec<u128>,
    long: Vec<[u8; LONG_ENTRY]>,
}

impl Cache {
    pub fn new() -> Self {
        Self { short: vec![0; SHORT_ENTRIES], long: vec![[0; LONG_ENTRY]; LONG_ENTRIES] }
    }

    /// The count of `text[piece]`, from `count` if it is not known.
    #[inline(always)]
    pub fn get(
        &mut self,
        text: &[u8],
        piece: Range<usize>,
        count: impl FnOnce() -> usize,
    ) -> usize {
        if piece.end - piece.start >= HEAD {
            return self.get_long(&text[piece], count);
        }
        let head = layout::head(text, piece);
        let entry = &mut self.short[layout::bucket(layout::hash(head, &[])) % SHORT_ENTRIES];
        // The head's last byte is all ones, so a count of n is stored as !n, and the zeroes of an
        // unused entry read as 255, which no short piece can count.
        let difference = *entry ^ head;
        let known = (difference >> COUNT_SHIFT) as usize;
        if difference << 8 == 0 && known < HEAD {
            return known;
        }
        let count = count();
        *entry = head ^ (count as u128) << COUNT_SHIFT;
        count
    }

    #[inline(never)]
    fn get_long(&mut self, piece: &[u8], count: impl FnOnce() -> usize) -> usize {
        if piece.len() >= LONG_ENTRY {
            return count();
        }
        let hash = layout::hash(layout::head(piece, 0..HEAD), piece);
        let [key @ .., known] = &mut self.long[layout::bucket(hash) % LONG_ENTRIES];
        let is_whole = key.get(piece.len()).is_none_or(|&next| next == EMPTY);
        if *known == 0 || !is_whole || !key.starts_with(piece) {
            key.fill(EMPTY);
            key[..piece.len()].copy_from_slice(piece);
            *known = count() as u8;
        }
        usize::from(*known)
    }
}
