//! The many conversations behind one adapter: which one a request continues, which makes room,
//! and what a forgotten one leaves to delete.

use serde::{Deserialize, Serialize};

use crate::archive::Prefix;
use crate::{Code, json};

/// Where one conversation stands.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "PoolMember"))]
pub struct Member {
    /// Requests reach it by its id, rather than by their history.
    pub is_named: bool,
    /// It is an inner agent's, and its conversation has another member.
    pub is_spare: bool,
    /// Its calls in flight, and the calls to our tools that it has yet to answer.
    pub pending: u32,
    /// How many messages its last request had.
    pub length: u32,
}

/// A conversation that is to leave memory.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Eviction {
    /// Its place among the members.
    pub index: usize,
    /// Nothing can reach its archive again.
    pub is_orphan: bool,
}

/// Which of `matching` a request without an id continues. Each is a conversation whose whole text
/// the request holds, so that its archive can reveal nothing new.
pub fn continued(matching: &[Member]) -> Option<usize> {
    // A busy one is in the middle of another user's identical conversation.
    let free = matching.iter().enumerate().filter(|(_, each)| each.pending == 0);
    free.rev().max_by_key(|(_, each)| each.length).map(|(index, _)| index)
}

/// Which of `members`, least recently used first, makes room for another.
pub fn eviction(members: &[Member]) -> Eviction {
    let spare = members.iter().position(|each| each.is_spare && each.pending == 0);
    let idle = spare.or(members.iter().position(|each| each.pending == 0));
    Eviction {
        index: idle.unwrap_or(0),
        is_orphan: idle.is_some_and(|index| !members[index].is_named),
    }
}

/// The keys in the store that a saved state points to.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ArchiveKeys {
    /// What they all start with, and no other conversation's.
    pub prefix: String,
    /// Those that the state lists.
    pub known: Vec<String>,
}

/// Finds the archive of a state that is to be deleted. It reads the text without opening it, since
/// the state may be cut off, damaged, or of another version.
pub fn archive_keys(saved: &str) -> Option<ArchiveKeys> {
    let (_, rest) = saved.split_once(r#""prefix":"#)?;
    let prefix: Prefix =
        json::parse(&rest[..=rest.find(']')?], "state", Code::InvalidState).ok()?;
    let ids = rest.split('"').filter(|text| Prefix::is_id(text));
    Some(ArchiveKeys { prefix: prefix.key(""), known: ids.map(|id| prefix.key(id)).collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn member(is_named: bool, pending: u32, length: u32) -> Member {
        Member { is_named, is_spare: false, pending, length }
    }

    #[test]
    fn a_request_continues_the_longest_free_conversation() {
        let matching = [member(false, 0, 3), member(false, 1, 9), member(false, 0, 5)];
        assert_eq!(continued(&matching), Some(2));
        assert_eq!(continued(&matching[1..2]), None);
    }

    #[test]
    fn an_idle_conversation_makes_room_first_and_a_reachable_archive_stays() {
        let (busy, named, idle) = (member(false, 1, 0), member(true, 0, 0), member(false, 0, 0));
        assert_eq!(eviction(&[busy, idle, named]), Eviction { index: 1, is_orphan: true });
        assert_eq!(eviction(&[busy, named, idle]), Eviction { index: 1, is_orphan: false });
        assert_eq!(eviction(&[named, Member { is_spare: true, ..named }]).index, 1);
        assert_eq!(eviction(&[busy, busy]), Eviction { index: 0, is_orphan: false });
    }

    #[test]
    fn a_state_that_is_cut_off_still_leads_to_its_archive() {
        let saved =
            r#"{"version":9,"archive":{"prefix":["a","b"],"entries":[["r000000000000007","us"#;
        let keys = archive_keys(saved).unwrap();
        assert_eq!(keys.prefix, "000000000000000a000000000000000b-");
        assert_eq!(keys.known, [format!("{}r000000000000007", keys.prefix)]);
        assert_eq!(archive_keys(&saved[..38]), None);
        assert_eq!(archive_keys(r#"{"prefix":[]}"#), None);
    }
}
