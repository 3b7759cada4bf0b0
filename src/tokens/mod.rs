//! How many tokens things cost.

mod estimate;
#[cfg(feature = "exact")]
mod exact;
pub mod media;
mod model;
pub mod tools;
pub mod usage;

pub use estimate::estimate;
#[cfg(feature = "exact")]
pub use exact::{Counter, Vocabulary};
pub use media::{Detail, Media, Pricing, Probe};
pub use tools::{ToolTexts, openai_texts};
pub use usage::Usage;
