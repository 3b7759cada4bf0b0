//! Keeps replies within their budget.

use serde_json::Value;

use crate::tokens::estimate;

/// Room for the footer, and for the few lines that an error puts before a schema.
const RESERVED: u32 = 150;

/// Which part of a long reply is wanted.
#[derive(Clone, Copy)]
pub struct Page {
    number: usize,
    /// The tokens that the page's lines may take.
    pub room: u32,
}

impl Page {
    pub fn first(budget: u32) -> Self {
        // The estimate can fall short on dense JSON.
        Self { number: 1, room: (budget / 5 * 4).saturating_sub(RESERVED).max(100) }
    }

    /// The page that a call's `page` argument names.
    pub fn asked(input: &Value, budget: u32) -> Self {
        let number = super::value::plain(&input["page"]).parse().unwrap_or(1);
        Self { number, ..Self::first(budget) }
    }

    pub fn number(self) -> usize {
        self.number
    }

    /// What sets a later page's title apart from the first's.
    pub fn suffix(self) -> String {
        if self.number > 1 { format!(", page {}", self.number) } else { String::new() }
    }

    /// This page of `lines`. A line is only split when it is longer than a page.
    pub fn of(self, lines: &[String]) -> Result<String, String> {
        let (mut pages, mut used, mut text) = (1, 0, String::new());
        for line in lines {
            let mut separator = "\n";
            for (piece, tokens) in pieces(line, self.room) {
                if used > 0 && used + tokens > self.room {
                    (pages, used) = (pages + 1, 0);
                }
                if pages == self.number {
                    text.extend([if used > 0 { separator } else { "" }, piece]);
                }
                used += tokens + 1;
                separator = "";
            }
        }
        match self.number {
            number if number == 0 || number > pages => Err(format!("The last page is {pages}.")),
            _ if pages == 1 => Ok(text),
            number if number == pages => Ok(format!("{text}\n[Page {pages} of {pages}.]")),
            number => Ok(format!(
                "{text}\n[Page {number} of {pages}. Add \"page\": {} for more.]",
                number + 1
            )),
        }
    }
}

/// `line` whole if it fits in `room`, and otherwise in halves that do; each with its tokens.
fn pieces(line: &str, room: u32) -> Vec<(&str, u32)> {
    let tokens = estimate(line);
    if tokens <= room {
        return vec![(line, tokens)];
    }
    let (head, tail) = line.split_at(line.floor_char_boundary(line.len() / 2));
    [pieces(head, room), pieces(tail, room)].concat()
}

/// How many of `lines`, from the start, fit in `budget` tokens.
pub fn fitting(lines: impl Iterator<Item = impl AsRef<str>>, budget: u32) -> usize {
    let mut used = 0;
    let fitting = lines.take_while(|line| {
        used += estimate(line.as_ref()) + 1;
        used <= budget
    });
    fitting.count()
}
