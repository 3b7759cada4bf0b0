//! Classifying sixteen bytes at once.

use wide::u8x16;

/// One bit for each byte, set where it is from `low` to `high`.
#[inline(always)]
pub(super) fn between(bytes: u8x16, low: u8, high: u8) -> u32 {
    let offset = bytes - u8x16::splat(low);
    offset.min(u8x16::splat(high - low)).simd_eq(offset).to_bitmask()
}
