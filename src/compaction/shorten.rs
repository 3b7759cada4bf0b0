//! Replacing one part with a stub, or with its head and tail.

use serde_json::{Value, json};

use super::draft::Draft;
use super::wording;
use crate::Result;
use crate::effect::{Slice, Source};
use crate::ledger::{Kind, Position, utf16_length};
use crate::tokens::{clip, estimate};

/// Longer arguments are not parsed, and so keep none of their fields.
pub(super) const MAX_ARGUMENTS_LENGTH: u32 = 256 * 1024;
const PREVIEW_TOKENS: u32 = 20;
/// An excerpt any shorter says no more than a stub does.
const MIN_EXCERPT_TOKENS: u32 = 120;
const MAX_STUBBED_ARGUMENTS_TOKENS: u32 = 150;

/// Whether a part of this kind can be shown as other text.
pub(super) fn is_replaceable(kind: Kind) -> bool {
    matches!(kind, Kind::Text | Kind::Call | Kind::Result | Kind::Media | Kind::Document)
}

impl Draft<'_> {
    /// Replaces each part with a short stub that gives its archive id.
    pub(super) async fn stub(&mut self, parts: &[Position]) -> Result<()> {
        let slice = |&at: &Position| match self.part(at).kind {
            Kind::Call => self.start_of(at, MAX_ARGUMENTS_LENGTH),
            Kind::Media => self.start_of(at, 0),
            _ => self.start_of(at, 2 * PREVIEW_TOKENS * clip::MAX_UNITS_PER_TOKEN),
        };
        let slices: Vec<Slice> = parts.iter().map(slice).collect();
        let host = self.host;
        host.read_each(&slices, &mut |index, text| {
            let entry = self.entry(parts[index]);
            let stub = |preview: &str| wording::stub(&entry, preview, self.abilities.restore);
            let text = match entry.kind {
                Kind::Call => stub_arguments(text, &stub("")),
                _ => stub(&clip::preview(text, PREVIEW_TOKENS)),
            };
            self.replace(parts[index], text);
        })
        .await
    }

    /// Cuts the part at `at` down to about `price`.
    pub(super) async fn excerpt(&mut self, at: Position, price: f64) -> Result<()> {
        let part = self.part(at);
        let tokens = self.meter.affords_like(price, part.extent);
        if tokens < MIN_EXCERPT_TOKENS || matches!(part.kind, Kind::Call | Kind::Media) {
            return self.stub(&[at]).await;
        }
        let (length, source) = (part.extent.length, Source::History(at));
        let (head_tokens, tail_tokens) = wording::excerpt_shares(tokens);
        let head =
            self.host.read(source.clone(), 0, head_tokens * clip::MAX_UNITS_PER_TOKEN).await?;
        let head = clip::head(&head, head_tokens);
        let tail_start =
            length.saturating_sub(tail_tokens * clip::MAX_UNITS_PER_TOKEN).max(utf16_length(head));
        let tail = self.host.read(source, tail_start, length).await?;
        let id = self.prefix.id(part.extent);
        self.replace(
            at,
            wording::excerpt(
                &id,
                length,
                head,
                clip::tail(&tail, tail_tokens),
                self.abilities.restore,
            ),
        );
        Ok(())
    }
}

/// Arguments must stay a JSON object. The short ones, such as a path, are worth keeping.
fn stub_arguments(arguments: &str, stub: &str) -> String {
    if let Ok(Value::Object(mut fields)) = serde_json::from_str(arguments) {
        for value in fields.values_mut() {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if clip::head(&text, 2 * PREVIEW_TOKENS).len() < text.len() {
                *value = clip::preview(&text, PREVIEW_TOKENS).into();
            }
        }
        fields.insert(wording::STUB_FIELD.into(), stub.into());
        let shortened = Value::Object(fields).to_string();
        if estimate(&shortened) <= MAX_STUBBED_ARGUMENTS_TOKENS {
            return shortened;
        }
    }
    json!({ wording::STUB_FIELD: stub }).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stubbed_arguments_keep_their_short_fields() {
        let arguments =
            json!({ "path": "src/app.ts", "content": "let x = 1;\n".repeat(500) }).to_string();
        let stubbed: Value = serde_json::from_str(&stub_arguments(&arguments, "[stub]")).unwrap();
        assert_eq!(stubbed["path"], "src/app.ts");
        assert_eq!(stubbed["_archived"], "[stub]");
        assert!(stubbed["content"].as_str().unwrap().len() < 100);
    }

    #[test]
    fn broken_arguments_still_become_an_object() {
        assert_eq!(stub_arguments("{\"path\": \"src", "[stub]"), r#"{"_archived":"[stub]"}"#);
    }
}
