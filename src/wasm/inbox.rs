//! A fixed buffer that JavaScript encodes text into. It is many times quicker than the generated
//! glue's copy, and a text of any length passes through it without growing the memory.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

const CAPACITY: usize = 64 * 1024;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::new(vec![0; CAPACITY]);
}

#[wasm_bindgen(js_name = inboxAddress)]
pub fn inbox_address() -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

#[wasm_bindgen(js_name = inboxCapacity)]
pub fn inbox_capacity() -> usize {
    CAPACITY
}

/// Reads the `length` bytes of text that JavaScript has just written.
pub fn read<T>(length: usize, reader: impl FnOnce(&str) -> T) -> T {
    INBOX.with_borrow(|inbox| {
        let text = inbox.get(..length).and_then(|bytes| simdutf8::basic::from_utf8(bytes).ok());
        reader(text.unwrap_or_default())
    })
}
