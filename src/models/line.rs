//! What a model id says about the model's maker and generation.

/// A model line. Versions are `(major, minor)`; an id without one is taken for the newest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    Claude(Version),
    Gemini(Version),
    Gpt(Version, Size),
    Gpt4o(Size),
    /// OpenAI's o1, o3 and o4.
    Reasoner(u8),
    Other,
}

pub(crate) type Version = (u8, u8);

const NEWEST: Version = (u8::MAX, 0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Full,
    Mini,
    Nano,
}

impl Line {
    /// Reads an id, which may be dated or carry a router's or a cloud's prefix.
    pub fn named(id: &str) -> Self {
        let id = id.to_ascii_lowercase();
        let words: Vec<&str> = id.split(|c: char| !c.is_ascii_alphanumeric()).collect();
        (0..words.len()).find_map(|at| Self::of(words[at], &words[at + 1..])).unwrap_or(Self::Other)
    }

    fn of(line: &str, rest: &[&str]) -> Option<Self> {
        let size = match rest.iter().find(|word| matches!(**word, "mini" | "nano")) {
            Some(&"mini") => Size::Mini,
            Some(_) => Size::Nano,
            None => Size::Full,
        };
        Some(match (line, rest.first().copied()) {
            ("claude" | "opus" | "sonnet" | "haiku", _) => Self::Claude(version(rest)),
            ("gemini", _) => Self::Gemini(version(rest)),
            ("gpt" | "chatgpt", Some("4o")) => Self::Gpt4o(size),
            // Azure's spelling.
            ("gpt", Some("35")) => Self::Gpt((3, 5), size),
            ("gpt" | "chatgpt", _) => Self::Gpt(version(rest), size),
            ("o1" | "o3" | "o4", _) => Self::Reasoner(line.as_bytes()[1] - b'0'),
            _ => return None,
        })
    }
}

/// A version's parts are single digits, which sets them apart from dates and sizes.
fn version(words: &[&str]) -> Version {
    let digit = |word: &&str| word.parse::<u8>().ok().filter(|_| word.len() == 1);
    let mut parts = words.iter().map(digit).take(3).skip_while(Option::is_none);
    parts.next().flatten().map_or(NEWEST, |major| (major, parts.next().flatten().unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dated_and_prefixed_ids() {
        for (id, model) in [
            ("claude-3-5-sonnet-20241022", Line::Claude((3, 5))),
            ("claude-sonnet-4-20250514", Line::Claude((4, 0))),
            ("us.anthropic.claude-opus-4-7-20260101-v1:0", Line::Claude((4, 7))),
            ("Anthropic/Claude-Opus-4.5:thinking", Line::Claude((4, 5))),
            ("claude-sonnet-4-5@20250929", Line::Claude((4, 5))),
            ("claude-next-preview", Line::Claude(NEWEST)),
            ("models/gemini-2.5-flash", Line::Gemini((2, 5))),
            ("gemini-3-pro-preview", Line::Gemini((3, 0))),
            ("ft:gpt-4o-mini-2024-07-18:acme::x", Line::Gpt4o(Size::Mini)),
            ("gpt-4-0613", Line::Gpt((4, 0), Size::Full)),
            ("azure/gpt-35-turbo", Line::Gpt((3, 5), Size::Full)),
            ("openai/gpt-4.1-nano", Line::Gpt((4, 1), Size::Nano)),
            ("gpt-5-2025-08-07", Line::Gpt((5, 0), Size::Full)),
            ("o4-mini", Line::Reasoner(4)),
            ("llama3.1:8b", Line::Other),
            ("", Line::Other),
        ] {
            assert_eq!(Line::named(id), model, "{id}");
        }
    }
}
