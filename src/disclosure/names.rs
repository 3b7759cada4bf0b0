//! Names that every provider accepts, and help with names that do not exist.

use xxhash_rust::xxh3::xxh3_64;

use super::text::{label, labels, line};

const MAX_TOOL_NAME: usize = 64;
/// The longest name of a resource, tool or table.
pub const MAX_NAME: usize = 256;

/// Whether `name` can be that of a resource or tool.
pub fn is_usable(name: &str) -> bool {
    !name.trim().is_empty() && (name.len() <= MAX_NAME || name.chars().count() <= MAX_NAME)
}

/// `name`, changed as little as possible to match `[a-zA-Z_][a-zA-Z0-9_-]{0,63}`.
pub fn portable(name: &str) -> String {
    let keep = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let mut portable = String::with_capacity(name.len());
    portable.extend(name.chars().map(keep));
    if !portable.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
        portable.insert(0, '_');
    }
    portable.truncate(MAX_TOOL_NAME);
    portable
}

/// A portable name made distinct by a suffix that depends only on `identity`, not on list order.
pub fn distinct(name: &str, identity: &str) -> String {
    let mut name = portable(name);
    name.truncate(MAX_TOOL_NAME - 9);
    format!("{name}_{:08x}", xxh3_64(identity.as_bytes()) as u32)
}

/// Tells the model that there is no such `noun`, and which names are nearest.
pub fn unknown(noun: &str, wanted: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    let wanted = line(wanted, 100);
    let problem = match wanted.as_str() {
        "" => format!("Name the {noun}."),
        wanted => format!("There is no {noun} named {}.", label(wanted)),
    };
    let wanted = wanted.to_lowercase();
    let mut nearest: Vec<(f64, &str)> = Vec::new();
    for name in known {
        let folded = name.to_lowercase();
        let overlaps = folded.contains(&wanted) || wanted.contains(&folded);
        let likeness = strsim::normalized_levenshtein(&wanted, &folded) + f64::from(overlaps) / 2.0;
        nearest.insert(nearest.partition_point(|other| other.0 >= likeness), (likeness, name));
        nearest.truncate(5);
    }
    if nearest.is_empty() {
        return problem;
    }
    format!("{problem} Nearest names: {}.", labels(nearest.into_iter().map(|(_, name)| name)))
}
