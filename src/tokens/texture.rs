//! The kinds of character on which other vendors' tokenizers differ from OpenAI's.

use wide::u8x16;

use super::bytes::between;

/// How many characters of each kind a text has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Texture {
    pub digits: u32,
    pub capitals: u32,
    pub symbols: u32,
    /// Among the symbols.
    pub backslashes: u32,
    /// Bytes of UTF-8 beyond each character's first.
    pub wide_bytes: u32,
}

impl Texture {
    /// This texture, with that of `text` added.
    #[must_use]
    pub fn and(mut self, text: &str) -> Self {
        let (whole, rest) = text.as_bytes().as_chunks();
        let mut padded = [0; 16];
        padded[..rest.len()].copy_from_slice(rest);
        for &bytes in whole.iter().chain([&padded]) {
            let bytes = u8x16::from_array(bytes);
            let (digits, capitals) = (count(bytes, b'0', b'9'), count(bytes, b'A', b'Z'));
            let symbols = count(bytes, b'!', b'~') - digits - capitals - count(bytes, b'a', b'z');
            self.digits += digits;
            self.capitals += capitals;
            self.symbols += symbols;
            self.backslashes += count(bytes, b'\\', b'\\');
            self.wide_bytes += count(bytes, 0x80, 0xbf);
        }
        self
    }
}

#[inline(always)]
fn count(bytes: u8x16, low: u8, high: u8) -> u32 {
    between(bytes, low, high).count_ones()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_each_kind() {
        let texture = Texture::default().and(&"7".repeat(9000)).and("Ab\\n, é한");
        let expected =
            Texture { digits: 9000, capitals: 1, symbols: 2, backslashes: 1, wide_bytes: 3 };
        assert_eq!(texture, expected);
    }
}
