//! Keeps an LLM agent inside its context window.
//!
//! The core is synchronous and does no I/O. Work that needs the outside world is a
//! [`task::Task`]: it hands the host an effect to perform and is resumed with the reply.

pub mod error;
pub mod json;
pub mod task;
pub mod tokens;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use error::{Code, Error, Result};
