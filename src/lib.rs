//! Keeps an LLM agent inside its context window.
//!
//! The core is synchronous and does no I/O. Work that needs the outside world is a
//! [`task::Task`]: it hands the host an effect to perform and is resumed with the reply.

pub mod agent;
pub mod archive;
pub mod compaction;
pub mod conversation;
pub mod disclosure;
pub mod effect;
pub mod error;
pub mod event;
pub mod json;
pub mod ledger;
pub mod models;
pub mod pool;
mod redact;
pub mod search;
pub mod task;
pub mod tokens;
pub mod tool;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use error::{Code, Error, Result};
