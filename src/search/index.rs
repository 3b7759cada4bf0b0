//! An inverted index, ranked by BM25F.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::words::{self, MAX_ENGLISH_BYTES, MIN_PARTIAL_BYTES};

/// How soon repeating a term stops adding to its score.
const SATURATION: f32 = 1.5;
/// How much a long field dilutes its terms.
const LENGTH_PENALTY: f32 = 0.6;
/// What part of a word counts for, beside a whole one.
const PARTIAL_MATCH: f32 = 0.35;

/// One part of a document, such as its title.
pub struct Field<'t> {
    /// The text.
    pub text: &'t str,
    /// What one occurrence of a term counts for.
    pub weight: f32,
}

/// Documents, known by their position in the list that built the index.
#[derive(Default)]
pub struct Index {
    terms: HashMap<String, usize>,
    postings: Vec<Vec<Posting>>,
    /// Every term in one string, for finding parts of words, and where each one starts in it.
    vocabulary: String,
    starts: Vec<usize>,
    documents: usize,
}

struct Posting {
    document: u32,
    score: f32,
}

impl Index {
    /// Indexes documents that each have the same `N` fields.
    pub fn new<const N: usize>(documents: &[[Field; N]]) -> Self {
        let mut index = Self { documents: documents.len(), ..Self::default() };
        let typical: [f32; N] = std::array::from_fn(|field| typical_length(documents, field));
        // Stemming costs more than everything else here, and most words recur.
        let mut seen = HashMap::<&str, _, BuildHasherDefault<Fnv>>::default();
        for (document, fields) in (0..).zip(documents) {
            for (field, typical) in fields.iter().zip(typical) {
                let length = field.text.len() as f32 / typical;
                let weight = field.weight / (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * length);
                words::split(field.text, &mut |word| {
                    let term = seen.get(word).copied().unwrap_or_else(|| {
                        let term = index.intern(word);
                        seen.insert(word, term);
                        term
                    });
                    if let Some(term) = term {
                        index.count(term, document, weight);
                    }
                });
            }
        }
        for Posting { score, .. } in index.postings.iter_mut().flatten() {
            *score = *score * (SATURATION + 1.0) / (*score + SATURATION);
        }
        index
    }

    /// The best `limit` documents that `allowed` accepts, best first, with their scores.
    pub fn search(
        &self,
        query: &str,
        limit: usize,
        allowed: &dyn Fn(usize) -> bool,
    ) -> Vec<(usize, f32)> {
        let scores = self.scores(query);
        let mut best: Vec<(usize, f32)> = Vec::new();
        let mut floor = 0.0;
        for (document, score) in scores.into_iter().enumerate() {
            if score > floor && allowed(document) {
                best.insert(best.partition_point(|hit| hit.1 >= score), (document, score));
                if best.len() > limit {
                    floor = best.pop().map_or(floor, |hit| hit.1);
                }
            }
        }
        best
    }

    fn scores(&self, query: &str) -> Vec<f32> {
        let mut terms = Vec::new();
        words::split(query, &mut |word| {
            if let Some(term) = words::term(word).filter(|term| !terms.contains(term)) {
                terms.push(term);
            }
        });
        let mut scores = vec![0.0; self.documents];
        // What the current term has added to each document: only its best match counts.
        let mut added = vec![(usize::MAX, 0.0); self.documents];
        for (position, term) in terms.iter().enumerate() {
            let exact = self.terms.get(term).copied();
            let holders = exact.map_or(0, |id| self.postings[id].len());
            let relatives = self.relatives(term).map(|id| (id, PARTIAL_MATCH));
            for (id, share) in exact.map(|id| (id, 1.0)).into_iter().chain(relatives) {
                // A rare relative of a common term must not outweigh the term itself.
                let weight = share * self.rarity(holders.max(self.postings[id].len()));
                for &Posting { document, score } in &self.postings[id] {
                    let (document, score) = (document as usize, score * weight);
                    let before =
                        if added[document].0 == position { added[document].1 } else { 0.0 };
                    if score > before {
                        scores[document] += score - before;
                        added[document] = (position, score);
                    }
                }
            }
        }
        scores
    }

    /// The terms that hold `term` or begin it. They join what stemming cannot: an abbreviation
    /// such as "repo", and a name that was written without breaks.
    fn relatives(&self, term: &str) -> impl Iterator<Item = usize> {
        // Part of a number or an id means nothing.
        let is_word = term.len() >= MIN_PARTIAL_BYTES && term.chars().all(char::is_alphabetic);
        let ends = MIN_PARTIAL_BYTES..if is_word { term.len().min(MAX_ENGLISH_BYTES) } else { 0 };
        let beginnings = ends.filter_map(|end| self.terms.get(term.get(..end)?).copied());
        let places = is_word.then(|| self.vocabulary.match_indices(term)).into_iter().flatten();
        beginnings
            .chain(places.map(|(at, _)| self.starts.partition_point(|&start| start <= at) - 1))
    }

    fn rarity(&self, holders: usize) -> f32 {
        (1.0 + ((self.documents - holders) as f32 + 0.5) / (holders as f32 + 0.5)).ln()
    }

    fn intern(&mut self, word: &str) -> Option<usize> {
        let id = self.terms.entry(words::term(word)?).or_insert_with_key(|term| {
            self.starts.push(self.vocabulary.len());
            self.vocabulary.extend([term, " "]);
            self.postings.push(Vec::new());
            self.postings.len() - 1
        });
        Some(*id)
    }

    fn count(&mut self, term: usize, document: u32, weight: f32) {
        match self.postings[term].last_mut() {
            Some(last) if last.document == document => last.score += weight,
            _ => self.postings[term].push(Posting { document, score: weight }),
        }
    }
}

fn typical_length<const N: usize>(documents: &[[Field; N]], field: usize) -> f32 {
    let lengths = documents.iter().map(|fields| fields[field].text.len());
    let filled = lengths.clone().filter(|&length| length > 0).count();
    lengths.sum::<usize>().max(1) as f32 / filled.max(1) as f32
}

/// Every word of every document is hashed, and the standard hasher takes a quarter of the time.
#[derive(Default)]
struct Fnv(u32);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        let mut hash = self.0;
        for &byte in bytes {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        self.0 = hash;
    }

    /// The byte that marks the end of a string. One word is all that we hash.
    fn write_u8(&mut self, _: u8) {}

    fn finish(&self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}
