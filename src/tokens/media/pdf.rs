//! Counts a PDF's pages in a stream: its `/Type /Page` objects, those in compressed object streams
//! included. A file that shows none, as when it is encrypted, is priced by its length.

use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

const BYTES_PER_UNSEEN_PAGE: u64 = 20_000;
/// Bounds the work that a small file can cause.
const MAX_INFLATED_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Pdf {
    file: Words,
    objects: Words,
    object_stream: Option<Box<InflateState>>,
    /// An object stream's dictionary has been seen, and its data is next.
    announced: bool,
    /// Only white space is left before that data.
    at_data: bool,
    inflated: usize,
}

impl Pdf {
    pub fn feed(&mut self, mut bytes: &[u8]) {
        while let Some((&byte, rest)) = bytes.split_first() {
            if self.at_data && !byte.is_ascii_whitespace() {
                self.at_data = false;
                self.object_stream = Some(InflateState::new_boxed(DataFormat::Zlib));
            }
            if self.object_stream.is_some() {
                bytes = &bytes[self.inflate(bytes)..];
                continue;
            }
            match self.file.push(byte) {
                OBJECT_STREAM => self.announced = self.inflated < MAX_INFLATED_BYTES,
                STREAM => self.at_data = std::mem::take(&mut self.announced),
                _ => {}
            }
            bytes = rest;
        }
    }

    /// Reads on in the current object stream, and returns how many bytes that took.
    fn inflate(&mut self, bytes: &[u8]) -> usize {
        let mut buffer = [0; 4096];
        let mut taken = 0;
        while let Some(stream) = &mut self.object_stream {
            let step = inflate(stream, &bytes[taken..], &mut buffer, MZFlush::None);
            taken += step.bytes_consumed;
            self.inflated += step.bytes_written;
            for &byte in &buffer[..step.bytes_written] {
                self.objects.push(byte);
            }
            if taken == bytes.len() && step.bytes_written == 0 {
                break;
            }
            if step.status != Ok(MZStatus::Ok) || self.inflated >= MAX_INFLATED_BYTES {
                self.object_stream = None;
            }
        }
        taken
    }

    pub fn pages(&self, bytes: u64) -> u32 {
        match self.file.pages.saturating_add(self.objects.pages) {
            0 => bytes.div_ceil(BYTES_PER_UNSEEN_PAGE).try_into().unwrap_or(u32::MAX),
            pages => pages,
        }
    }
}

/// Splits PDF syntax into words, each held as its last eight bytes, and counts page objects.
#[derive(Default)]
struct Words {
    current: u64,
    previous: u64,
    pages: u32,
}

const TYPE: u64 = u64::from_be_bytes(*b"\0\0\0/Type");
const PAGE: u64 = u64::from_be_bytes(*b"\0\0\0/Page");
const OBJECT_STREAM: u64 = u64::from_be_bytes(*b"\0/ObjStm");
const STREAM: u64 = u64::from_be_bytes(*b"\0\0stream");

impl Words {
    /// Returns the word that `byte` ends, or 0.
    fn push(&mut self, byte: u8) -> u64 {
        if byte.is_ascii_alphanumeric() {
            self.current = self.current << 8 | u64::from(byte);
            return 0;
        }
        let word = std::mem::replace(&mut self.current, if byte == b'/' { byte.into() } else { 0 });
        if word != 0 {
            self.pages = self.pages.saturating_add(((self.previous, word) == (TYPE, PAGE)).into());
            self.previous = word;
        }
        word
    }
}
