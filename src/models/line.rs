//! What a model id says about the model's maker and generation.

use super::name::{Name, Version};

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

const NEWEST: Version = (u32::MAX, 0);
/// What a line's first word starts with.
const OPENINGS: [&str; 10] =
    ["claude", "opus", "sonnet", "haiku", "gemini", "gpt", "chatgpt", "o1", "o3", "o4"];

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
        let starts_line = |&at: &usize| {
            !id[..at].ends_with(char::is_alphanumeric)
                && OPENINGS.iter().any(|opening| id[at..].starts_with(opening))
        };
        // What comes before the line, such as `us-east-1`, could pass for its version.
        let starts = id.char_indices().map(|(at, _)| at).filter(starts_line);
        starts.take(4).find_map(|at| Self::of(&Name::of(&id[at..]))).unwrap_or(Self::Other)
    }

    fn of(name: &Name) -> Option<Self> {
        let has = |word: &str| name.words.iter().any(|other| other == word);
        let size = match () {
            _ if has("mini") => Size::Mini,
            _ if has("nano") => Size::Nano,
            _ => Size::Full,
        };
        let version = name.version.unwrap_or(NEWEST);
        Some(match (name.words.first()?.as_str(), version) {
            ("claude" | "opus" | "sonnet" | "haiku", _) => Self::Claude(version),
            ("gemini", _) => Self::Gemini(version),
            ("gpt", _) if has("4o") => Self::Gpt4o(size),
            ("gpt", _) => Self::Gpt(version, size),
            ("o", (major @ (1 | 3 | 4), _)) => Self::Reasoner(major as u8),
            _ => return None,
        })
    }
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
            ("us-east-1-gpt-41", Line::Gpt((4, 1), Size::Full)),
            ("gpt4o", Line::Gpt4o(Size::Full)),
            ("chatgpt-4o-latest", Line::Gpt4o(Size::Full)),
            ("claude-sonnet-45", Line::Claude((4, 5))),
            ("llama-2-7b-gptq", Line::Other),
            ("o4-mini", Line::Reasoner(4)),
            ("llama3.1:8b", Line::Other),
            ("", Line::Other),
        ] {
            assert_eq!(Line::named(id), model, "{id}");
        }
    }
}
