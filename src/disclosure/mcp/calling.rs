//! Calls a server's tool, and reads its result.

use serde_json::Value;

use crate::disclosure::effect::{Effect, Failure, Host};
use crate::disclosure::outcome::{Answer, Media, Outcome};
use crate::disclosure::resource::{Resource, Tool};
use crate::disclosure::text::line;
use crate::disclosure::value::{elements, one_or_many, plain, string};

pub async fn call(host: &Host, server: &Resource, tool: &Tool, input: Value) -> Answer {
    let (name, timeout_ms) = (server.name.clone(), server.call_timeout_ms());
    let effect = Effect::CallTool { server: name, tool: tool.name.clone(), input, timeout_ms };
    Ok(outcome(&host.ask(effect).await.map_err(Failure::redacted)?))
}

fn outcome(result: &Value) -> Outcome {
    let (mut texts, mut media) = (Vec::new(), Vec::new());
    for block in result.get("content").filter(|c| !c.is_null()).map_or(&[][..], one_or_many) {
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
    let text = if texts.is_empty() {
        Outcome::of_value(other_shape(result)).text
    } else {
        texts.join("\n")
    };
    Outcome { text, is_error: result["isError"] == true, media, ..Outcome::default() }
}

/// What a result says that has no content blocks, as an older or home-made server's may not.
fn other_shape(result: &Value) -> &Value {
    match result.get("toolResult") {
        None if result.get("content").is_none() => result,
        legacy => legacy.unwrap_or(&Value::Null),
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
