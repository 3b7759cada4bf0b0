//! One operation of an API, and the arguments that a model gives it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::disclosure::text::label;
use crate::disclosure::value::members;

/// An operation, written by hand or imported from OpenAPI.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Action {
    /// The name.
    pub name: String,
    /// What it does.
    pub description: String,
    /// The HTTP method; `GET` if empty.
    pub method: String,
    /// The path below the base URL, such as `/pets/{id}`.
    pub path: String,
    /// Its parameters. A placeholder in the path that is not listed here is a required string.
    pub parameters: Vec<Parameter>,
    /// The schema of the request body; null if it has none.
    pub body: Value,
    /// Whether the body may be left out.
    pub body_optional: bool,
    /// The body's media type; JSON if absent.
    pub content_type: Option<String>,
    /// Form fields whose objects are sent as `field[key]=value` rather than as JSON.
    pub deep_fields: Vec<String>,
    /// Where it is served, for a connector without a base URL.
    pub base_url: Option<String>,
}

/// A value in the path, query, headers or cookies.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameter {
    /// The name on the wire.
    pub name: String,
    /// Where it goes. By default the path if it has such a placeholder, and else the query.
    #[serde(rename = "in")]
    pub location: Option<Location>,
    /// What it means.
    pub description: String,
    /// Whether it must be given.
    pub required: bool,
    /// Its JSON Schema; null for any value.
    pub schema: Value,
    /// An OpenAPI style such as `deepObject`, or `json` for a value sent as JSON text.
    pub style: Option<String>,
    /// Whether a list or object is spread over several pairs.
    pub explode: Option<bool>,
}

/// The part of a request that holds a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Location {
    Path,
    Query,
    Header,
    Cookie,
}

/// How arguments become a request.
pub struct Route {
    pub method: String,
    pub path: String,
    pub(super) base_url: Option<String>,
    pub(super) slots: Vec<Slot>,
    pub(super) body: Option<Body>,
}

pub(super) struct Slot {
    /// The argument that fills it: the parameter's name, unless another has that too.
    pub argument: String,
    pub location: Location,
    pub parameter: Parameter,
}

pub(super) struct Body {
    pub content_type: String,
    pub deep_fields: Vec<String>,
    pub file_fields: Vec<String>,
    pub is_required: bool,
}

/// Headers that carry credentials or steer a request, which no argument may set.
const PROTECTED_HEADERS: &str = "authorization proxy-authorization cookie host content-type \
    content-length transfer-encoding connection forwarded x-forwarded-host x-original-url \
    x-rewrite-url x-http-method-override";

impl Route {
    /// The route, and the schema of its arguments.
    pub(super) fn new(mut action: Action) -> Result<(Self, Value), String> {
        let method = if action.method.is_empty() {
            "GET".into()
        } else {
            action.method.to_ascii_uppercase()
        };
        if !method.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Err(format!("{} is no HTTP method", label(&method)));
        }
        if action.path.split('?').next().is_some_and(|path| path.contains("://")) {
            return Err("the path must be relative to baseUrl".to_owned());
        }
        // Some documents tell apart two operations on one path by a fragment.
        let path = action.path.split('#').next().unwrap_or_default().trim_start_matches('/');
        let path = format!("/{path}");
        let has_body = !action.body.is_null() && method != "GET" && method != "HEAD";
        let mut slots = slots(std::mem::take(&mut action.parameters), &path, has_body)?;
        let mut properties = Map::new();
        let mut required = Vec::new();
        for Slot { argument, location, parameter } in &mut slots {
            let mut schema =
                Some(parameter.schema.take()).filter(|s| !s.is_null()).unwrap_or(json!({}));
            if schema.is_object() && !parameter.description.is_empty() {
                schema["description"] = std::mem::take(&mut parameter.description).into();
            }
            required.extend(
                (parameter.required || *location == Location::Path).then(|| argument.clone()),
            );
            properties.insert(argument.clone(), schema);
        }
        let body = has_body.then(|| Body {
            content_type: action.content_type.unwrap_or_else(|| "application/json".to_owned()),
            deep_fields: action.deep_fields,
            file_fields: members(&action.body["properties"])
                .filter(|(_, field)| {
                    field["format"] == "binary" || field["contentEncoding"] == "binary"
                })
                .map(|(name, _)| name.clone())
                .collect(),
            is_required: !action.body_optional,
        });
        if let Some(body) = &body {
            required.extend(body.is_required.then(|| "body".to_owned()));
            properties.insert("body".to_owned(), action.body);
        }
        let mut schema = json!({ "type": "object" });
        schema["properties"] = properties.into();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        schema["additionalProperties"] = false.into();
        Ok((Self { method, path, base_url: action.base_url, slots, body }, schema))
    }

    /// Models often put a body's fields beside the parameters. This moves them under `body`.
    pub fn gather_body(&self, input: &mut Value) {
        let (Some(body), Some(arguments)) = (&self.body, input.as_object_mut()) else { return };
        if arguments.contains_key("body") {
            return;
        }
        let is_parameter =
            |(name, _): &(String, Value)| self.slots.iter().any(|s| s.argument == *name);
        let (parameters, fields): (Map<_, _>, Map<_, _>) =
            std::mem::take(arguments).into_iter().partition(is_parameter);
        *arguments = parameters;
        if body.is_required || !fields.is_empty() {
            arguments.insert("body".to_owned(), fields.into());
        }
    }
}

fn slots(mut parameters: Vec<Parameter>, path: &str, has_body: bool) -> Result<Vec<Slot>, String> {
    let placeholders: Vec<_> =
        path.split('{').skip(1).filter_map(|s| Some(s.split_once('}')?.0)).collect();
    for &name in &placeholders {
        let fills =
            |p: &&mut Parameter| p.name == name && p.location.is_none_or(|l| l == Location::Path);
        match parameters.iter_mut().find(fills) {
            Some(parameter) => parameter.location = Some(Location::Path),
            None => parameters.push(Parameter {
                name: name.to_owned(),
                location: Some(Location::Path),
                schema: json!({ "type": ["string", "number"] }),
                ..Parameter::default()
            }),
        }
    }
    let mut slots: Vec<Slot> = Vec::new();
    for (index, parameter) in parameters.into_iter().enumerate() {
        let (name, location) = (&parameter.name, parameter.location.unwrap_or(Location::Query));
        if name.is_empty() {
            return Err(format!("parameters[{index}] has no name"));
        }
        let is_protected =
            || PROTECTED_HEADERS.split(' ').any(|header| header.eq_ignore_ascii_case(name));
        match location {
            Location::Header if is_protected() => continue,
            Location::Path if !placeholders.contains(&name.as_str()) => continue,
            _ => {}
        }
        let is_taken =
            (has_body && name == "body") || slots.iter().any(|slot| slot.argument == *name);
        let prefix =
            if is_taken { format!("{location:?}_").to_ascii_lowercase() } else { String::new() };
        slots.push(Slot { argument: prefix + name, location, parameter });
    }
    Ok(slots)
}
