//! The parameters and body of an operation.

use serde_json::{Value, json};

use super::node::Node;
use super::openapi::Operation;
use super::schemas::Schemas;
use super::swagger;
use crate::disclosure::value::{elements, members, string};
use crate::disclosure::{Action, Location, Parameter};

/// Body formats, the one that a model writes best first.
const BODY_FORMATS: [&str; 6] =
    ["application/json;", "json", "*/*", "x-www-form-urlencoded", "multipart/form-data", ""];

pub struct Inputs<'d> {
    pub schemas: Schemas<'d>,
    /// Swagger 2 says the same things in other places.
    swagger_document: Option<&'d Value>,
    /// Where the API takes its keys. A parameter there is the host's to set, not the model's.
    api_keys: Vec<[String; 2]>,
}

impl<'d> Inputs<'d> {
    pub fn new(root: &Node<'d>, is_swagger: bool) -> Result<Self, String> {
        let schemes = if is_swagger {
            root.get("securityDefinitions")
        } else {
            root.get("components").get("securitySchemes")
        };
        let mut api_keys = Vec::new();
        for (_, scheme) in schemes.members()? {
            let scheme = scheme.follow()?.value;
            api_keys.extend((scheme["type"] == "apiKey").then(|| identity(scheme)));
        }
        let swagger_document = is_swagger.then_some(root.value);
        Ok(Self { schemas: Schemas::default(), swagger_document, api_keys })
    }

    pub fn add_to(&mut self, action: &mut Action, operation: &Operation<'d>) -> Result<(), String> {
        let (mut body, mut form) = (None, Vec::new());
        for node in self.declared(operation)? {
            let [place, _] = identity(node.value);
            let location = match place.as_str() {
                "path" => Location::Path,
                "query" => Location::Query,
                "header" => Location::Header,
                "cookie" => Location::Cookie,
                "body" => {
                    body = Some(node);
                    continue;
                }
                "formdata" => {
                    form.push(self.parameter(&node)?);
                    continue;
                }
                _ => return Err(node.get("in").fault("must be path, query, header or cookie")),
            };
            let parameter = self.parameter(&node)?;
            action.parameters.push(Parameter { location: Some(location), ..parameter });
        }
        let consumes = operation.node.value.get("consumes");
        let consumes = consumes.or(self.swagger_document.and_then(|root| root.get("consumes")));
        let formats: Vec<_> = consumes.map_or(&[][..], elements).iter().map(string).collect();
        match body {
            Some(body) => self.set_body(action, best_format(&formats), &body, &body)?,
            None if !form.is_empty() => swagger::set_form(action, form, &formats),
            None => self.add_request_body(action, &operation.node.get("requestBody").follow()?)?,
        }
        Ok(())
    }

    /// The path's parameters, and the operation's own in their place.
    fn declared(&self, operation: &Operation<'d>) -> Result<Vec<Node<'d>>, String> {
        let mut declared: Vec<Node> = Vec::new();
        for owner in [&operation.path_item, &operation.node] {
            for node in owner.get("parameters").elements()? {
                let node = node.follow()?;
                let is_same = |key: &str, other: &Node| other.value[key] == node.value[key];
                declared.retain(|other| !(is_same("name", other) && is_same("in", other)));
                // Documents that were exported from Postman keep its blank rows.
                if node.value["name"] != "" && !self.api_keys.contains(&identity(node.value)) {
                    declared.push(node);
                }
            }
        }
        Ok(declared)
    }

    fn parameter(&mut self, node: &Node<'d>) -> Result<Parameter, String> {
        let name = node.value["name"].as_str();
        let name = name.ok_or_else(|| node.fault("a parameter needs a `name`"))?;
        let mut parameter = styled(name, node.value);
        let schema = match node.get("content").members()?.first() {
            Some((format, media)) => {
                parameter.style = format.contains("json").then(|| "json".to_owned());
                media.get("schema")
            }
            // In Swagger 2 a parameter is its own schema, and converted documents often keep that.
            None if node.value.get("schema").is_none() => node.clone(),
            None => node.get("schema"),
        };
        if self.swagger_document.is_some() {
            swagger::set_style(&mut parameter, node.value);
        }
        Ok(Parameter {
            description: string(&node.value["description"]).to_owned(),
            required: node.value["required"] == true,
            schema: self.schemas.argument(&schema)?,
            ..parameter
        })
    }

    fn add_request_body(&mut self, action: &mut Action, body: &Node<'d>) -> Result<(), String> {
        let content = body.get("content");
        let formats: Vec<_> = content.members()?.into_iter().map(|(format, _)| format).collect();
        let Some(format) = best_format(&formats) else { return Ok(()) };
        let media = content.get(format);
        let fields = members(&media.value["encoding"]).map(|(name, rules)| styled(name, rules));
        action.styled_fields =
            fields.filter(|field| field.style.is_some() || field.explode.is_some()).collect();
        self.set_body(action, Some(format), body, &media)
    }

    /// `body` says whether it is required and what it is for, and `media` holds its schema.
    fn set_body(
        &mut self,
        action: &mut Action,
        format: Option<&str>,
        body: &Node<'d>,
        media: &Node<'d>,
    ) -> Result<(), String> {
        let mut schema = self.schemas.argument(&media.get("schema"))?;
        let format = match format.unwrap_or("*/*") {
            format if !format.contains('*') => format,
            _ if schema["format"] == "binary" => "application/octet-stream",
            _ => "application/json",
        };
        // We write no XML. The model does, and the schema shows it the structure.
        if (format.contains("/xml") || format.contains("+xml")) && schema["type"] != "string" {
            schema =
                json!({ "type": "string", "contentMediaType": format, "contentSchema": schema });
        }
        if let (Some(keywords), Some(about)) =
            (schema.as_object_mut(), body.value["description"].as_str())
        {
            keywords.entry("description").or_insert(about.into());
        }
        action.content_type = Some(format.to_owned());
        action.body_optional = body.value["required"] != true;
        action.body = schema;
        Ok(())
    }
}

/// What a parameter and a security scheme have in common when they are the same thing.
fn identity(owner: &Value) -> [String; 2] {
    ["in", "name"].map(|key| string(&owner[key]).trim().to_lowercase())
}

/// A parameter or form field, with the `style` and `explode` of `rules`.
fn styled(name: &str, rules: &Value) -> Parameter {
    Parameter {
        name: name.to_owned(),
        style: rules["style"].as_str().map(str::to_owned),
        explode: rules["explode"].as_bool(),
        ..Parameter::default()
    }
}

fn best_format<'d>(offered: &[&'d str]) -> Option<&'d str> {
    // The semicolon ends a type, so that `application/json-patch+json` is not taken for plain JSON.
    let is = |format: &str, wanted| format!("{format};").to_ascii_lowercase().contains(wanted);
    BODY_FORMATS.into_iter().find_map(|wanted| offered.iter().copied().find(|f| is(f, wanted)))
}
