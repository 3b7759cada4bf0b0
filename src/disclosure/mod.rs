//! Progressive disclosure: the model sees a stub for each resource, and asks for the detail.
//!
//! A [`Catalog`] holds the resources and is shared. A [`View`] is one conversation's sight of it:
//! it yields the [`Surface`] that joins each request, and answers the model's calls. Whatever
//! touches the outside world is an [`Effect`] for the host.

mod catalog;
mod checks;
mod connector;
mod database;
mod directory;
mod discover;
mod dispatch;
mod effect;
mod invoke;
mod loading;
mod mcp;
mod names;
mod outcome;
mod pages;
mod ranking;
mod resource;
mod schema;
mod selection;
mod settings;
mod skill;
mod spec;
mod stubs;
mod surface;
mod text;
mod value;
mod view;

#[cfg(feature = "importers")]
pub mod import;
#[cfg(feature = "sql")]
pub mod sql;

pub use catalog::{Catalog, Hit, Status};
pub use connector::{Action, HttpRequest, Location, Parameter};
pub use database::{Checked, Dialect, Hazards, SqlCheck};
pub use effect::{Call, Effect, Event, Failure, Picker, Reply, Task, Verdict};
pub use invoke::refusal;
pub use outcome::{Media, Outcome, Retain};
pub use resource::Kind;
pub use settings::ViewOptions;
pub use spec::{Brief, CatalogSpec, ConnectorSpec, DatabaseSpec, ServerSpec, SkillSpec, ToolSpec};
pub use surface::Surface;
pub use view::{Occasion, View, ViewState};
