//! The counts of recent pieces. Entries hold the whole piece, so a hit is never a guess.

use std::ops::Range;

use super::layout::{self, HEAD};

const SHORT_ENTRIES: usize = 1 << 15;
const LONG_ENTRIES: usize = 1 << 15;
const LONG_BYTES: usize = 1 << 20;
const COUNT_SHIFT: usize = 8 * (HEAD - 1);

pub struct Cache {
    /// Each is a piece's [`layout::head`], with the count in its last byte.
    short: Box<[u128; SHORT_ENTRIES]>,
    long: Box<[Long; LONG_ENTRIES]>,
    /// The long pieces, end to end.
    pieces: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Long {
    start: u32,
    length: u16,
    count: u16,
}

impl Cache {
    pub fn new() -> Self {
        Self {
            short: table(0),
            long: table(Long::default()),
            pieces: Vec::with_capacity(LONG_BYTES),
        }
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
        // A weak hash will do, since a clash costs only a miss.
        let mixed = (head as u64 ^ ((head >> 64) as u64).rotate_left(27)).wrapping_mul(layout::MIX);
        let entry = &mut self.short[layout::bucket(mixed) % SHORT_ENTRIES];
        // An entry is the head XOR the count, so XOR with the same head leaves the count alone.
        // A head's last byte is padding, so an unused entry leaves 255, which no short piece counts.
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
        let Ok(length) = u16::try_from(piece.len()) else { return count() };
        let index =
            layout::bucket(layout::hash(layout::head(piece, 0..HEAD), piece)) % LONG_ENTRIES;
        let known = self.long[index];
        if known.length == length && self.pieces[known.start as usize..].starts_with(piece) {
            return known.count.into();
        }
        if self.pieces.len() + piece.len() > LONG_BYTES {
            self.pieces.clear();
            self.long.fill(Long::default());
        }
        let count = count();
        self.long[index] = Long { start: self.pieces.len() as u32, length, count: count as u16 };
        self.pieces.extend_from_slice(piece);
        count
    }
}

/// An array that is never on the stack, and whose known length spares the bounds checks.
fn table<T: Clone, const LENGTH: usize>(entry: T) -> Box<[T; LENGTH]> {
    vec![entry; LENGTH].try_into().unwrap_or_else(|_| unreachable!())
}
