//! The JavaScript boundary: the only module that knows wasm-bindgen.

#[cfg(feature = "core")]
mod convert;
#[cfg(feature = "core")]
mod functions;
