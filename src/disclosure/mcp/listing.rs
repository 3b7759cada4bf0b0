//! Reads a server's list of tools.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use crate::disclosure::effect::{Effect, Failure, Host};
use crate::disclosure::names;
use crate::disclosure::resource::{Contents, Resource, Tool};
use crate::disclosure::schema::Schema;
use crate::disclosure::text::{label, line};
use crate::disclosure::value::string;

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
