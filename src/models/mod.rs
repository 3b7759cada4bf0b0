//! The models that serve a conversation, and what is known of their limits.

mod family;
pub(crate) mod line;
mod roster;

pub(crate) use family::Family;
pub use family::Vendor;
pub(crate) use roster::Roster;
pub use roster::{Model, Serving, WindowSource};
