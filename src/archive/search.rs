//! Searching the archive by streaming it past the query. There is no index to keep or migrate.

use super::{Entry, Prefix};
use crate::Result;
use crate::effect::{Host, Slice, Source};
use crate::ledger::utf16_length;
use crate::search::words;

const MAX_HITS: usize = 8;
/// One bit of a mask for each.
const MAX_TERMS: usize = 64;
const MAX_QUERY_BYTES: usize = 1000;
const MAX_PHRASE_CHARACTERS: usize = 100;
const SLICE_LENGTH: u32 = 128 * 1024;
const PASSAGE_BYTES: usize = 400;
/// A hit is shown from this many bytes before its rarest term, and for this many.
const CONTEXT_BEFORE: usize = 120;
const CONTEXT_LENGTH: usize = 420;

pub(super) struct Hit<'a> {
    pub entry: &'a Entry,
    pub offset: u32,
    pub passage: String,
}

pub(super) struct Found<'a> {
    pub hits: Vec<Hit<'a>>,
    /// The store no longer has some of the entries.
    pub is_partial: bool,
}

/// A passage that holds at least one term.
#[derive(Clone, Copy)]
struct Candidate {
    entry: usize,
    /// Where it starts, and where its longest term is.
    passage: u32,
    offset: u32,
    terms: u64,
}

/// The best passages of `entries`: rare terms count most, and the whole phrase is a term too.
pub(super) async fn find<'a>(
    host: &Host,
    prefix: Prefix,
    entries: &[&'a Entry],
    query: &str,
) -> Result<Found<'a>> {
    let mut scan = Scan::new(query);
    let source = |entry: usize| Source::Stored(prefix.key(&entries[entry].id));
    let starts: Vec<(usize, u32)> = (0..entries.len())
        .flat_map(|entry| {
            (0..entries[entry].length)
                .step_by(SLICE_LENGTH as usize)
                .map(move |start| (entry, start))
        })
        .collect();
    let slice = |&(entry, start): &(usize, u32)| {
        let overlapping_end = start.saturating_add(SLICE_LENGTH + 2 * MAX_PHRASE_CHARACTERS as u32);
        Slice { source: source(entry), start, end: overlapping_end.min(entries[entry].length) }
    };
    let slices: Vec<Slice> = starts.iter().map(slice).collect();
    let mut is_partial = false;
    host.read_each(&slices, &mut |index, text| {
        is_partial |= text.is_empty();
        scan.read(starts[index].0, starts[index].1, text);
    })
    .await?;

    let best = scan.best(if entries.len() == 1 { MAX_HITS } else { 2 });
    let around = |found: &Candidate| {
        let start = found.passage.saturating_sub(CONTEXT_BEFORE as u32);
        Slice { source: source(found.entry), start, end: start + (3 * PASSAGE_BYTES) as u32 }
    };
    let slices: Vec<Slice> = best.iter().map(around).collect();
    let mut hits = Vec::new();
    host.read_each(&slices, &mut |index, text| {
        let (found, start) = (&best[index], slices[index].start);
        let rarest = scan.rarest_term(found).and_then(|term| text.to_lowercase().find(term));
        let from = text.floor_char_boundary(rarest.unwrap_or(0).saturating_sub(CONTEXT_BEFORE));
        hits.push(Hit {
            entry: entries[found.entry],
            offset: start + utf16_length(&text[..from]),
            passage: text[from..text.floor_char_boundary(from + CONTEXT_LENGTH)].into(),
        });
    })
    .await?;
    Ok(Found { hits, is_partial })
}

struct Scan {
    /// Longest first, so the whole phrase leads.
    terms: Vec<String>,
    passages: u32,
    passages_with_term: [u32; MAX_TERMS],
    candidates: Vec<Candidate>,
}

impl Scan {
    fn new(query: &str) -> Self {
        let phrase: String = query.trim_matches('"').chars().take(MAX_PHRASE_CHARACTERS).collect();
        let mut terms = vec![phrase.to_lowercase()];
        words::split(&query[..query.floor_char_boundary(MAX_QUERY_BYTES)], &mut |word| {
            for term in words::substrings(word) {
                if !terms.contains(&term) {
                    terms.insert(terms.partition_point(|other| other.len() >= term.len()), term);
                }
            }
        });
        terms.truncate(MAX_TERMS);
        Self { terms, passages: 0, passages_with_term: [0; MAX_TERMS], candidates: Vec::new() }
    }

    fn read(&mut self, entry: usize, mut offset: u32, mut text: &str) {
        while !text.is_empty() {
            let length = text.ceil_char_boundary(PASSAGE_BYTES);
            // Half of the next passage is included, so that terms on either side of the cut meet.
            let window = &text
                [..text.ceil_char_boundary(length + self.terms[0].len().max(PASSAGE_BYTES / 2))];
            self.read_passage(entry, offset, &window.to_lowercase());
            offset += utf16_length(&text[..length]);
            text = &text[length..];
        }
    }

    fn read_passage(&mut self, entry: usize, offset: u32, passage: &str) {
        self.passages += 1;
        let mut terms = 0_u64;
        for (index, term) in self.terms.iter().enumerate() {
            if passage.contains(term) {
                terms |= 1 << index;
                self.passages_with_term[index] += 1;
            }
        }
        let alike = self
            .candidates
            .iter()
            .rev()
            .take_while(|other| other.entry == entry)
            .filter(|other| other.terms == terms);
        if terms != 0 && alike.count() < 2 * MAX_HITS {
            let within = passage.find(&self.terms[terms.trailing_zeros() as usize]).unwrap_or(0);
            self.candidates.push(Candidate {
                entry,
                passage: offset,
                offset: offset + utf16_length(&passage[..within]),
                terms,
            });
        }
    }

    fn held(&self, candidate: &Candidate) -> impl Iterator<Item = usize> {
        (0..self.terms.len()).filter(|index| candidate.terms & (1 << index) != 0)
    }

    fn score(&self, candidate: &Candidate) -> f64 {
        let rarity =
            |index: usize| f64::from(self.passages) / f64::from(self.passages_with_term[index]);
        self.held(candidate).map(|index| (1.0 + rarity(index)).ln()).sum()
    }

    fn rarest_term(&self, candidate: &Candidate) -> Option<&String> {
        self.terms.get(self.held(candidate).min_by_key(|&index| self.passages_with_term[index])?)
    }

    /// Ties go to the newer entry, and within an entry to the earlier passage.
    fn best(&self, per_entry: usize) -> Vec<Candidate> {
        let mut best: Vec<Candidate> = Vec::new();
        let scores: Vec<f64> =
            self.candidates.iter().map(|candidate| self.score(candidate)).collect();
        while best.len() < MAX_HITS {
            let is_fresh = |candidate: &Candidate| {
                let mut siblings = best.iter().filter(|other| other.entry == candidate.entry);
                siblings.clone().count() < per_entry
                    && siblings.all(|other| {
                        other.offset.abs_diff(candidate.offset) > CONTEXT_BEFORE as u32
                    })
            };
            let fresh =
                self.candidates.iter().zip(&scores).filter(|(candidate, _)| is_fresh(candidate));
            let next = fresh.max_by(|(a, a_score), (b, b_score)| {
                a_score.total_cmp(b_score).then(a.entry.cmp(&b.entry)).then(b.offset.cmp(&a.offset))
            });
            let Some((&next, _)) = next else { break };
            best.push(next);
        }
        best
    }
}
