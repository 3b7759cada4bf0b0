//! A model id, taken apart so that different spellings of one model compare equal.

/// Spellings that no rule would find.
const ALIASES: [(&str, &str); 5] = [
    ("gpt-35", "gpt-3.5"),
    ("chatgpt", "gpt"),
    ("gpt-4-1106", "gpt-4-turbo"),
    ("gpt-4-0125", "gpt-4-turbo"),
    ("gpt-4-vision", "gpt-4-turbo"),
];
/// Words that do not tell one model from another.
const FILLER: [&str; 9] =
    ["latest", "preview", "exp", "experimental", "beta", "instruct", "it", "v", "ft"];

pub(super) type Version = (u32, u32);

#[derive(Debug, Default, PartialEq)]
pub(super) struct Name {
    /// Such as `claude` and `sonnet`, after any that name a cloud or a region.
    pub words: Vec<String>,
    pub version: Option<Version>,
    /// A snapshot's digits. Only dates within one family compare.
    pub date: Option<u32>,
    /// A window that the id spells out, as `-32k` and `[1m]` do.
    pub window: Option<u32>,
}

impl Name {
    /// Reads a lower-case id. What a router puts before a slash is left out.
    pub fn of(id: &str) -> Self {
        let mut id = id.trim_end_matches('/').rsplit('/').next().unwrap_or(id).to_owned();
        for (alias, usual) in ALIASES {
            if let Some(at) = id.find(alias) {
                id.replace_range(at..at + alias.len(), usual);
            }
        }
        // A fine-tuned model's base comes second, and its owner's own words follow.
        let id = id.strip_prefix("ft:").and_then(|rest| rest.split(':').next()).unwrap_or(&id);
        let id = match id.split_once(':') {
            Some((model, variant)) if is_variant(variant) => model,
            _ => id,
        };
        let mut name = Self::default();
        let mut parts = id.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(halves).peekable();
        while let Some(part) = parts.next() {
            let Ok(number) = part.parse::<u32>() else {
                name.add_word(part);
                continue;
            };
            if part.len() == 1 && name.version.is_none() && name.date.is_none() {
                let is_minor = |next: &&str| {
                    next.parse::<u8>().is_ok_and(|n| n < 100 && (next.len() == 1 || n >= 10))
                };
                let minor = parts.next_if(is_minor).and_then(|minor| minor.parse().ok());
                name.version = Some((number, minor.unwrap_or(0)));
            } else if part.len() > 1 {
                let shifted = name.date.unwrap_or(0).saturating_mul(100);
                name.date = Some(shifted.saturating_add(number));
            }
        }
        name
    }

    fn add_word(&mut self, word: &str) {
        let thousands = word.strip_suffix('k').and_then(|digits| digits.parse::<u16>().ok());
        match thousands {
            Some(thousands @ 2..) => self.window = Some(u32::from(thousands) * 1000),
            _ if word == "1m" => self.window = Some(1_000_000),
            _ if FILLER.contains(&word) => {}
            _ => self.words.push(word.into()),
        }
    }
}

/// Whether what follows a colon is Bedrock's revision or one of OpenRouter's variants.
pub(super) fn is_variant(tag: &str) -> bool {
    let first = tag.split(':').next().unwrap_or(tag);
    first.parse::<u8>().is_ok()
        || matches!(
            first,
            "free" | "nitro" | "floor" | "online" | "thinking" | "beta" | "extended" | "exacto"
        )
}

/// `qwen3` is a word and a version, but `70b` and `a3b` are words.
fn halves(part: &str) -> impl Iterator<Item = &str> {
    let word = part.trim_end_matches(|c: char| c.is_ascii_digit());
    [word, &part[word.len()..]].into_iter().filter(|half| !half.is_empty())
}
