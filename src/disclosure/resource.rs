//! A resource, and the tools that it holds.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::Serialize;

use super::connector::{Connector, Route};
use super::database::{Database, Table};
use super::effect::Event;
use super::schema::Schema;

/// How long a call may take unless the host says otherwise.
const DEFAULT_TIMEOUT_MS: u32 = 60_000;
/// Listing holds up the whole catalog, so it gets less.
const LISTING_TIMEOUT_MS: u32 = 15_000;
/// A longer delay makes a JavaScript timer fire at once.
const MAX_TIMEOUT_MS: u32 = i32::MAX as u32;

/// The kinds of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "ResourceKind"))]
pub enum Kind {
    /// A built-in tool.
    Tool,
    /// A knowledge base.
    Knowledge,
    /// An HTTP API.
    Connector,
    /// A SQL database.
    Database,
    /// An MCP server.
    Mcp,
    /// A skill.
    Skill,
    /// Another agent.
    Agent,
}

/// The words for a kind. Where a word is also an argument of its meta-tool, it is that too.
pub(super) struct Vocabulary {
    pub meta_tool: &'static str,
    pub category: &'static str,
    /// The resource, such as "server".
    pub resource: &'static str,
    /// What it holds, such as "tool".
    pub member: &'static str,
}

impl Kind {
    /// The kinds that have a meta-tool, in the order of assembly.
    pub(super) const META: [Self; 6] =
        [Self::Knowledge, Self::Connector, Self::Database, Self::Mcp, Self::Skill, Self::Agent];

    pub(super) fn words(self) -> Vocabulary {
        let (meta_tool, category, resource, member) = match self {
            Self::Tool => ("request_tools", "general", "tool", "tool"),
            Self::Knowledge => ("search_knowledge", "knowledge", "knowledge_base", "query"),
            Self::Connector => ("connector", "connector", "connector", "action"),
            Self::Database => ("database", "database", "database", "table"),
            Self::Mcp => ("mcp", "mcp", "server", "tool"),
            Self::Skill => ("read_skill", "skill", "name", "file"),
            Self::Agent => ("call_agent", "agent", "agent", "task"),
        };
        Vocabulary { meta_tool, category, resource, member }
    }
}

pub(super) struct Resource {
    pub name: String,
    pub description: String,
    pub backend: Backend,
    pub timeout_ms: Option<u32>,
    pub contents: RefCell<Rc<Contents>>,
    /// How often the resource has been reported as changed. Contents behind this are stale.
    pub version: Cell<u32>,
}

pub(super) enum Backend {
    /// The built-in tools, all together.
    Tools,
    Knowledge,
    Connector(Connector),
    Database(Database),
    Mcp,
    Skill(super::SkillSpec),
    Agent,
}

/// What a resource held when it was last listed.
#[derive(Default)]
pub(super) struct Contents {
    pub tools: Vec<Rc<Tool>>,
    pub tables: Vec<Table>,
    /// Why it could not be listed.
    pub problem: Option<String>,
    /// What is wrong with single tools.
    pub flaws: Vec<String>,
    pub version: u32,
}

pub(super) struct Tool {
    pub name: String,
    pub description: String,
    pub schema: Schema,
    pub category: Option<String>,
    pub route: Option<Route>,
}

impl Tool {
    pub fn new(name: &str, description: &str, schema: Schema) -> Self {
        let (name, description) = (name.to_owned(), description.to_owned());
        Self { name, description, schema, category: None, route: None }
    }
}

impl Resource {
    pub fn new(name: &str, description: &str, backend: Backend, tools: Vec<Rc<Tool>>) -> Self {
        let needs_listing = matches!(backend, Backend::Database(_) | Backend::Mcp);
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            backend,
            timeout_ms: None,
            contents: RefCell::new(Rc::new(Contents { tools, ..Contents::default() })),
            version: Cell::new(needs_listing.into()),
        }
    }

    pub fn kind(&self) -> Kind {
        match self.backend {
            Backend::Tools => Kind::Tool,
            Backend::Knowledge => Kind::Knowledge,
            Backend::Connector(_) => Kind::Connector,
            Backend::Database(_) => Kind::Database,
            Backend::Mcp => Kind::Mcp,
            Backend::Skill(_) => Kind::Skill,
            Backend::Agent => Kind::Agent,
        }
    }

    pub fn contents(&self) -> Rc<Contents> {
        self.contents.borrow().clone()
    }

    pub fn tool(&self, name: &str) -> Option<Rc<Tool>> {
        self.contents().tools.iter().find(|tool| tool.name == name).cloned()
    }

    /// The names of a database's tables, or of any other resource's tools.
    pub fn member_names(&self) -> Vec<String> {
        let contents = self.contents();
        match self.kind() {
            Kind::Database => contents.tables.iter().map(|table| table.name.clone()).collect(),
            _ => contents.tools.iter().map(|tool| tool.name.clone()).collect(),
        }
    }

    /// What the last listing found wrong.
    pub fn troubles(&self) -> Vec<Event> {
        let (kind, contents) = (self.kind(), self.contents());
        let event = |problem: &String| {
            let (resource, problem) = (self.name.clone(), problem.clone());
            match contents.problem {
                Some(_) => Event::ResourceUnavailable { kind, resource, problem },
                None => Event::ResourceFlawed { kind, resource, problem },
            }
        };
        contents.problem.iter().chain(&contents.flaws).map(event).collect()
    }

    pub fn is_stale(&self) -> bool {
        self.contents().version < self.version.get()
    }

    pub fn mark_stale(&self) {
        self.version.set(self.version.get().saturating_add(1));
    }

    pub fn call_timeout_ms(&self) -> u32 {
        self.timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS).min(MAX_TIMEOUT_MS)
    }

    pub fn listing_timeout_ms(&self) -> u32 {
        self.timeout_ms.unwrap_or(LISTING_TIMEOUT_MS).min(MAX_TIMEOUT_MS)
    }
}
