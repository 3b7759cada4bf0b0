//! OpenAPI 3.0 and 3.1 operations as actions.

use std::collections::HashSet;

use serde_json::Value;

use super::document::{MAX_BYTES, parse};
use super::references::Node;
use super::schemas::Schemas;
use crate::disclosure::text::label;
use crate::disclosure::value::{members, plain, string};
use crate::disclosure::{Action, ConnectorSpec, Location, Parameter, names};
use crate::{Code, Error};

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "patch", "head", "options", "trace"];
/// Body formats, the one that a model writes best first.
const BODY_FORMATS: [&str; 5] = ["json", "*/*", "x-www-form-urlencoded", "multipart/form-data", ""];
/// Shared parameters and bodies are copied into each action, which a document could multiply.
const MAX_ACTION_BYTES: usize = 2 * MAX_BYTES;

/// Reads the document of the connector `name`, which the caller knows as `field`.
pub fn import_openapi(text: &str, name: &str, field: &str) -> crate::Result<ConnectorSpec> {
    let fault = |code, problem: &str| {
        Error::at(code, field, format!("{problem} (in {})", label(name))).with("resource", name)
    };
    if text.len() > MAX_BYTES {
        return Err(fault(Code::LimitExceeded, "a document may have at most 64 MiB"));
    }
    let spec = parse(text).and_then(|document| connector(&document));
    spec.map(|spec| ConnectorSpec { name: name.to_owned(), ..spec })
        .map_err(|p| fault(Code::InvalidResource, &p))
}

fn connector(document: &Value) -> Result<ConnectorSpec, String> {
    let root = Node { value: document, place: "#".to_owned() };
    if document.get("swagger").is_some() {
        return Err("this is Swagger 2.0; convert it to OpenAPI 3".to_owned());
    }
    if !plain(&document["openapi"]).starts_with('3') {
        return Err(root.get("openapi").fault("must be a version such as 3.1.0"));
    }
    let mut importer =
        Importer { document, schemas: Schemas::new(document), api_keys: api_keys(&root)? };
    let (mut actions, mut taken, mut bytes) = (Vec::new(), HashSet::new(), 0);
    for (path, item) in
        root.get("paths").members()?.into_iter().filter(|(path, _)| !path.starts_with("x-"))
    {
        let item = item.follow(document)?;
        for (method, operation) in
            item.members()?.into_iter().filter(|(key, _)| METHODS.contains(key))
        {
            let mut action = importer.action(method, path, &item, &operation)?;
            if !taken.insert(action.name.clone()) {
                action.name = names::distinct(&action.name, &operation.place);
            }
            bytes += serde_json::to_string(&action).map_or(0, |json| json.len());
            if bytes > MAX_ACTION_BYTES {
                return Err(operation.fault("the operations so far expand to more than 128 MiB"));
            }
            actions.push(action);
        }
    }
    if actions.is_empty() {
        return Err(root.get("paths").fault("has no operations"));
    }
    let description = string(&document["info"]["title"]).to_owned();
    let definitions = importer.schemas.finish()?;
    Ok(ConnectorSpec { description, actions, definitions, ..ConnectorSpec::default() })
}

struct Importer<'d> {
    document: &'d Value,
    schemas: Schemas<'d>,
    /// Where the API takes its keys. A parameter there is the host's to set, not the model's.
    api_keys: Vec<(String, String)>,
}

impl<'d> Importer<'d> {
    fn action(
        &mut self,
        method: &str,
        path: &str,
        item: &Node<'d>,
        operation: &Node<'d>,
    ) -> Result<Action, String> {
        let Value::Object(_) = operation.value else {
            return Err(operation.fault("must be a mapping"));
        };
        let text = |key: &str| string(&operation.value[key]).trim();
        let words = path.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let made_up = || [method].into_iter().chain(words).collect::<Vec<_>>().join("_");
        let name = Some(text("operationId").to_owned())
            .filter(|id| !id.is_empty())
            .unwrap_or_else(made_up);
        let deprecated = if operation.value["deprecated"] == true { "Deprecated." } else { "" };
        let summary =
            if text("description").starts_with(text("summary")) { "" } else { text("summary") };
        let parts =
            [deprecated, summary, text("description")].into_iter().filter(|part| !part.is_empty());
        let mut action = Action {
            name: name.chars().take(names::MAX_NAME).collect(),
            description: parts.collect::<Vec<_>>().join("\n"),
            method: method.to_owned(),
            path: path.to_owned(),
            base_url: [operation.value, item.value, self.document].into_iter().find_map(server),
            ..Action::default()
        };
        for node in
            [item.get("parameters").elements()?, operation.get("parameters").elements()?].concat()
        {
            let Some(parameter) = self.parameter(&node.follow(self.document)?)? else { continue };
            action
                .parameters
                .retain(|p| (&p.name, p.location) != (&parameter.name, parameter.location));
            action.parameters.push(parameter);
        }
        self.add_body(&mut action, &operation.get("requestBody").follow(self.document)?)?;
        Ok(action)
    }

    fn parameter(&mut self, node: &Node<'d>) -> Result<Option<Parameter>, String> {
        let (name, place) = (string(&node.value["name"]), string(&node.value["in"]));
        let location = match place {
            _ if name.is_empty() => return Err(node.fault("a parameter needs a `name`")),
            "path" => Location::Path,
            "query" => Location::Query,
            "header" => Location::Header,
            "cookie" => Location::Cookie,
            _ => return Err(node.get("in").fault("must be path, query, header or cookie")),
        };
        if self.api_keys.contains(&(place.to_owned(), name.to_lowercase())) {
            return Ok(None);
        }
        let (schema, style) = match node.get("content").members()?.first() {
            Some((format, media)) => {
                (media.get("schema"), format.contains("json").then_some("json"))
            }
            None => (node.get("schema"), node.value["style"].as_str()),
        };
        Ok(Some(Parameter {
            name: name.to_owned(),
            location: Some(location),
            description: string(&node.value["description"]).to_owned(),
            required: node.value["required"] == true,
            schema: self.schemas.argument(&schema)?,
            style: style.map(str::to_owned),
            explode: node.value["explode"].as_bool(),
        }))
    }

    fn add_body(&mut self, action: &mut Action, body: &Node<'d>) -> Result<(), String> {
        let offered = body.get("content").members()?;
        let best = BODY_FORMATS
            .iter()
            .find_map(|format| offered.iter().find(|(kind, _)| kind.contains(format)));
        let plain_json = offered.iter().find(|(kind, _)| *kind == "application/json");
        let Some((content_type, media)) = plain_json.or(best) else { return Ok(()) };
        let encodings = members(&media.value["encoding"]);
        let deep = encodings.filter(|(_, encoding)| encoding["style"] == "deepObject");
        action.deep_fields = deep.map(|(name, _)| name.clone()).collect();
        action.content_type = (!content_type.contains('*')).then(|| content_type.to_string());
        action.body_optional = body.value["required"] != true;
        action.body = self.schemas.argument(&media.get("schema"))?;
        Ok(())
    }
}

/// The first server of an operation, path or document, with its variables at their defaults.
fn server(owner: &Value) -> Option<String> {
    let server = &owner["servers"][0];
    let fill = |url: String, (name, variable): (&String, &Value)| {
        url.replace(&format!("{{{name}}}"), &plain(&variable["default"]))
    };
    Some(members(&server["variables"]).fold(server["url"].as_str()?.trim().to_owned(), fill))
}

fn api_keys(root: &Node) -> Result<Vec<(String, String)>, String> {
    let mut keys = Vec::new();
    for (_, scheme) in root.get("components").get("securitySchemes").members()? {
        let scheme = scheme.follow(root.value)?.value;
        if scheme["type"] == "apiKey" {
            keys.push((string(&scheme["in"]).to_owned(), string(&scheme["name"]).to_lowercase()));
        }
    }
    Ok(keys)
}
