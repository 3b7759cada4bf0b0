//! How many tokens things cost.

mod bytes;
mod calibration;
pub(crate) mod clip;
mod estimate;
#[cfg(feature = "exact")]
mod exact;
pub mod media;
mod meter;
mod profile;
mod texture;
pub mod tools;
pub mod usage;

pub(crate) use calibration::{Calibration, PLAUSIBLE_RATIO};
pub use estimate::estimate;
#[cfg(feature = "exact")]
pub use exact::{Counter, Vocabulary};
pub use media::{Detail, Media, Pricing, Probe};
pub use meter::{CounterKind, Estimator};
pub(crate) use meter::{Counts, Meter};
pub use profile::Encoding;
pub(crate) use profile::Profile;
pub(crate) use texture::Texture;
pub use tools::{ToolTexts, openai_texts};
pub use usage::Usage;
