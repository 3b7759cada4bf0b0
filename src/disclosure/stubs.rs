//! The line that stands for a resource until the model asks for more.

use super::pages::fitting;
use super::resource::{Backend, Kind, Resource};
use super::text::{count, item, label, labels, line};
use crate::tokens::estimate;

const DESCRIPTION_CHARS: usize = 120;
/// What one stub may cost. With its name in the enum, a resource then adds at most 100 tokens.
const STUB_TOKENS: u32 = 84;
/// What the stubs of one kind may cost together.
const LIST_TOKENS: u32 = 3000;
/// Past this many names, an enum costs more than it protects.
pub const MAX_ENUM: usize = 200;

pub fn head(resource: &Resource) -> String {
    item(&resource.name, &resource.description, DESCRIPTION_CHARS)
}

/// The name, the description, and as many names of members as the stub can afford.
pub fn stub(resource: &Resource) -> String {
    let head = head(resource);
    let (most_names, notes) = match &resource.backend {
        Backend::Connector(_) => (usize::MAX, String::new()),
        Backend::Database(database) => (10, format!("{}, ", database.traits())),
        Backend::Mcp => (5, String::new()),
        _ => return head,
    };
    if let Some(problem) = &resource.contents().problem {
        return format!("{head} (was unavailable, and is retried on use: {})", line(problem, 80));
    }
    let names = resource.member_names();
    let head = format!("{head} ({notes}{}", count(names.len(), resource.kind().words().member));
    let room = STUB_TOKENS.saturating_sub(estimate(&head));
    let shown = fitting(names.iter().take(most_names).map(|name| label(name)), room);
    let list = labels(names[..shown].iter().map(String::as_str));
    match shown {
        0 => format!("{head})"),
        _ if shown < names.len() => format!("{head}: {list}, …)"),
        _ => format!("{head}: {list})"),
    }
}

/// The stubs of one kind, within `room`: whole, else briefer, else only the first.
pub fn list(kind: Kind, resources: &[&Resource], mut lines: Vec<String>, room: u32) -> String {
    for length in [DESCRIPTION_CHARS, 40] {
        if fitting(lines.iter(), room.min(LIST_TOKENS)) < lines.len() {
            lines = resources.iter().map(|r| item(&r.name, &r.description, length)).collect();
        }
    }
    let hint = match kind {
        Kind::Connector | Kind::Mcp => "search covers them all",
        _ => "give a few keywords as the name to find one",
    };
    bounded(lines, room, hint).0
}

/// As many `lines` as a list may hold, with a `hint` for reaching the rest; and whether that is all.
pub fn bounded(mut lines: Vec<String>, room: u32, hint: &str) -> (String, bool) {
    let hidden = lines.split_off(fitting(lines.iter(), room.min(LIST_TOKENS))).len();
    if hidden > 0 {
        lines.push(format!("…and {hidden} more: {hint}."));
    }
    (lines.join("\n"), hidden == 0)
}
