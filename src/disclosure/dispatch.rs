//! Routes a call to a meta-tool's subcommand, or to a tool of its own.

use std::rc::Rc;

use serde_json::{Value, json};

use super::directory::fields;
use super::effect::{Host, Picker};
use super::outcome::Answer;
use super::resource::{Kind, Resource, Tool};
use super::text::{label, line};
use super::value::{arguments, string};
use super::{View, names, stubs};
use crate::search::Index;
use crate::tool::Definition;

impl View {
    pub(super) async fn dispatch(&self, host: &Host, name: &str, input: &Value) -> Answer {
        let Some(kind) = self.meta_tool(name) else {
            return self.call_directly(host, name, input).await;
        };
        if !input.is_object() {
            return Err("The arguments must be a JSON object.".to_owned());
        }
        let (words, subcommand) = (kind.words(), string(&input["subcommand"]));
        let (inner, inner_input) = match (kind, subcommand) {
            (Kind::Tool, _) => return self.request_tools(host, input).await,
            (Kind::Skill, _) => {
                return super::skill::read(host, self.addressed(kind, input)?, input).await;
            }
            (Kind::Knowledge | Kind::Agent, _) => {
                return self.delegate(host, self.addressed(kind, input)?, input).await;
            }
            (Kind::Connector | Kind::Mcp, "search") => return self.search(host, kind, input).await,
            (Kind::Connector | Kind::Mcp, "discover") => {
                return self.discover(host, kind, input).await;
            }
            (Kind::Connector, "execute") | (Kind::Mcp, "call") => {
                (string(&input[words.member]), arguments(&input["parameters"]))
            }
            (Kind::Database, "list_tables") => ("list_tables", pick(input, &["page"])),
            (Kind::Database, "discover") => ("describe_table", pick(input, &["table", "page"])),
            (Kind::Database, "query") => ("query", pick(input, &["sql"])),
            _ => {
                let known = &Definition::template(name).input_schema["properties"]["subcommand"];
                return Err(format!("`subcommand` must be one of {}.", known["enum"]));
            }
        };
        let resource = self.addressed(kind, input)?;
        let tool = self.member(host, resource, inner).await?;
        self.invoke(host, resource, &tool, inner_input).await
    }

    /// A tool that selection left out still runs: the model had its name, and validation does the rest.
    async fn call_directly(&self, host: &Host, name: &str, input: &Value) -> Answer {
        let directory = self.catalog.directory();
        let entry = directory.get(name).filter(|entry| self.offers(entry));
        let entry = entry.ok_or_else(|| self.unknown_tool(name))?;
        if self.selects(&directory) {
            self.load(host, &[entry], Picker::Request).await;
        }
        self.invoke(host, &entry.resource, &entry.tool, input.clone()).await
    }

    /// Tells the model that it has no such tool, and which names are nearest.
    pub(super) fn unknown_tool(&self, name: &str) -> String {
        let directory = self.catalog.directory();
        let offered = directory.entries.iter().filter(|entry| self.offers(entry));
        let aliases = offered.map(|entry| entry.alias.as_str());
        names::unknown("tool", name, &mut aliases.chain(self.meta_tools()))
    }

    /// The resource that a meta-tool's arguments name.
    pub(super) fn addressed(&self, kind: Kind, input: &Value) -> Result<&Rc<Resource>, String> {
        let name = string(&input[kind.words().resource]);
        self.catalog.find(kind, name).ok_or_else(|| self.unknown_resource(kind, name))
    }

    fn unknown_resource(&self, kind: Kind, name: &str) -> String {
        let all: Vec<_> = self.catalog.of_kind(kind).collect();
        let noun = if kind == Kind::Skill { "skill" } else { kind.words().resource };
        let mut lines = vec![names::unknown(noun, name, &mut all.iter().map(|r| r.name.as_str()))];
        // With too many to list, a guess at a name doubles as a search.
        let documents: Vec<_> = all.iter().map(|r| fields(&r.name, &r.description, "")).collect();
        let related = Index::new(&documents).search(&line(name, 200), 3, &|_| true);
        lines.extend(related.into_iter().map(|(index, _)| stubs::stub(all[index])));
        lines.join("\n")
    }

    /// Makes sure that what is known of a resource is current, and tries a dead one again.
    pub(super) async fn reach(
        &self,
        host: &Host,
        resource: &Resource,
        relist: bool,
    ) -> Result<(), String> {
        if relist || resource.is_stale() || resource.contents().problem.is_some() {
            self.catalog.list(host, resource).await;
            self.report(host, resource).await;
        }
        match &resource.contents().problem {
            Some(problem) => Err(format!("{} is unavailable: {problem}", label(&resource.name))),
            None => Ok(()),
        }
    }

    /// A resource's tool by name. A server may have gained it without telling us.
    pub(super) async fn member(
        &self,
        host: &Host,
        resource: &Resource,
        name: &str,
    ) -> Result<Rc<Tool>, String> {
        if resource.kind() == Kind::Mcp {
            self.reach(host, resource, resource.tool(name).is_none()).await?;
        }
        resource.tool(name).ok_or_else(|| {
            let known = resource.member_names();
            names::unknown(
                resource.kind().words().member,
                name,
                &mut known.iter().map(String::as_str),
            )
        })
    }
}

/// The members of `input` with these names, leaving out nulls.
fn pick(input: &Value, names: &[&str]) -> Value {
    let mut picked = json!({});
    for name in names.iter().filter(|name| !input[name].is_null()) {
        picked[name] = input[name].clone();
    }
    picked
}
