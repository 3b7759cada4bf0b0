//! The limits of hosted models, from models.dev (MIT). `scripts/refresh-models.ts` renews them.

mod local;
mod name;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::LazyLock;

pub(crate) use local::is_local;
use name::{Name, Version};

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
        Some(context) => {
            let output = listed.and_then(|listed| listed.output);
            Some(Listed { context, input: None, output, by_family: true })
        }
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
    let ranked = family.clone().filter_map(|row| {
        let serves = provider.is_some_and(|provider| provider.eq_ignore_ascii_case(row.provider))
            || id.strip_prefix(row.provider).is_some_and(|rest| rest.starts_with('/'));
        let spelling = row.id.eq_ignore_ascii_case(id);
        let rank = (row.kinship(name)?, serves, spelling, row.snapshot(name));
        Some(((rank, Reverse(row.limits.context)), row))
    });
    if let Some((_, row)) = ranked.max_by_key(|&(rank, _)| rank) {
        let mut listed = Listed { by_family: !row.is(name), ..row.limits };
        // A row without a version moves with its maker's newest model, which this may not be.
        if row.name.version.is_none() && name.version.is_some() {
            listed.context = listed.context.min(UNLISTED_OF_LARGE_FAMILY);
        }
        return Some(listed);
    }
    let smallest = family.map(|row| row.limits.context).min()?;
    let context = UNLISTED_OF_LARGE_FAMILY;
    (smallest > LARGE).then_some(Listed { context, input: None, output: None, by_family: true })
}

impl Row {
    fn is(&self, name: &Name) -> bool {
        self.name.version == name.version && self.name.words == name.words
    }

    /// Greater for a nearer relative: the model itself, then its line, then its generation.
    fn kinship(&self, name: &Name) -> Option<(bool, usize, Option<Version>)> {
        let Name { words, version, .. } = &self.name;
        let same_line = words.iter().all(|word| name.words.contains(word));
        let is_related = match (*version, name.version) {
            (Some(listed), Some(asked)) => listed <= asked && (same_line || listed.0 > 0),
            // An id without a version stands for the newest of exactly that line.
            (Some(_), None) => *words == name.words,
            (None, _) => same_line,
        };
        is_related.then_some((self.is(name), if same_line { words.len() } else { 0 }, *version))
    }

    /// Greater for a better snapshot: the one asked for, the next after it, then the undated one.
    fn snapshot(&self, name: &Name) -> (Option<Reverse<u32>>, bool) {
        let later = self.name.date.filter(|&date| name.date.is_some_and(|asked| date >= asked));
        (later.map(Reverse), self.name.date.is_none())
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
