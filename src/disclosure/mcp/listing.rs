//! MCP servers: listing their tools and reading their results.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use super::effect::{Effect, Failure, Host};
use super::names;
use super::outcome::{Answer, Media, NO_OUTPUT, Outcome};
use super::resource::{Contents, Resource, Tool};
use super::schema::Schema;
use super::text::{label, line};
use super::value::{elements, one_or_many, plain, string};

const MAX_PAGES: usize = 1000;

pub async fn list(host: &Host, server: &Resource) -> Result<Contents, Failure> {
    let mut listed = Vec::new();
    let mut cursors: Vec<String> = Vec::new();
    loop {
        // An empty cursor is a cursor like any other, but some servers end their list with one.
        // Given it back, they refuse it or start again.
        let may_be_over = cursors.last().is_some_and(String::is_empty);
        let (mut tools, next) = match page(host, server, cursors.last().cloned()).await {
            Ok((tools, _)) if may_be_over && tools.first() == listed.first() => break,
            Err(Failure::Failed(_)) if may_be_over => break,
            page => page?,
        };
        listed.append(&mut tools);
        let Some(next) = next.filter(|next| !(may_be_over && next.is_empty())) else { break };
        if cursors.len() >= MAX_PAGES || cursors.contains(&next) {
            return Err(Failure::Failed("the pages of its tool list never end".to_owned()));
        }
        cursors.push(next);
    }
    Ok(contents(listed))
}

/// One page of tools, and the cursor of the next.
async fn page(
    host: &Host,
    server: &Resource,
    cursor: Option<String>,
) -> Result<(Vec<Value>, Option<String>), Failure> {
    let (server, timeout_ms) = (server.name.clone(), server.listing_timeout_ms());
    let mut page = host.ask(Effect::ListTools { server, cursor, timeout_ms }).await?;
    match page.get_mut("tools").map(Value::take) {
        Some(Value::Array(tools)) => Ok((tools, page["nextCursor"].as_str().map(Into::into))),
        _ => Err(Failure::Failed("listTools() returned no `tools` array".to_owned())),
    }
}

/// The host cannot repair a server, so a malformed tool is reported and the rest are kept.
fn contents(mut listed: Vec<Value>) -> Contents {
    let schemas: Vec<_> =
        listed.iter_mut().map(|tool| tool.get_mut("inputSchema").map(Value::take)).collect();
    let (mut contents, mut seen) = (Contents::default(), HashSet::new());
    for (index, (tool, schema)) in listed.iter().zip(schemas).enumerate() {
        let name = string(&tool["name"]);
        if !names::is_usable(name) || !seen.insert(name) {
            contents.flaws.push(format!("tools[{index}].name: is missing, too long or repeated"));
            continue;
        }
        let schema = Schema::new(schema.unwrap_or_default(), None);
        if let Err(flaw) = schema.check() {
            let place = format!("tools[{index}].inputSchema{}", line(&flaw.path, 200));
            contents.flaws.push(format!("{place}: {} (in {})", flaw.problem, label(name)));
        }
        let description = tool["description"].as_str().unwrap_or(string(&tool["title"]));
        contents.tools.push(Rc::new(Tool::new(name, description, schema)));
    }
    contents
}

pub async fn call(host: &Host, server: &Resource, tool: &Tool, input: Value) -> Answer {
    let (name, timeout_ms) = (server.name.clone(), server.call_timeout_ms());
    let effect = Effect::CallTool { server: name, tool: tool.name.clone(), input, timeout_ms };
    Ok(outcome(&host.ask(effect).await.map_err(Failure::redacted)?))
}

fn outcome(result: &Value) -> Outcome {
    let (mut texts, mut media) = (Vec::new(), Vec::new());
    for block in blocks(result) {
        let source = block.get("resource").unwrap_or(block);
        let uri = line(string(&source["uri"]), 2000);
        if let Some(data) = source["data"].as_str().or(source["blob"].as_str()) {
            let media_type = source["mimeType"].as_str().unwrap_or("application/octet-stream");
            texts.push(format!("[Attached: {}]", line(&format!("{media_type} {uri}"), 300)));
            media.push(Media { media_type: media_type.to_owned(), data: data.to_owned() });
        } else if let Some(text) = source["text"].as_str() {
            texts.push(if uri.is_empty() {
                text.into()
            } else {
                format!("[Resource {uri}]\n{text}")
            });
        } else {
            texts.push(plain(block));
        }
    }
    let structured = &result["structuredContent"];
    if !structured.is_null() && !is_repeated(structured, result) {
        texts.push(structured.to_string());
    }
    texts.retain(|text| !text.is_empty());
    let text = if texts.is_empty() { NO_OUTPUT.to_owned() } else { texts.join("\n") };
    Outcome { text, is_error: result["isError"] == true, media, ..Outcome::default() }
}

/// The content blocks. An answer in another shape, as older servers give, counts as one block.
fn blocks(result: &Value) -> &[Value] {
    match &result["content"] {
        Value::Null if result.is_null() || !result["structuredContent"].is_null() => &[],
        Value::Null => one_or_many(result),
        // The client adds an empty `content` beside it.
        _ if !result["toolResult"].is_null() => one_or_many(&result["toolResult"]),
        content => one_or_many(content),
    }
}

/// Whether the content blocks already say what `structured` says, as most servers' do.
fn is_repeated(structured: &Value, result: &Value) -> bool {
    let blocks = &result["content"];
    let says = |block: &Value, value: &Value| {
        let text = string(&block["text"]);
        value == text || serde_json::from_str::<Value>(text).is_ok_and(|json| json == *value)
    };
    let is_said = |value: &Value| {
        let (items, texts) = (elements(value), elements(blocks));
        let item_by_item =
            items.len() == texts.len() && texts.iter().zip(items).all(|(b, v)| says(b, v));
        !texts.is_empty()
            && (value == blocks || item_by_item || texts.iter().any(|b| says(b, value)))
    };
    // SDKs wrap a result that is no object, as `{ result: … }` or `{ content: … }`.
    let wrapped = structured.as_object().filter(|members| members.len() == 1);
    is_said(structured) || wrapped.is_some_and(|members| members.values().all(is_said))
}
