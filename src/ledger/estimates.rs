//! The estimates of a history's longer texts, saved so that a resumed conversation need only hash them.

use std::fmt::Write;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{ByFingerprint, Fingerprint, Ledger};

/// A shorter text is estimated about as quickly as it is looked up.
const MIN_LENGTH: u32 = 80;
const ESTIMATE_BITS: u64 = 0xffff;
const DIGITS: usize = 16;

/// Each is the upper 48 bits of a fingerprint, then the estimate. Saved as one string of hex.
#[derive(Clone, Debug, Default)]
pub(crate) struct Estimates(Vec<u64>);

/// [`Estimates`], ready for look-up.
#[derive(Default)]
pub(crate) struct KnownEstimates(ByFingerprint<u32>);

impl Estimates {
    /// Takes in the messages from `start` on. With 0, they replace all earlier ones.
    pub fn extend(&mut self, history: &Ledger, start: usize) {
        if start == 0 {
            self.0.clear();
        }
        let extents = history.parts(start..history.len()).map(|(_, part)| part.extent);
        let long = extents.filter(|extent| {
            extent.length >= MIN_LENGTH && u64::from(extent.estimate) <= ESTIMATE_BITS
        });
        self.0
            .extend(long.map(|extent| extent.hash.0 & !ESTIMATE_BITS | u64::from(extent.estimate)));
    }

    pub fn index(&self) -> KnownEstimates {
        KnownEstimates(
            self.0.iter().map(|&packed| (key(packed), (packed & ESTIMATE_BITS) as u32)).collect(),
        )
    }
}

impl KnownEstimates {
    pub fn get(&self, text: Fingerprint) -> Option<u32> {
        self.0.get(&key(text.0)).copied()
    }
}

/// The table uses both ends of a key, so the bits that were given up are filled in again.
fn key(packed: u64) -> Fingerprint {
    Fingerprint(packed & !ESTIMATE_BITS | (packed >> 16) & ESTIMATE_BITS)
}

impl Serialize for Estimates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut hex = String::new();
        self.0.iter().try_for_each(|packed| write!(hex, "{packed:016x}")).ok();
        serializer.serialize_str(&hex)
    }
}

impl<'de> Deserialize<'de> for Estimates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hex = String::deserialize(deserializer)?;
        let read = |start| u64::from_str_radix(hex.get(start..start + DIGITS)?, 16).ok();
        let packed: Option<_> = (0..hex.len()).step_by(DIGITS).map(read).collect();
        packed
            .map(Self)
            .ok_or_else(|| de::Error::custom("expected groups of 16 hexadecimal digits"))
    }
}
