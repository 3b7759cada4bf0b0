//! A model id, taken apart so that different spellings of one model compare equal.

/// Spellings that no rule would find.
const ALIASES: [(&str, &str); 5] = [
    ("gpt4o", "gpt-4o"),
    ("chatgpt", "gpt"),
    ("gpt-4-1106", "gpt-4-turbo"),
    ("gpt-4-0125", "gpt-4-turbo"),
    ("gpt-4-vision", "gpt-4-turbo"),
];
/// Words that do not tell one model from another.
const FILLER: [&str; 9] =
    ["latest", "preview", "exp", "experimental", "beta", "instruct", "it", "v", "ft"];

/// Models for pictures, speech and the like, whose windows are far below their text relatives'.
const OTHER_MEDIA: [&str; 6] = ["image", "audio", "tts", "live", "realtime", "embedding"];

pub(crate) type Version = (u32, u32);

#[derive(Debug, Default, PartialEq)]
pub(super) struct Name {
    /// Such as `claude` and `sonnet`, after any that name a cloud or a region.
    pub words: Vec<String>,
    pub version: Option<Version>,
    /// A snapshot's digits. Only dates within one family compare.
    pub date: Option<u32>,
    /// A window that the id spells out, as `-32k`, `-8192` and `[1m]` do.
    pub window: Option<u32>,
}

impl Name {
    /// Reads a lower-case id.
    pub fn of(id: &str) -> Self {
        let id = respelled(model_part(id));
        let mut name = Self::default();
        let mut parts = id.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(halves).peekable();
        while let Some(part) = parts.next() {
            let awaits_version = name.version.is_none() && name.date.is_none();
            match (part.parse::<u32>(), part.len()) {
                (Err(_), _) => name.add_word(part),
                (Ok(major), 1) if awaits_version => {
                    let minor = parts.next_if(is_minor).and_then(|minor| minor.parse().ok());
                    name.version = Some((major, minor.unwrap_or(0)));
                }
                // Azure's deployments drop the dot, as in `gpt-41`. Up to 12, it would be a month.
                (Ok(both @ 13..), 2) if awaits_version => {
                    name.version = Some((both / 10, both % 10))
                }
                // Such as the revision in `-v2`.
                (Ok(_), 1) => {}
                (Ok(window @ 4096..), _) if window.is_power_of_two() => name.window = Some(window),
                (Ok(digits), _) => {
                    let shifted = name.date.unwrap_or(0).saturating_mul(100);
                    name.date = Some(shifted.saturating_add(digits));
                }
            }
        }
        name
    }

    pub fn is_for_other_media(&self) -> bool {
        self.words.iter().any(|word| OTHER_MEDIA.contains(&word.as_str()))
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

/// The id without a router's path and preset, or the words of a fine-tuned model's owner.
fn model_part(id: &str) -> &str {
    let id = id.split_once("@preset/").map_or(id, |(model, _)| model);
    let id = id.trim_end_matches('/').rsplit('/').next().unwrap_or(id);
    id.strip_prefix("ft:").and_then(|rest| rest.split(':').next()).unwrap_or(id)
}

/// The usual spelling, in which a dot between digits is always a version's.
fn respelled(id: &str) -> String {
    let mut usual = String::new();
    for (at, char) in id.char_indices() {
        let follows_digit = usual.ends_with(|c: char| c.is_ascii_digit());
        usual.push(match id.as_bytes()[at..] {
            // Fireworks writes `glm-4p6`.
            [b'p', b'0'..=b'9', ..] if follows_digit => '.',
            // A size, such as `6.7b`, stays one word.
            [b'.', b'0'..=b'9', b'b', ..] if follows_digit => 'p',
            _ => char,
        });
    }
    for (alias, name) in ALIASES {
        if let Some(at) = usual.find(alias) {
            usual.replace_range(at..at + alias.len(), name);
        }
    }
    match usual.split_once(':') {
        // Bedrock may put a window after the revision, as in `-v1:0:48k`.
        Some((model, tag)) if is_variant(tag) => {
            let last = tag.rsplit(':').next().filter(|last| last.ends_with(['k', 'm']));
            [model, "-", last.unwrap_or_default()].concat()
        }
        _ => usual,
    }
}

/// Whether a part continues a version. With a leading zero it is a month.
fn is_minor(part: &&str) -> bool {
    matches!((part.parse::<u8>(), part.len()), (Ok(_), 1) | (Ok(10..100), _))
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
