//! How many tokens things cost.

mod estimate;

pub use estimate::estimate;
