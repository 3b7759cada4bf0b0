//! The models that serve a conversation, and what is known of their limits.

mod attachments;
mod classify;
mod fallback;
mod family;
mod learned;
pub(crate) mod line;
mod name;
mod refusal;
mod roster;
mod stop;
mod table;
mod thinking;

pub use attachments::withholding;
pub use classify::{Classification, ErrorKind, Failure, classify};
pub use fallback::Retry;
pub(crate) use fallback::{Chain, Rest};
pub(crate) use family::Family;
pub use family::{CallRule, Vendor, short_call_id};
pub(crate) use learned::Learned;
pub(crate) use refusal::{Attempt, Lesson, round_window_near, window_after_truncation};
pub(crate) use roster::{Choice, Roster};
pub use roster::{Model, Serving, WindowSource};
pub(crate) use stop::Stop;
pub use thinking::thinking_budget;
