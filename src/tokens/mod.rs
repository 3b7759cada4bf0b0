//! How many tokens things cost.

mod estimate;
pub mod media;
mod model;
pub mod tools;
pub mod usage;

pub use estimate::estimate;
pub use media::{Detail, Media, Pricing, Probe};
pub use tools::{ToolTexts, openai_texts};
pub use usage::Usage;
