//! An inverted index, ranked by BM25F.

use std::collections::HashMap;

use super::words;

/// How soon repeating a term stops adding to its score.
const SATURATION: f32 = 1.5;
/// How much a long field dilutes its terms.
const LENGTH_PENALTY: f32 = 0.6;

/// One part of a document, such as its title.
pub struct Field<'t> {
    /// The text.
    pub text: &'t str,
    /// What one occurrence of a term counts for.
    pub weight: f32,
}

/// Documents, known by their position in the list that built the index.
pub struct Index {
    terms: HashMap<String, usize>,
    postings: Vec<Vec<Posting>>,
    documents: usize,
}

struct Posting {
    document: u32,
    score: f32,
}

impl Index {
    /// Indexes documents that each have the same `N` fields.
    pub fn new<const N: usize>(documents: &[[Field; N]]) -> Self {
        let mut index =
            Self { terms: HashMap::new(), postings: Vec::new(), documents: documents.len() };
        let typical: [f32; N] = std::array::from_fn(|field| typical_length(documents, field));
        // Stemming costs more than everything else here, and most words recur.
        let mut seen = HashMap::new();
        for (document, fields) in (0..).zip(documents) {
            for (field, typical) in fields.iter().zip(typical) {
                let length = field.text.len() as f32 / typical;
                let weight = field.weight / (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * length);
                words::split(field.text, |word| {
                    if let Some(term) = *seen.entry(word).or_insert_with(|| index.intern(word)) {
                        index.count(term, document, weight);
                    }
                });
            }
        }
        index.turn_counts_into_scores();
        index
    }

    /// The best `limit` documents that `allowed` accepts, best first, with their scores.
    pub fn search(
        &self,
        query: &str,
        limit: usize,
        allowed: &dyn Fn(usize) -> bool,
    ) -> Vec<(usize, f32)> {
        let mut terms = Vec::new();
        words::split(query, |word| {
            terms.extend(words::term(word).and_then(|term| self.terms.get(&term).copied()));
        });
        let mut is_counted = vec![false; self.postings.len()];
        let mut scores = vec![0.0; self.documents];
        for term in terms {
            if !std::mem::replace(&mut is_counted[term], true) {
                for posting in &self.postings[term] {
                    scores[posting.document as usize] += posting.score;
                }
            }
        }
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

    fn intern(&mut self, word: &str) -> Option<usize> {
        let id = *self.terms.entry(words::term(word)?).or_insert(self.postings.len());
        if id == self.postings.len() {
            self.postings.push(Vec::new());
        }
        Some(id)
    }

    fn count(&mut self, term: usize, document: u32, weight: f32) {
        match self.postings[term].last_mut() {
            Some(last) if last.document == document => last.score += weight,
            _ => self.postings[term].push(Posting { document, score: weight }),
        }
    }

    /// Scores do not depend on the query, so a search only adds them up.
    fn turn_counts_into_scores(&mut self) {
        for postings in &mut self.postings {
            let holders = postings.len() as f32;
            let rarity = (1.0 + (self.documents as f32 - holders + 0.5) / (holders + 0.5)).ln();
            for Posting { score, .. } in postings {
                *score = rarity * *score * (SATURATION + 1.0) / (*score + SATURATION);
            }
        }
    }
}

fn typical_length<const N: usize>(documents: &[[Field; N]], field: usize) -> f32 {
    let lengths = documents.iter().map(|fields| fields[field].text.len());
    let filled = lengths.clone().filter(|&length| length > 0).count();
    lengths.sum::<usize>().max(1) as f32 / filled.max(1) as f32
}
