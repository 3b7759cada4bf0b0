//! The tables' layout, shared by `build.rs`, which writes them, and the counter, which reads them.
//!
//! A vocabulary is a perfect hash table. Tokens of one length form a group of equal slots, each a
//! rank followed by the token's bytes. A token's hash picks a bucket, and that bucket's pilot,
//! found by trial at build time, steers it to a slot of its own. So a look-up never probes, and
//! the table is hardly larger than the tokens, which is what start-up time depends on.

use std::ops::Range;

pub const LONGEST_TOKEN: usize = 128;
pub const BUCKETS: usize = 1 << 16;
pub const RANK_BYTES: usize = 3;
/// Fills unused slots. No UTF-8 text holds this byte.
pub const EMPTY: u8 = 0xff;
/// The bytes of a key that are compared as one number.
pub const HEAD: usize = 16;
/// Characters per page of the class table.
pub const PAGE: usize = 256;

/// The kinds of character that the splitting patterns tell apart, as bits so that they form sets.
pub mod class {
    pub const UPPER: u8 = 1;
    pub const LOWER: u8 = 2;
    pub const UNCASED: u8 = 4;
    pub const MARK: u8 = 8;
    pub const NUMBER: u8 = 16;
    pub const BLANK: u8 = 32;
    pub const NEWLINE: u8 = 64;
    pub const SYMBOL: u8 = 128;
}

/// An odd constant with well-spread bits, for multiplicative hashing.
pub const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

/// The slots for the tokens of one length.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub start: u32,
    pub slots: u32,
}

impl Group {
    /// The offset of the only slot that can hold a token.
    #[inline(always)]
    pub fn slot(self, hash: u64, pilot: u16, length: usize) -> usize {
        let spread = (hash ^ u64::from(pilot).wrapping_mul(MIX)).wrapping_mul(MIX) >> 32;
        let slot = (spread * u64::from(self.slots)) >> 32;
        self.start as usize + slot as usize * (RANK_BYTES + length)
    }
}

/// The first [`HEAD`] bytes of `text[range]`, padded with [`EMPTY`].
///
/// It reads past the range and masks the excess, which is far quicker than copying.
#[inline(always)]
pub fn head(text: &[u8], range: Range<usize>) -> u128 {
    const PADDING: [u128; HEAD + 1] = {
        let mut masks = [0; HEAD + 1];
        let mut length = 0;
        while length < HEAD {
            masks[length] = u128::from_le_bytes([EMPTY; HEAD]) << (8 * length);
            length += 1;
        }
        masks
    };
    let rest = &text[range.start..];
    let bytes = rest.first_chunk().map_or_else(|| gather(rest), |&all| u128::from_le_bytes(all));
    bytes | PADDING[(range.end - range.start).min(HEAD)]
}

#[cold]
fn gather(bytes: &[u8]) -> u128 {
    bytes.iter().rfold(0, |word, &byte| word << 8 | u128::from(byte))
}

/// Hashes `key`, whose [`head`] the caller already has. The high bits are the best mixed.
#[inline(always)]
pub fn hash(head: u128, key: &[u8]) -> u64 {
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(MIX);
    // The round between the halves keeps a change in one from cancelling a change in the other.
    let mut hash = mix(mix(mix(0, head as u64), key.len() as u64), (head >> 64) as u64);
    if key.len() > HEAD {
        // Words are taken from the end, so the last overlaps the head and none is partial.
        for word in key[HEAD - 7..].as_rchunks().1 {
            hash = mix(hash, u64::from_le_bytes(*word));
        }
    }
    hash
}

#[inline(always)]
pub fn bucket(hash: u64) -> usize {
    (hash >> (64 - BUCKETS.ilog2())) as usize
}
