//! Grows the memory in one step. The allocator would add 64 KB at a time, and V8 answers each step
//! of a large memory with more garbage collection: for a large catalog, more than the work itself.

use wasm_bindgen::prelude::wasm_bindgen;

/// A little less than what a catalog and its index, or a parsed document, take for each character.
const BYTES_PER_CHARACTER: usize = 3;
/// Memory is never given back, so a guess must not take much of a Worker's.
const MAX_BYTES: usize = 32 << 20;

/// Leaves a free block, unless there is one, for what this much JSON or YAML will become.
#[wasm_bindgen(js_name = makeRoom)]
pub fn make_room(characters: usize) {
    let bytes = characters.saturating_mul(BYTES_PER_CHARACTER).min(MAX_BYTES);
    std::hint::black_box(Vec::<u8>::with_capacity(bytes));
}
