//! Finds a JPEG's size in a stream. Megabytes of metadata, with a thumbnail that has a size of its
//! own, can come first, so segments are skipped as they pass and never held.

#[derive(Default)]
pub struct Jpeg {
    /// The start of the current segment: marker, length and, in a frame header, the size.
    segment: Vec<u8>,
    skip: usize,
    pub size: Option<(u32, u32)>,
}

impl Jpeg {
    pub fn feed(&mut self, mut bytes: &[u8]) {
        while self.size.is_none() {
            let skipped = self.skip.min(bytes.len());
            self.skip -= skipped;
            let Some((&byte, rest)) = bytes[skipped..].split_first() else { return };
            bytes = rest;
            self.segment.push(byte);
            self.read_segment();
        }
    }

    fn read_segment(&mut self) {
        let number = u16::from_be_bytes;
        match self.segment[..] {
            [0xff, 0xff] => self.segment.truncate(1),
            // Markers that stand alone, and stray bytes between segments.
            [0xff, 0x00 | 0x01 | 0xd0..=0xd9] | [..=0xfe] => self.segment.clear(),
            [0xff, marker, high, low] if !starts_frame(marker) => {
                self.skip = usize::from(number([high, low])).saturating_sub(2);
                self.segment.clear();
            }
            [0xff, _, _, _, _, h0, h1, w0, w1] => {
                self.size = Some((number([w0, w1]).into(), number([h0, h1]).into()));
            }
            _ => {}
        }
    }
}

fn starts_frame(marker: u8) -> bool {
    matches!(marker, 0xc0..=0xcf) && !matches!(marker, 0xc4 | 0xc8 | 0xcc)
}
