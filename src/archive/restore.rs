//! `restore_tool_result`: the model's way back to anything archived.

use serde_json::{Value, json};

use super::search::{self, Found, Hit};
use super::{Entry, Prefix};
use crate::Result;
use crate::effect::{Host, Source};
use crate::json::quote;
use crate::ledger::{Kind, utf16_length};
use crate::tokens::{clip, estimate};
use crate::tool::{Definition, Output};

pub(crate) const RESTORE_TOOL: &str = "restore_tool_result";

/// What a reply's first and last lines may cost.
const FRAME_TOKENS: u32 = 70;

pub(crate) fn definition() -> Definition {
    Definition {
        name: RESTORE_TOOL.into(),
        description:
            "Recover tool results and messages that were archived to save space. Give `id` to read \
                      an entry, `query` to search the archive, or both to search one entry."
                .into(),
        input_schema: json!({
            "type": "object",
            "properties": {
                "id": { "type": "string", "description": "An archive id" },
                "query": { "type": "string", "description": "Words or an exact phrase" },
                "offset": { "type": "integer", "description": "Where to continue reading" },
            },
        }),
    }
}

/// Answers one call in about `budget` tokens at most.
pub(crate) async fn answer(
    host: &Host,
    prefix: Prefix,
    entries: &[Entry],
    input: &Value,
    budget: u32,
) -> Result<Output> {
    let request = match Request::read(input) {
        Ok(request) => request,
        Err(problem) => return Ok(Output::error(problem)),
    };
    let budget = budget.saturating_sub(FRAME_TOKENS);
    let entry = match request.id.map(|id| (id, entries.iter().find(|entry| entry.id == id))) {
        Some((id, None)) => {
            let id = quote(&clip::preview(id, 20));
            return Ok(Output::error(format!(
                "No archive entry has the id {id}. Copy an id exactly, or search with `query`."
            )));
        }
        found => found.and_then(|(_, entry)| entry),
    };
    match (entry, request.query) {
        (Some(entry), _) if entry.kind == Kind::Media => Ok(Output {
            attachment: Some(prefix.key(&entry.id)),
            ..Output::text(format!("{} is attached.", entry.id))
        }),
        (Some(entry), None) => read_page(host, prefix, entry, request.offset, budget).await,
        (Some(entry), Some(query)) => {
            Ok(list(&search::find(host, prefix, &[entry], query).await?, query, budget))
        }
        (None, Some(query)) => {
            // A restored page that was archived again would only repeat its original.
            let is_original = |entry: &&Entry| entry.tool.as_deref() != Some(RESTORE_TOOL);
            let is_text = |entry: &&Entry| entry.kind.is_readable();
            let searched: Vec<&Entry> =
                entries.iter().filter(is_original).filter(is_text).collect();
            Ok(list(&search::find(host, prefix, &searched, query).await?, query, budget))
        }
        (None, None) => Ok(Output::error(
            "Give `id` to read an archive entry, or `query` to search the archive.",
        )),
    }
}

struct Request<'a> {
    id: Option<&'a str>,
    query: Option<&'a str>,
    offset: u32,
}

impl<'a> Request<'a> {
    /// Models often fill unused parameters with null or "", and quote numbers.
    fn read(input: &'a Value) -> std::result::Result<Self, String> {
        let known = |name: &&String| ["id", "query", "offset"].contains(&name.as_str());
        let unknown = input.as_object().and_then(|fields| fields.keys().find(|name| !known(name)));
        if let Some(name) = unknown {
            let name = quote(&clip::preview(name, 20));
            return Err(format!(
                "There is no parameter {name}. The parameters are `id`, `query` and `offset`."
            ));
        }
        let text = |name: &str| match &input[name] {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text.trim()).filter(|text| !text.is_empty())),
            _ => Err(format!("`{name}` must be a string.")),
        };
        let offset = match &input["offset"] {
            Value::Null => Some(0),
            Value::String(digits) => digits.parse().ok(),
            number => number.as_u64().and_then(|offset| u32::try_from(offset).ok()),
        };
        Ok(Self {
            id: text("id")?,
            query: text("query")?,
            offset: offset.ok_or("`offset` must be a whole number, 0 or more.")?,
        })
    }
}

async fn read_page(
    host: &Host,
    prefix: Prefix,
    entry: &Entry,
    offset: u32,
    budget: u32,
) -> Result<Output> {
    let Entry { id, length, .. } = entry;
    if offset >= *length {
        return Ok(Output::error(format!(
            "{id} has {length} characters, so `offset` must be less than that."
        )));
    }
    let furthest = offset.saturating_add(budget * clip::MAX_UNITS_PER_TOKEN);
    let text = host.read(Source::Stored(prefix.key(id)), offset, furthest).await?;
    if text.is_empty() {
        return Ok(Output::error(format!("The text of {id} is no longer in the store.")));
    }
    let mut page = clip::head(&text, budget);
    let is_last = offset + utf16_length(page) >= *length;
    if let Some(line_end) =
        page.rfind('\n').filter(|&line_end| !is_last && line_end > page.len() / 2)
    {
        page = &page[..=line_end];
    }
    let end = (offset + utf16_length(page)).min(*length);
    let next = if is_last {
        String::new()
    } else {
        format!("\n[Continue with {}]", json!({ "id": id, "offset": end }))
    };
    Ok(Output::text(format!(
        "[{id}: {}, characters {offset} to {end} of {length}]\n{page}{next}",
        entry.describe()
    )))
}

fn list(Found { hits, is_partial }: &Found, query: &str, budget: u32) -> Output {
    let query = quote(&clip::preview(query, 20));
    if hits.is_empty() && *is_partial {
        return Output::error(format!(
            "Nothing matches {query}, but some archived text is no longer in the store."
        ));
    } else if hits.is_empty() {
        return Output::text(format!(
            "Nothing archived matches {query}. Try fewer or different words."
        ));
    }
    let mut text =
        format!("Best matches for {query}. Read on from one with its `id` and `offset`.");
    for (rank, Hit { entry, offset, passage }) in hits.iter().enumerate() {
        let line = format!(
            "\n- {} ({}), offset {offset}: {}",
            entry.id,
            entry.describe(),
            quote(clip::head(passage, budget * 2 / 3))
        );
        if rank > 0 && estimate(&text) + estimate(&line) > budget {
            break;
        }
        text += &line;
    }
    Output::text(text)
}
