//! The shared catalog.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;

use super::directory::Directory;
use super::effect::{Failure, Host, Task, emit};
use super::resource::{Backend, Contents, Kind, Resource, Tool};
use super::schema::Schema;
use super::text::line;
use super::{CatalogSpec, ToolSpec, checks, connector, database, mcp};
use crate::{Code, Result, json, redact};

/// Every resource that agents may use. Build it once, and share it between conversations.
pub struct Catalog {
    /// In the order of assembly.
    pub(super) resources: Vec<Rc<Resource>>,
    directory: RefCell<Option<Rc<Directory>>>,
}

/// A tool that a search found.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "SearchHit"))]
pub struct Hit {
    /// The tool's name, as it was given.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The kind of resource that holds it.
    pub kind: Kind,
    /// That resource's name. For a built-in tool, the tool's own.
    pub resource: String,
}

/// How one resource stands.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "ResourceStatus"))]
pub struct Status {
    /// Its kind.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// The names of its tools, actions or tables.
    pub members: Vec<String>,
    /// Why it cannot be reached.
    pub problem: Option<String>,
}

impl Catalog {
    /// Checks the resources. Servers and databases stay empty until they are refreshed or used.
    pub fn new(spec: CatalogSpec) -> Result<Rc<Self>> {
        let simple = |name: &str, about: &str, backend| Resource::new(name, about, backend, vec![]);
        let mut resources = vec![Resource::new("", "", Backend::Tools, built_in(spec.tools)?)];
        for base in spec.knowledge_bases {
            resources.push(simple(&base.name, &base.description, Backend::Knowledge));
        }
        for (index, connector) in spec.connectors.into_iter().enumerate() {
            resources
                .push(connector::resource(connector, &format!("options.connectors[{index}]"))?);
        }
        resources.extend(spec.databases.into_iter().map(database::resource));
        for server in spec.mcp {
            let resource = simple(&server.name, &server.description, Backend::Mcp);
            resources.push(Resource { timeout_ms: server.timeout_ms, ..resource });
        }
        for skill in spec.skills {
            let (name, description) = (skill.name.clone(), skill.description.clone());
            resources.push(simple(&name, &description, Backend::Skill(skill)));
        }
        for agent in spec.agents {
            resources.push(simple(&agent.name, &agent.description, Backend::Agent));
        }
        let resources = resources.into_iter().map(Rc::new).collect();
        let catalog = Self { resources, directory: RefCell::default() };
        let lists = ["knowledgeBases", "connectors", "databases", "mcp", "skills", "agents"];
        for (kind, list) in Kind::META.into_iter().zip(lists) {
            checks::names(
                &format!("options.{list}"),
                &mut catalog.of_kind(kind).map(|resource| resource.name.as_str()),
            )?;
        }
        Ok(Rc::new(catalog))
    }

    /// Lists a server's tools or a database's tables again. A failure is kept as its `problem`.
    pub fn refresh(self: &Rc<Self>, kind: Kind, name: &str) -> Task<()> {
        let (catalog, resource) = (self.clone(), self.find(kind, name).cloned());
        Task::new(|host| async move {
            if let Some(resource) = resource {
                // Requests wait for a stale resource, and must not wait for one that was down.
                if resource.contents().problem.is_none() {
                    resource.mark_stale();
                }
                catalog.list(&host, &resource).await;
                for event in resource.troubles() {
                    emit(&host, event).await;
                }
            }
        })
    }

    /// The tools that best match `query`, best first. An exact name always leads.
    pub fn search(&self, query: &str, limit: usize) -> Vec<Hit> {
        let directory = self.directory();
        let hits = directory.search(query, limit, &|_| true).into_iter().map(|entry| Hit {
            name: entry.tool.name.clone(),
            description: entry.tool.description.clone(),
            kind: entry.resource.kind(),
            resource: entry.resource_name().to_owned(),
        });
        hits.collect()
    }

    /// How each resource but the built-in tools stands.
    pub fn status(&self) -> Vec<Status> {
        let status = |resource: &Rc<Resource>| Status {
            kind: resource.kind(),
            name: resource.name.clone(),
            members: resource.member_names(),
            problem: resource.contents().problem.clone(),
        };
        self.resources.iter().skip(1).map(status).collect()
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Rc<Resource>> {
        self.resources.iter().filter(move |resource| resource.kind() == kind)
    }

    pub(super) fn find(&self, kind: Kind, name: &str) -> Option<&Rc<Resource>> {
        self.of_kind(kind).find(|resource| resource.name == name)
    }

    pub(super) fn directory(&self) -> Rc<Directory> {
        let mut directory = self.directory.borrow_mut();
        directory.get_or_insert_with(|| Rc::new(Directory::new(&self.resources))).clone()
    }

    /// Asks a server or database what it holds.
    pub(super) async fn list(&self, host: &Host, resource: &Resource) {
        let version = resource.version.get();
        let listed = match &resource.backend {
            Backend::Mcp => mcp::list(host, resource).await,
            Backend::Database(database) => database.list(host, resource).await,
            _ => return,
        };
        let known = resource.contents();
        let contents = match listed {
            Ok(contents) => contents,
            Err(Failure::Aborted) => return,
            // Known tools stay, so that an outage does not change what conversations send.
            Err(Failure::Failed(problem)) => Contents {
                tools: known.tools.clone(),
                problem: Some(line(&redact::summary(&problem), 300)),
                ..Contents::default()
            },
        };
        // A listing that started later may have finished first.
        if version >= known.version {
            if contents.tools.iter().map(Rc::as_ptr).ne(known.tools.iter().map(Rc::as_ptr)) {
                self.directory.take();
            }
            resource.contents.replace(Rc::new(Contents { version, ..contents }));
        }
    }
}

fn built_in(specs: Vec<ToolSpec>) -> Result<Vec<Rc<Tool>>> {
    checks::names("options.tools", &mut specs.iter().map(|spec| spec.name.as_str()))?;
    let tools = specs.into_iter().enumerate().map(|(index, spec)| {
        let ToolSpec { name, description, input_schema, category } = spec;
        let field = format!("options.tools[{index}].inputSchema");
        let schema = if input_schema.is_empty() {
            Schema::new(Value::Null, None)
        } else {
            let root = json::to_value(&input_schema, &field, Code::InvalidResource)?;
            checks::schema(root, None, &field, &name)?.packed(input_schema)
        };
        Ok(Rc::new(Tool { name, description, schema, category, route: None }))
    });
    tools.collect()
}
