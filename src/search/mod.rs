//! Ranked full-text search over short documents.

mod index;
mod words;

pub use index::{Field, Index};
