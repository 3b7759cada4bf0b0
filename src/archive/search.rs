//! Searching the archive by streaming it past the query. There is no index to keep or migrate.

use super::{Entry, Prefix};
use crate::Result;
use crate::effect::{Host, Slice, Source};
use crate::ledger::utf16_length;
use crate::search::words;

const MAX_HITS: usize = 8;
/// One bit of a mask for each.
const MAX_TERMS: usize = 16;
const MAX_PHRASE_CHARACTERS: usize = 100;
const SLICE_LENGTH: u32 = 128 * 1024;
const PASSAGE_BYTES: usize = 400;
/// A hit is shown from this far before its best term, and for this long.
const CONTEXT_BEFORE: u32 = 120;
const CONTEXT_LENGTH: u32 = 420;

pub(super) struct Hit<'a> {
    pub entry: &'a Entry,
    pub offset: u32,
    pub passage: String,
}

/// A passage that holds at least one term.
#[derive(Clone, Copy)]
struct Candidate {
    entry: usize,
    offset: u32,
    terms: u16,
}

/// The best passages of `entries`: rare terms count most, and the whole phrase is a term too.
pub(super) async fn find<'a>(
    host: &Host,
    prefix: Prefix,
    entries: &[&'a Entry],
    query: &str,
) -> Result<Vec<Hit<'a>>> {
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
    host.read_each(&slices, &mut |index, text| scan.read(starts[index].0, starts[index].1, text))
        .await?;

    let best = scan.best(if entries.len() == 1 { MAX_HITS } else { 2 });
    let around = |found: &Candidate| {
        let start = found.offset.saturating_sub(CONTEXT_BEFORE);
        Slice { source: source(found.entry), start, end: start + CONTEXT_LENGTH }
    };
    let slices: Vec<Slice> = best.iter().map(around).collect();
    let mut hits = Vec::new();
    host.read_each(&slices, &mut |index, text| {
        hits.push(Hit {
            entry: entries[best[index].entry],
            offset: slices[index].start,
            passage: text.into(),
        });
    })
    .await?;
    Ok(hits)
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
        words::split(&phrase, &mut |word| {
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
        let mut terms = 0_u16;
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
                offset: offset + utf16_length(&passage[..within]),
                terms,
            });
        }
    }

    fn score(&self, candidate: &Candidate) -> f64 {
        let held = (0..self.terms.len()).filter(|index| candidate.terms & (1 << index) != 0);
        held.map(|index| {
            (1.0 + f64::from(self.passages) / f64::from(self.passages_with_term[index])).ln()
        })
        .sum()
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
                    && siblings
                        .all(|other| other.offset.abs_diff(candidate.offset) > CONTEXT_BEFORE)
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
