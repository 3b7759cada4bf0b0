//! Exact counts for OpenAI's vocabularies: split into pieces, then merge each piece's bytes.

mod block;
mod cache;
mod layout;
mod merge;
mod split;
#[cfg(all(test, not(target_arch = "wasm32"), feature = "o200k_base", feature = "cl100k_base"))]
mod tests;
mod vocabulary;

use cache::Cache;
use merge::Merger;
pub use vocabulary::Vocabulary;

/// Counts tokens exactly as tiktoken does. The text of a special token counts as plain text.
///
/// ```
/// use contextfold::tokens::{Counter, Vocabulary};
///
/// let mut counter = Counter::new(Vocabulary::o200k_base());
/// assert_eq!(counter.count("Hello, world!"), 4);
/// ```
pub struct Counter {
    vocabulary: Vocabulary,
    cache: Cache,
    merger: Merger,
    /// The end of the text fed so far, whose split depends on what follows.
    unsettled: Vec<u8>,
}

impl Counter {
    /// A counter, with an empty cache of under 2 MB.
    pub fn new(vocabulary: Vocabulary) -> Self {
        Self { vocabulary, cache: Cache::new(), merger: Merger::default(), unsettled: Vec::new() }
    }

    /// The tokens in `text`.
    pub fn count(&mut self, text: &str) -> usize {
        self.count_utf8(text.as_bytes())
    }

    /// Counts a text that arrives in chunks, holding little more than one of them. The results,
    /// up to the chunk that is `last`, add up to the count of the whole.
    pub fn feed(&mut self, chunk: &str, last: bool) -> usize {
        if last && self.unsettled.is_empty() {
            return self.count(chunk);
        }
        let mut text = std::mem::take(&mut self.unsettled);
        let searched = text.len();
        text.extend_from_slice(chunk.as_bytes());
        let cut = if last { text.len() } else { split::last_cut(&text, searched).unwrap_or(0) };
        let tokens = self.count_utf8(&text[..cut]);
        text.drain(..cut);
        self.unsettled = text;
        tokens
    }

    fn count_utf8(&mut self, text: &[u8]) -> usize {
        let pattern = self.vocabulary.pattern;
        let (mut start, mut tokens) = (0, 0);
        while start < text.len() {
            // A bit for each piece that ends in the next block. With none, one piece is split alone.
            let mut ends = match text[start..].first_chunk() {
                Some(block) if block[..4].is_ascii() => block::piece_starts(block, pattern),
                _ => 0,
            };
            if ends == 0 {
                let end = pattern.piece_end(text, start);
                tokens += self.count_piece(text, start, end);
                start = end;
            }
            let origin = start;
            while ends != 0 {
                let end = origin + ends.trailing_zeros() as usize;
                tokens += self.count_piece(text, start, end);
                start = end;
                ends &= ends - 1;
            }
        }
        tokens
    }

    #[inline(always)]
    fn count_piece(&mut self, text: &[u8], start: usize, end: usize) -> usize {
        self.cache.get(text, start..end, || self.merger.count(&self.vocabulary, text, start..end))
    }
}
