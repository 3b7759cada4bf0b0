//! HTTP APIs as tools.

mod action;
mod body;
mod credentials;
mod echoes;
mod execute;
mod request;
mod route;
mod styles;

use std::rc::Rc;

use serde_json::{Value, json};

pub use action::{Action, Location, Parameter};
pub use request::HttpRequest;
pub(super) use route::Route;

use super::resource::{Backend, Resource, Tool};
use super::{ConnectorSpec, checks};
use crate::Result;

pub(super) struct Connector {
    base_url: Option<String>,
    redirect_origins: Vec<String>,
}

/// Checks the connector at `field`, and makes a tool of each action.
pub(super) fn resource(spec: ConnectorSpec, field: &str) -> Result<Resource> {
    let fault = |place: &str, problem: &str| {
        checks::fault(&format!("{field}.{place}"), &spec.name, problem)
    };
    if spec.base_url.as_deref().is_some_and(|url| !request::is_base_url(url)) {
        let problem = "must be an http or https URL with no login, query or fragment";
        return Err(fault("baseUrl", problem));
    }
    credentials::read(&spec.auth).map_err(|problem| fault("auth", &problem))?;
    checks::names(&format!("{field}.actions"), &mut spec.actions.iter().map(|a| a.name.as_str()))?;
    let mut shared = json!({});
    shared["$defs"] = Value::Object(spec.definitions);
    let shared = Rc::new(checks::schema(shared, None, field, &spec.name)?.into_root());
    let mut tools = Vec::new();
    for (index, action) in spec.actions.into_iter().enumerate() {
        let (name, description) = (action.name.clone(), action.description.clone());
        let place = format!("actions[{index}]");
        let (mut route, schema) = Route::new(action).map_err(|problem| fault(&place, &problem))?;
        let (place, owner) = (format!("{field}.{place}"), format!("{}.{name}", spec.name));
        let schema = checks::schema(schema, Some(shared.clone()), &place, &owner)?;
        if let Some(body) = route.body.as_mut().filter(|body| body.is_multipart()) {
            body.file_fields = schema.file_fields("body");
        }
        tools.push(Rc::new(Tool { name, description, schema, category: None, route: Some(route) }));
    }
    let connector = Connector { base_url: spec.base_url, redirect_origins: spec.redirect_origins };
    let resource =
        Resource::new(&spec.name, &spec.description, Backend::Connector(connector), tools);
    Ok(Resource { timeout_ms: spec.timeout_ms, ..resource })
}
