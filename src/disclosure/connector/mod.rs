//! HTTP APIs as tools.

mod action;
mod body;
mod credentials;
mod execute;
mod request;

use std::rc::Rc;

use serde_json::{Value, json};

pub(super) use action::Route;
pub use action::{Action, Location, Parameter};
pub use request::HttpRequest;

use super::ConnectorSpec;
use super::catalog::{check_names, checked_schema};
use super::resource::{Backend, Resource, Tool};
use crate::{Code, Error, Result};

pub(super) struct Connector {
    base_url: Option<String>,
    redirect_origins: Vec<String>,
}

/// Checks the connector at `field`, and makes a tool of each action.
pub(super) fn resource(spec: ConnectorSpec, field: &str) -> Result<Resource> {
    let fault = |place: &str, problem: &str| {
        let problem = format!("{problem} (in {})", super::text::label(&spec.name));
        Error::at(Code::InvalidResource, &format!("{field}.{place}"), problem)
            .with("resource", spec.name.as_str())
    };
    if spec.base_url.as_deref().is_some_and(|url| !request::is_base_url(url)) {
        return Err(fault(
            "baseUrl",
            "must be an http or https URL with no login, query or fragment",
        ));
    }
    check_names(&format!("{field}.actions"), &mut spec.actions.iter().map(|a| a.name.as_str()))?;
    let mut shared = json!({});
    shared["$defs"] = Value::Object(spec.definitions);
    checked_schema(shared.clone(), None, field, &spec.name)?;
    let shared = Rc::new(shared);
    let mut tools = Vec::new();
    for (index, action) in spec.actions.into_iter().enumerate() {
        let (name, description) = (action.name.clone(), action.description.clone());
        let (route, schema) =
            Route::new(action).map_err(|problem| fault(&format!("actions[{index}]"), &problem))?;
        let (place, owner) = (format!("{field}.actions[{index}]"), format!("{}.{name}", spec.name));
        let schema = checked_schema(schema, Some(shared.clone()), &place, &owner)?;
        tools.push(Rc::new(Tool { route: Some(route), ..Tool::new(&name, &description, schema) }));
    }
    let connector = Connector { base_url: spec.base_url, redirect_origins: spec.redirect_origins };
    let resource =
        Resource::new(&spec.name, &spec.description, Backend::Connector(connector), tools);
    Ok(Resource { timeout_ms: spec.timeout_ms, ..resource })
}
