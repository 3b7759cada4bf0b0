//! The token estimate.

/// Estimates the `o200k_base` tokens in `text`, with no margin.
pub fn estimate(text: &str) -> u32 {
    let ascii = text.bytes().filter(u8::is_ascii).count();
    (ascii.div_ceil(4) + (text.len() - ascii).div_ceil(3)) as u32
}
