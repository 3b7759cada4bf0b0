//! Byte-pair merging: joins the adjacent pair of lowest rank, leftmost first, until none is a token.

use std::ops::Range;

use wide::u32x4;

use super::vocabulary::{NO_RANK, Vocabulary};

/// Merging is quadratic, so a longer piece is taken this many bytes at a time.
const WINDOW: usize = 64;
/// A pair is its rank above its position, so that one minimum finds the next merge.
const POSITION_BITS: u32 = NO_RANK.leading_zeros();
const POSITIONS: usize = 1 << POSITION_BITS;
const LANES: usize = 4;

#[derive(Default)]
pub struct Merger {
    /// At each part's first byte: the pair that it forms with the next part.
    pairs: Vec<u32>,
    /// At each part's first and last byte: its length.
    lengths: Vec<u8>,
    /// The lengths of a long piece's tokens so far.
    tokens: Vec<u8>,
}

impl Merger {
    /// The number of tokens in `text[piece]`.
    pub fn count(&mut self, vocabulary: &Vocabulary, text: &[u8], piece: Range<usize>) -> usize {
        if vocabulary.rank(text, piece.clone()) != NO_RANK {
            1
        } else if piece.len() <= WINDOW {
            self.merge(vocabulary, &text[piece.start..], piece.len())
        } else {
            self.count_long(vocabulary, &text[piece.start..], piece.len())
        }
    }

    /// A sequence of tokens is the right one exactly when each two neighbours, merged alone, stay
    /// as they are. So new bytes are merged together with the last few tokens: if the first of
    /// those comes out unchanged, all before it stand too. If not, we go further back.
    fn count_long(&mut self, vocabulary: &Vocabulary, text: &[u8], length: usize) -> usize {
        self.tokens.clear();
        let (mut done, mut overlap) = (0, 2);
        while done < length {
            let kept = self.tokens.len().saturating_sub(overlap);
            let again: usize = self.tokens[kept..].iter().map(|&token| usize::from(token)).sum();
            let (start, end) = (done - again, length.min(done + again.max(WINDOW)));
            self.merge(vocabulary, &text[start..], end - start);
            if kept > 0 && self.lengths[0] != self.tokens[kept] {
                overlap *= 2;
                continue;
            }
            self.tokens.truncate(kept);
            let mut at = 0;
            while let Some(&token) = self.lengths.get(at) {
                self.tokens.push(token);
                at += usize::from(token);
            }
            (done, overlap) = (end, 2);
        }
        self.tokens.len()
    }

    /// Merges the first `length` bytes of `text`, and returns the number of parts left.
    fn merge(&mut self, vocabulary: &Vocabulary, text: &[u8], length: usize) -> usize {
        let pair = |rank: u32, at: usize| rank << POSITION_BITS | (at % POSITIONS) as u32;
        self.lengths.clear();
        self.lengths.resize(length, 1);
        self.pairs.clear();
        self.pairs.extend((0..length - 1).map(|at| pair(vocabulary.rank(text, at..at + 2), at)));
        self.pairs.extend([u32::MAX; LANES]);
        let (pairs, lengths) = (&mut self.pairs[..], &mut self.lengths[..]);

        let mut parts = length;
        while let Some(start) = lowest(pairs) {
            let middle = start + usize::from(lengths[start]);
            let end = middle + usize::from(lengths[middle]);
            lengths[start] = (end - start) as u8;
            lengths[end - 1] = (end - start) as u8;
            pairs[middle] = u32::MAX;
            pairs[start] = match lengths.get(end) {
                Some(&next) => pair(vocabulary.rank(text, start..end + usize::from(next)), start),
                None => u32::MAX,
            };
            if start > 0 {
                let previous = start - usize::from(lengths[start - 1]);
                pairs[previous] = pair(vocabulary.rank(text, previous..end), previous);
            }
            parts -= 1;
        }
        parts
    }
}

/// The position of the next pair to merge. A pair has room only for its place within a stretch of
/// [`POSITIONS`], so a longer list is searched one stretch at a time.
#[inline(always)]
fn lowest(pairs: &[u32]) -> Option<usize> {
    let (mut rank, mut position) = (NO_RANK, None);
    for (index, stretch) in pairs.chunks(POSITIONS).enumerate() {
        let lanes = stretch.as_chunks::<LANES>().0.iter().map(|&lanes| u32x4::from_array(lanes));
        let [a, b, c, d] = lanes.fold(u32x4::splat(u32::MAX), u32x4::min).to_array();
        let pair = a.min(b).min(c.min(d));
        if pair >> POSITION_BITS < rank {
            rank = pair >> POSITION_BITS;
            position = Some(index * POSITIONS + pair as usize % POSITIONS);
        }
    }
    position
}
