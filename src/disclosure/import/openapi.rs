//! The operations of an OpenAPI 3 or Swagger 2 document as actions.

use std::collections::HashSet;

use serde_json::Value;

use super::document::{MAX_BYTES, parse};
use super::inputs::Inputs;
use super::node::Node;
use super::swagger;
use crate::disclosure::value::{members, plain, string};
use crate::disclosure::{Action, ConnectorSpec, checks, names};
use crate::{Code, Error};

const METHODS: [&str; 9] =
    ["get", "put", "post", "delete", "patch", "head", "options", "trace", "query"];
/// Shared parameters and bodies are copied into each action, which a document could multiply.
const MAX_ACTION_BYTES: usize = 2 * MAX_BYTES;

/// Reads the document of the connector `name`, which the caller knows as `field`.
pub fn import_openapi(text: &str, name: &str, field: &str) -> crate::Result<ConnectorSpec> {
    let fault = |problem: &str| checks::fault(field, name, problem);
    if text.len() > MAX_BYTES {
        let error = fault("a document may have at most 64 MiB");
        return Err(Error { code: Code::LimitExceeded, ..error });
    }
    let spec = parse(text).and_then(|document| connector(&Node::root(&document)));
    Ok(ConnectorSpec { name: name.to_owned(), ..spec.map_err(|problem| fault(&problem))? })
}

fn connector(root: &Node) -> Result<ConnectorSpec, String> {
    let is_swagger = plain(&root.value["swagger"]).starts_with('2');
    if !is_swagger && !plain(&root.value["openapi"]).starts_with('3') {
        return Err(root.get("openapi").fault("must be a version such as 3.1.0"));
    }
    let mut inputs = Inputs::new(root, is_swagger)?;
    let (mut actions, mut taken, mut bytes) = (Vec::new(), HashSet::new(), 0);
    for operation in operations(root)? {
        let mut action = operation.action(root.value);
        inputs.add_to(&mut action, &operation)?;
        if !taken.insert(action.name.clone()) {
            action.name = names::distinct(&action.name, &operation.node.place);
        }
        bytes += serde_json::to_string(&action).map_or(0, |json| json.len());
        if bytes > MAX_ACTION_BYTES {
            return Err(operation.node.fault("the operations so far expand to more than 128 MiB"));
        }
        actions.push(action);
    }
    if actions.is_empty() {
        let kind = if is_swagger { "Swagger" } else { "OpenAPI" };
        return Err(root.get("paths").fault(&format!("this {kind} document has no operations")));
    }
    let description = string(&root.value["info"]["title"]).to_owned();
    let definitions = inputs.schemas.finish()?;
    Ok(ConnectorSpec { description, actions, definitions, ..ConnectorSpec::default() })
}

/// One method of one path.
pub struct Operation<'d> {
    method: String,
    path: &'d str,
    /// What the path's operations share.
    pub path_item: Node<'d>,
    pub node: Node<'d>,
}

fn operations<'d>(root: &Node<'d>) -> Result<Vec<Operation<'d>>, String> {
    let mut operations = Vec::new();
    let paths = root.get("paths").members()?;
    for (path, item) in paths.into_iter().filter(|(path, _)| !path.starts_with("x-")) {
        let path_item = item.follow()?;
        for (key, node) in path_item.members()? {
            let method = key.to_ascii_lowercase();
            if !METHODS.contains(&method.as_str()) {
                continue;
            }
            if !node.value.is_object() {
                return Err(node.fault("must be a mapping"));
            }
            let node = node.follow()?;
            operations.push(Operation { method, path, path_item: path_item.clone(), node });
        }
    }
    Ok(operations)
}

impl Operation<'_> {
    /// The action, as yet without parameters or a body.
    fn action(&self, document: &Value) -> Action {
        let owners = [self.node.value, self.path_item.value, document];
        Action {
            name: self.name().chars().take(names::MAX_NAME).collect(),
            description: self.description(),
            method: self.method.clone(),
            path: self.path.to_owned(),
            base_url: owners
                .into_iter()
                .find_map(server)
                .or_else(|| swagger::server(document, self.node.value)),
            ..Action::default()
        }
    }

    /// Its id, or one such as `get_pets_id`.
    fn name(&self) -> String {
        let words = self.path.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
        match self.text("operationId") {
            "" => words.fold(self.method.clone(), |name, word| name + "_" + word),
            id => id.to_owned(),
        }
    }

    fn description(&self) -> String {
        let (summary, description) = (self.text("summary"), self.text("description"));
        let parts = [
            if self.node.value["deprecated"] == true { "Deprecated." } else { "" },
            if description.starts_with(summary) { "" } else { summary },
            description,
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn text(&self, key: &str) -> &str {
        string(&self.node.value[key]).trim()
    }
}

/// The first server of an operation, path or document, with its variables at their defaults.
fn server(owner: &Value) -> Option<String> {
    let server = &owner["servers"][0];
    let mut url = server["url"].as_str()?.trim().to_owned();
    for (name, variable) in members(&server["variables"]) {
        // A variable without a default stays in the URL, and the connector then asks for a base URL.
        if let Some(default) = variable.get("default") {
            url = url.replace(&format!("{{{name}}}"), &plain(default));
        }
    }
    Some(if url.starts_with("//") { format!("https:{url}") } else { url })
}
