//! The models that serve a conversation, and what is known of their limits.

mod classify;
mod family;
pub(crate) mod line;
mod roster;
#[allow(dead_code)]
mod table;

pub use classify::{Classification, ErrorKind, Failure, classify};
pub(crate) use family::Family;
pub use family::Vendor;
pub(crate) use roster::Roster;
pub use roster::{Model, Serving, WindowSource};
