//! The vocabularies, used in place as `build.rs` wrote them.

use std::ops::Range;

use super::layout::{self, BUCKETS, Group, HEAD, LONGEST_TOKEN, RANK_BYTES};
use super::split::Pattern;

/// Above every real rank.
pub const NO_RANK: u32 = (1 << 18) - 1;

/// One of OpenAI's vocabularies. Each needs the Cargo feature of its name.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    pub(super) pattern: Pattern,
    groups: &'static [Group; LONGEST_TOKEN + 1],
    pilots: &'static [u8; 2 * BUCKETS],
    slots: &'static [u8],
}

macro_rules! built {
    ($name:literal, $pattern:expr) => {
        Vocabulary {
            pattern: $pattern,
            groups: &include!(concat!(env!("OUT_DIR"), "/", $name, ".groups")),
            pilots: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".pilots")),
            slots: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".slots")),
        }
    };
}

impl Vocabulary {
    /// The vocabulary of GPT-4o and later models.
    #[cfg(feature = "o200k_base")]
    pub fn o200k_base() -> Self {
        built!("o200k_base", Pattern::O200k)
    }

    /// The vocabulary of GPT-4 and GPT-3.5.
    #[cfg(feature = "cl100k_base")]
    pub fn cl100k_base() -> Self {
        built!("cl100k_base", Pattern::Cl100k)
    }

    /// The rank of the token `text[range]`, or [`NO_RANK`].
    #[inline(always)]
    pub(super) fn rank(&self, text: &[u8], range: Range<usize>) -> u32 {
        let key = &text[range.clone()];
        let Some(group) = self.groups.get(key.len()) else { return NO_RANK };
        let head = layout::head(text, range);
        let hash = layout::hash(head, key);
        let pilot = u16::from_le_bytes(self.pilots.as_chunks().0[layout::bucket(hash)]);
        let slot = &self.slots[group.slot(hash, pilot, key.len())..];
        let found = layout::head(slot, RANK_BYTES..RANK_BYTES + key.len()) == head;
        // Only a key longer than its head needs the slow comparison.
        if key.len() > HEAD && found && !slot[RANK_BYTES..].starts_with(key) {
            return NO_RANK;
        }
        let rank = slot.first_chunk().map_or(NO_RANK, |&bytes| u32::from_le_bytes(bytes) & NO_RANK);
        std::hint::select_unpredictable(found, rank, NO_RANK)
    }
}
