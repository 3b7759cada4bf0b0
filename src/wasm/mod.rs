//! The JavaScript boundary: the only module that knows wasm-bindgen.

#[cfg(feature = "core")]
mod agent;
#[cfg(feature = "core")]
mod conversation;
#[cfg(feature = "core")]
mod convert;
#[cfg(feature = "exact")]
mod counter;
#[cfg(feature = "core")]
mod functions;
#[cfg(any(feature = "core", feature = "exact"))]
mod inbox;
#[cfg(feature = "core")]
mod ledger;
#[cfg(feature = "core")]
mod task;
