//! Entries as a state holds them. They are most of it, and arrays are half the size of objects and
//! several times quicker to read.

use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serializer};

use super::Entry;

pub fn serialize<S: Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(entries.iter().map(|entry| {
        let Entry { id, role, kind, tool, tokens, length, tier } = entry;
        (id, role, kind, tool, tokens, length, tier)
    }))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rc<Vec<Entry>>, D::Error> {
    let entry = |(id, role, kind, tool, tokens, length, tier)| Entry {
        id,
        role,
        kind,
        tool,
        tokens,
        length,
        tier,
    };
    Ok(Rc::new(Vec::deserialize(deserializer)?.into_iter().map(entry).collect()))
}
