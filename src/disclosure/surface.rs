//! What a request carries: tool definitions and an addition to the system prompt.

use serde::Serialize;
use serde_json::{Value, json};

use super::directory::{Directory, Entry};
use super::resource::{Kind, Resource};
use super::schema::open_object;
use super::text::{item, line};
use super::value::string;
use super::{View, skill, stubs};
use crate::tokens::estimate;
use crate::tool::Definition;

const UNLOADED_DESCRIPTION_CHARS: usize = 80;
const SKILLS_HEADING: &str = "Skills. Before a task that one covers, load it with read_skill:";
const TOO_LARGE: &str =
    "Its parameters are too long to show. A wrong call returns the first of them.";
const OUTAGES_HEADING: &str = "These MCP servers are unavailable, so their tools are missing:";

/// The catalog's part of a request.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Surface {
    /// Tools to add after the caller's own.
    pub tools: Vec<Definition>,
    /// Text to add to the system prompt; empty if there is none.
    pub system: String,
    /// The names of the meta-tools among `tools`.
    pub meta_tools: Vec<String>,
}

impl Definition {
    /// One of our own tools, as `templates/tools.json` has it.
    pub(super) fn template(name: &str) -> Self {
        let all: Value =
            serde_json::from_str(include_str!("templates/tools.json")).unwrap_or_default();
        let tool = &all[name];
        let mut input_schema = json!({ "type": "object", "properties": tool["properties"] });
        if let Some(required) = tool.get("required") {
            input_schema["required"] = required.clone();
        }
        Self {
            name: name.to_owned(),
            description: string(&tool["description"]).into(),
            input_schema,
        }
    }

    fn of(entry: &Entry) -> Self {
        let (schema, mut description) = (&entry.tool.schema, entry.tool.description.clone());
        // A provider would reject the whole request over one server's malformed schema.
        let input_schema = if schema.check().is_ok() {
            schema.portable()
        } else {
            description = [vec![description], schema.lines(1000)].concat().join("\n");
            open_object()
        };
        Self { name: entry.alias.clone(), description, input_schema }
    }

    fn tokens(&self) -> u32 {
        estimate(&self.description) + estimate(&self.input_schema.to_string())
    }
}

impl View {
    /// A tool as it is sent, and its tokens. One that would take half the window is shortened.
    pub(super) fn definition(&self, entry: &Entry) -> (Definition, u32) {
        let mut tool = Definition::of(entry);
        let mut tokens = tool.tokens();
        if tokens / 2 > self.share() {
            tool.description = format!("{}\n{TOO_LARGE}", line(&tool.description, 300));
            tool.input_schema = open_object();
            tokens = tool.tokens();
        }
        (tool, tokens)
    }

    /// Assembles the tools, kind by kind, and then applies selection.
    pub(super) fn assemble(&self, directory: &Directory) -> Surface {
        let selects = self.selects(directory);
        let offered = || directory.entries.iter().filter(|entry| self.offers(entry));
        let define = |entry| self.definition(entry).0;
        let mut tools = Vec::new();
        for kind in [Kind::Tool].into_iter().chain(Kind::META) {
            if !selects {
                tools.extend(offered().filter(|e| e.resource.kind() == kind).map(define));
            }
            if self.has_meta_tool(kind) {
                tools.push(self.meta_definition(kind));
            }
        }
        if selects {
            let loaded = &self.state.borrow().loaded;
            let unloaded: Vec<_> =
                offered().filter(|entry| !loaded.contains(&entry.alias)).collect();
            tools
                .extend((!unloaded.is_empty()).then(|| request_tools(&unloaded, self.share() / 2)));
            let loaded = loaded.iter().filter_map(|alias| directory.get(alias));
            tools.extend(loaded.filter(|entry| self.offers(entry)).map(define));
        }
        let sections = [self.skills_section(), self.outages_section()];
        let system = sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
        let names = tools.iter().map(|tool| tool.name.clone());
        let meta_tools = names.filter(|name| directory.get(name).is_none()).collect();
        Surface { tools, system, meta_tools }
    }

    fn visible(&self, kind: Kind) -> Vec<&Resource> {
        self.catalog.of_kind(kind).filter(|_| self.sees(kind)).map(|r| &**r).collect()
    }

    fn meta_definition(&self, kind: Kind) -> Definition {
        let (words, resources) = (kind.words(), self.visible(kind));
        let mut tool = Definition::template(words.meta_tool);
        if resources.len() <= stubs::MAX_ENUM {
            let names = resources.iter().map(|resource| resource.name.as_str());
            tool.input_schema["properties"][words.resource]["enum"] = names.collect();
        }
        if kind != Kind::Skill {
            tool.description.extend(["\n", &self.stub_list(kind, &resources)]);
        }
        tool
    }

    fn stub_list(&self, kind: Kind, resources: &[&Resource]) -> String {
        let lines = resources.iter().map(|resource| match kind {
            Kind::Mcp | Kind::Database => self.first_shown(resource, stubs::stub(resource)),
            _ => stubs::stub(resource),
        });
        stubs::list(kind, resources, lines.collect(), self.share())
    }

    /// What this conversation was first shown for `resource`, which is `current` if nothing was.
    fn first_shown(&self, resource: &Resource, current: String) -> String {
        let key = format!("{}/{}", resource.kind().words().category, resource.name);
        let stubs = &mut self.state.borrow_mut().stubs;
        let shown = stubs.entry(key).or_insert(Value::Null);
        // A description that the host has rewritten since is no passing change.
        if !string(shown).starts_with(&format!("{} (", stubs::head(resource))) {
            *shown = current.into();
        }
        string(shown).to_owned()
    }

    fn skills_section(&self) -> Option<String> {
        let skills = Some(self.visible(Kind::Skill)).filter(|skills| !skills.is_empty())?;
        Some(if self.settings.is_eager(Kind::Skill) {
            skills.into_iter().filter_map(skill::full_text).collect::<Vec<_>>().join("\n\n")
        } else {
            format!("{SKILLS_HEADING}\n{}", self.stub_list(Kind::Skill, &skills))
        })
    }

    /// Legacy mode has no stub in which to say that a server is down.
    fn outages_section(&self) -> Option<String> {
        let servers = self.visible(Kind::Mcp).into_iter();
        let outages =
            servers.filter_map(|server| Some(item(&server.name, &self.outage(server)?, 80)));
        let outages: Vec<_> = outages.collect();
        (!outages.is_empty()).then(|| format!("{OUTAGES_HEADING}\n{}", outages.join("\n")))
    }
}

fn request_tools(unloaded: &[&Entry], room: u32) -> Definition {
    let mut tool = Definition::template(Kind::Tool.words().meta_tool);
    let lines =
        unloaded.iter().map(|e| item(&e.alias, &e.tool.description, UNLOADED_DESCRIPTION_CHARS));
    let (list, is_whole) = stubs::bounded(lines.collect(), room, "find them with `query`");
    tool.description.extend(["\n", &list]);
    if is_whole {
        let names: Value = unloaded.iter().map(|entry| entry.alias.as_str()).collect();
        let tool_names = json!({ "type": "array", "items": { "type": "string", "enum": names } });
        tool.input_schema["properties"] = json!({ "tool_names": tool_names });
        tool.input_schema["required"] = json!(["tool_names"]);
    }
    tool
}
