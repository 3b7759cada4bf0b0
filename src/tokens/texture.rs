//! The kinds of character on which other vendors' tokenizers differ from OpenAI's.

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

/// The five counts share one word, so a byte takes one look-up and one addition.
const LANE_BITS: usize = 12;
const LANE_MAX: usize = (1 << LANE_BITS) - 1;

static LANES: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            b'0'..=b'9' => 1,
            b'A'..=b'Z' => 1 << LANE_BITS,
            b'\\' => 1 << (2 * LANE_BITS) | 1 << (3 * LANE_BITS),
            symbol if symbol.is_ascii_punctuation() => 1 << (2 * LANE_BITS),
            0x80..0xc0 => 1 << (4 * LANE_BITS),
            _ => 0,
        };
        byte += 1;
    }
    table
};

impl Texture {
    /// This texture, with that of `text` added.
    #[must_use]
    pub fn and(mut self, text: &str) -> Self {
        for chunk in text.as_bytes().chunks(LANE_MAX) {
            let mut lanes: u64 = chunk.iter().map(|&byte| LANES[usize::from(byte)]).sum();
            let Self { digits, capitals, symbols, backslashes, wide_bytes } = &mut self;
            for count in [digits, capitals, symbols, backslashes, wide_bytes] {
                *count = count.saturating_add(lanes as u32 & LANE_MAX as u32);
                lanes >>= LANE_BITS;
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_each_kind_past_the_width_of_a_lane() {
        let texture = Texture::default().and(&"7".repeat(9000)).and("Ab\\n, é한");
        let expected =
            Texture { digits: 9000, capitals: 1, symbols: 2, backslashes: 1, wide_bytes: 3 };
        assert_eq!(texture, expected);
    }
}
