//! Ranked full-text search over short documents.

mod index;
pub(crate) mod words;

pub use index::{Field, Index};
