//! The many conversations behind one adapter: which one a request continues, and which makes room.

use serde::{Deserialize, Serialize};

/// Where one conversation stands.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "PoolMember"))]
pub struct Member {
    /// Requests reach it by its id, rather than by their history.
    pub is_named: bool,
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
    let idle = members.iter().position(|each| each.pending == 0);
    Eviction {
        index: idle.unwrap_or(0),
        is_orphan: idle.is_some_and(|index| !members[index].is_named),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn member(is_named: bool, pending: u32, length: u32) -> Member {
        Member { is_named, pending, length }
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
        assert_eq!(eviction(&[busy, busy]), Eviction { index: 0, is_orphan: false });
    }
}
