//! The JavaScript boundary: the only module that knows wasm-bindgen.

#[cfg(feature = "core")]
mod agent;
#[cfg(feature = "core")]
mod catalog;
#[cfg(feature = "core")]
mod conversation;
#[cfg(any(feature = "core", feature = "importers", feature = "sql"))]
mod convert;
#[cfg(feature = "exact")]
mod counter;
#[cfg(feature = "core")]
mod functions;
#[cfg(feature = "importers")]
mod importers;
#[cfg(any(feature = "core", feature = "exact"))]
mod inbox;
#[cfg(feature = "core")]
mod layout;
#[cfg(feature = "core")]
mod ledger;
#[cfg(feature = "core")]
mod pool;
#[cfg(any(feature = "core", feature = "importers"))]
mod room;
#[cfg(feature = "sql")]
mod sql;
#[cfg(feature = "core")]
mod task;
