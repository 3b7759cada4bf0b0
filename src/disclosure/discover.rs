//! The `discover` and `search` subcommands of connectors and MCP servers.

use std::rc::Rc;

use serde_json::Value;

use super::directory::Entry;
use super::effect::Host;
use super::outcome::{Answer, Outcome};
use super::pages::{Page, fitting};
use super::ranking::{NO_HITS, SEARCH_HITS};
use super::resource::{Kind, Resource, Tool};
use super::text::{count, item, label, line};
use super::value::string;
use super::{View, stubs};

impl View {
    pub(super) async fn discover(&self, host: &Host, kind: Kind, input: &Value) -> Answer {
        let (words, page) = (kind.words(), Page::asked(input, self.reply_tokens.get()));
        let member = string(&input[words.member]);
        if string(&input[words.resource]).is_empty() && member.is_empty() {
            let stubs: Vec<_> = self.catalog.of_kind(kind).map(|r| stubs::stub(r)).collect();
            return page.of(&stubs).map(Outcome::text);
        }
        let resource = self.addressed(kind, input)?;
        if member.is_empty() {
            self.reach(host, resource, false).await?;
            return page.of(&overview(resource, page.room)).map(Outcome::text);
        }
        let tool = self.member(host, resource, member).await?;
        let (lines, subject) = match string(&input["definition"]) {
            "" => (describe(&tool, page.room), String::new()),
            name => (tool.schema.definition_lines(name, page.room)?, format!(" {}", label(name))),
        };
        let (owner, part) = (label(&resource.name), page.suffix());
        let title = format!("{} {owner} {}{subject}{part}", words.meta_tool, label(member));
        Ok(Outcome::text(page.of(&lines)?).retained(title))
    }

    pub(super) async fn search(&self, host: &Host, kind: Kind, input: &Value) -> Answer {
        let (words, query) = (kind.words(), string(&input["query"]));
        if query.trim().is_empty() {
            return Err("Give `query`: a few words about what you want to do.".to_owned());
        }
        let scope = match string(&input[words.resource]) {
            "" => self.catalog.of_kind(kind).collect(),
            _ => vec![self.addressed(kind, input)?],
        };
        for resource in &scope {
            if scope.len() == 1 {
                self.reach(host, resource, false).await?;
            } else if resource.is_stale() {
                self.catalog.list(host, resource).await;
            }
        }
        let directory = self.catalog.directory();
        let allowed = |entry: &Entry| match scope.as_slice() {
            [only] => Rc::ptr_eq(only, &entry.resource),
            _ => entry.resource.kind() == kind,
        };
        let hits = self.rank(host, &directory, query, SEARCH_HITS, &allowed).await?;
        let lines = hits.iter().map(|Entry { resource, tool, .. }| {
            let (owner, about) = (label(&resource.name), line(&tool.description, 160));
            format!("- {} ({} {owner}): {about}", label(&tool.name), words.resource)
        });
        let lines: Vec<_> =
            if hits.is_empty() { vec![NO_HITS.to_owned()] } else { lines.collect() };
        Page::asked(input, self.reply_tokens.get()).of(&lines).map(Outcome::text)
    }
}

/// All that a model needs in order to call `tool`.
pub fn describe(tool: &Tool, room: u32) -> Vec<String> {
    let mut lines = vec![item(&tool.name, &tool.description, usize::MAX).split_off(2)];
    if let Some(route) = &tool.route {
        lines.push(format!("{} {}", route.method, line(&route.path, 500)));
        lines.extend(tool.schema.template("body").map(|body| format!("Body template: {body}")));
    }
    let mut schema = tool.schema.lines(room).into_iter();
    lines.extend(schema.next());
    // A description that would crowd out the parameters continues after them.
    if fitting(lines.iter(), room) < lines.len() && lines[0].len() > 400 {
        let brief = line(&lines[0], 300);
        let whole = std::mem::replace(&mut lines[0], brief);
        lines.push(format!("In full: {whole}"));
    }
    lines.extend(schema);
    lines
}

/// A resource's tools: with their schemas if all fit on one page, and otherwise by name.
fn overview(resource: &Resource, room: u32) -> Vec<String> {
    let (contents, member) = (resource.contents(), resource.kind().words().member);
    let head = format!("{} has {}.", label(&resource.name), count(contents.tools.len(), member));
    let mut lines = vec![head];
    for tool in &contents.tools {
        lines.extend(describe(tool, room));
        if fitting(lines.iter(), room) < lines.len() {
            lines.truncate(1);
            lines[0] += &format!(" Discover one with `{member}` for its parameters.");
            lines.extend(contents.tools.iter().map(|tool| item(&tool.name, &tool.description, 80)));
            break;
        }
    }
    lines
}
