//! The limits of hosted models, from models.dev (MIT). `scripts/refresh-models.ts` renews them.

mod local;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::LazyLock;

pub(crate) use local::is_local;

use super::name::{Name, Version};

/// Where every listed member of a family has more than `LARGE`, the rest are taken to have this.
const UNLISTED_OF_LARGE_FAMILY: u32 = 128_000;
const LARGE: u32 = 190_000;

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| rows(include_str!("limits.txt")));

/// What the table says of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listed {
    pub context: u32,
    /// A limit on the input alone.
    pub input: Option<u32>,
    pub output: Option<u32>,
    /// The figures are those of a relative.
    pub by_family: bool,
}

impl Listed {
    fn guessed(context: u32, output: Option<u32>) -> Self {
        Self { context, input: None, output, by_family: true }
    }
}

struct Row {
    provider: &'static str,
    id: &'static str,
    name: Name,
    limits: Listed,
}

/// The model's own row, or else that of its nearest relative which is not newer.
pub(crate) fn lookup(id: &str, provider: Option<&str>) -> Option<Listed> {
    if is_local(id, provider) {
        return None;
    }
    let id = id.trim().to_ascii_lowercase();
    let mut name = Name::of(&id);
    let listed = from_family_on(&mut name).and_then(|()| nearest(&id, &name, provider));
    match name.window {
        Some(context) => Some(Listed::guessed(context, listed.and_then(|listed| listed.output))),
        None => listed,
    }
}

/// Drops the words before the family's: a region, a cloud, the name of a deployment.
fn from_family_on(name: &mut Name) -> Option<()> {
    let is_family = |word: &String| ROWS.iter().any(|row| row.name.words[0] == *word);
    name.words.drain(..name.words.iter().position(is_family)?);
    // Bedrock puts the maker first, as in `mistral.mistral-large`.
    name.words.dedup();
    Some(())
}

fn names_a_family(id: &str) -> bool {
    from_family_on(&mut Name::of(id)).is_some()
}

fn nearest(id: &str, name: &Name, provider: Option<&str>) -> Option<Listed> {
    // Workers AI serves open models with far smaller windows than their makers do.
    let on_workers = id.contains("@cf/") || id.contains("@hf/");
    let family = ROWS.iter().filter(|row| row.name.words[0] == name.words[0]);
    let family = family.filter(|row| row.id.starts_with('@') == on_workers);
    let relatives = family.clone().filter(|row| row.is_related_to(name));
    match relatives.max_by_key(|row| row.nearness(id, name, provider)) {
        Some(row) if row.is(name) => Some(row.limits),
        _ if name.is_for_other_media() => None,
        Some(row) => {
            let mut listed = Listed { by_family: true, ..row.limits };
            // A row without a version moves with its maker's newest model, which this may not be.
            if row.name.version.is_none() && name.version.is_some() {
                listed.context = listed.context.min(UNLISTED_OF_LARGE_FAMILY);
            }
            Some(listed)
        }
        None => {
            let smallest = family.map(|row| row.limits.context).min()?;
            (smallest > LARGE).then_some(Listed::guessed(UNLISTED_OF_LARGE_FAMILY, None))
        }
    }
}

/// How well a row stands for a model. Each field breaks the ties of those above it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    is_the_model: bool,
    /// The row's words, if the model has them all: `gpt-5-mini` for `gpt-9-mini-high`.
    line_words: usize,
    /// The model's words that the row has: `qwen3-coder-flash` for `qwen3-coder`.
    shared_words: usize,
    version: Option<Version>,
    is_the_host: bool,
    is_spelled_alike: bool,
    /// The snapshot asked for, or else the next after it.
    snapshot: Option<Reverse<u32>>,
    is_undated: bool,
    /// In doubt, the smaller window is the safer.
    window: Reverse<u32>,
}

impl Row {
    fn is(&self, name: &Name) -> bool {
        self.name.version == name.version && self.name.words == name.words
    }

    fn shared_words(&self, name: &Name) -> usize {
        self.name.words.iter().filter(|word| name.words.contains(word)).count()
    }

    fn is_line_of(&self, name: &Name) -> bool {
        self.shared_words(name) == self.name.words.len()
    }

    fn is_related_to(&self, name: &Name) -> bool {
        match (self.name.version, name.version) {
            // A version 0.x belongs to a side line, and says nothing of the generation.
            (Some(listed), Some(asked)) => {
                listed <= asked && (self.is_line_of(name) || listed.0 > 0)
            }
            // An id without a version stands for the newest of exactly that line.
            (Some(_), None) => self.name.words == name.words,
            (None, _) => self.is_line_of(name),
        }
    }

    fn nearness(&self, id: &str, name: &Name, provider: Option<&str>) -> Nearness {
        let shared_words = self.shared_words(name);
        let is_not_older = |date: &u32| name.date.is_some_and(|asked| *date >= asked);
        Nearness {
            is_the_model: self.is(name),
            line_words: if self.is_line_of(name) { shared_words } else { 0 },
            shared_words,
            version: self.name.version,
            is_the_host: provider.is_some_and(|host| host.eq_ignore_ascii_case(self.provider))
                || id.strip_prefix(self.provider).is_some_and(|rest| rest.starts_with('/')),
            is_spelled_alike: self.id.eq_ignore_ascii_case(id),
            snapshot: self.name.date.filter(is_not_older).map(Reverse),
            is_undated: self.name.date.is_none(),
            window: Reverse(self.limits.context),
        }
    }
}

fn rows(table: &'static str) -> Vec<Row> {
    let mut provider = "";
    let row = |line: &'static str| {
        let mut fields = line.split(' ');
        let id = fields.next()?;
        if id == line {
            provider = line;
        }
        let mut figure = || fields.next()?.parse().ok().filter(|&figure| figure > 0);
        let limits =
            Listed { context: figure()?, input: figure(), output: figure(), by_family: false };
        let name = Name::of(&id.to_ascii_lowercase());
        (!name.words.is_empty()).then_some(Row { provider, id, name, limits })
    };
    table.lines().filter_map(row).collect()
}
