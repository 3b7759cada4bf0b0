//! Where each of an action's arguments goes in its request.

use serde_json::{Map, Value, json};

use super::body::Body;
use super::{Action, Location, Parameter};
use crate::disclosure::schema::open_object;
use crate::disclosure::text::label;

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
        let mut arguments: Vec<_> = slots.iter_mut().map(Slot::take_argument).collect();
        let body = has_body.then(|| {
            arguments.push(("body".to_owned(), action.body, !action.body_optional));
            Body {
                content_type: action.content_type.unwrap_or_else(|| "application/json".to_owned()),
                styled_fields: action.styled_fields,
                file_fields: Vec::new(),
                is_required: !action.body_optional,
            }
        });
        Ok((Self { method, path, base_url: action.base_url, slots, body }, schema_of(arguments)))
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

/// An argument's name, its schema, and whether it is required.
type Argument = (String, Value, bool);

impl Slot {
    /// Moves out what the model is told. Building a request needs only the rest.
    fn take_argument(&mut self) -> Argument {
        let Parameter { schema, description, required, .. } = &mut self.parameter;
        let mut schema = if schema.is_null() { json!({}) } else { schema.take() };
        if schema.is_object() && !description.is_empty() {
            schema["description"] = std::mem::take(description).into();
        }
        (self.argument.clone(), schema, *required || self.location == Location::Path)
    }
}

fn schema_of(arguments: Vec<Argument>) -> Value {
    let (mut schema, mut required) = (open_object(), Vec::new());
    for (name, property, is_required) in arguments {
        schema["properties"][&name] = property;
        required.extend(is_required.then_some(name));
    }
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema["additionalProperties"] = false.into();
    schema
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
