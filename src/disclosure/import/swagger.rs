//! What Swagger 2 says differently from OpenAPI 3: its server, its lists and its forms.

use serde_json::{Value, json};

use crate::disclosure::value::{elements, string};
use crate::disclosure::{Action, Parameter};

pub fn server(document: &Value, operation: &Value) -> Option<String> {
    let schemes = elements(operation.get("schemes").unwrap_or(&document["schemes"]));
    let offers = |scheme: &str| schemes.iter().any(|offered| offered == scheme);
    let scheme = if offers("http") && !offers("https") { "http" } else { "https" };
    let (host, path) = (document["host"].as_str()?, string(&document["basePath"]));
    Some(format!("{scheme}://{}/{}", host.trim_end_matches('/'), path.trim_start_matches('/')))
}

/// A list is separated by commas unless its `collectionFormat` says otherwise.
pub fn set_style(parameter: &mut Parameter, declared: &Value) {
    let format = string(&declared["collectionFormat"]);
    let style = match format {
        "ssv" => "spaceDelimited",
        "tsv" => "tabDelimited",
        "pipes" => "pipeDelimited",
        _ => "form",
    };
    (parameter.style, parameter.explode) = (Some(style.to_owned()), Some(format == "multi"));
}

/// Makes a body of the parameters that are `in: formData`.
pub fn set_form(action: &mut Action, mut fields: Vec<Parameter>, formats: &[&str]) {
    let is_file = |schema: &Value| schema["format"] == "binary";
    let has_file = fields.iter().any(|f| is_file(&f.schema) || is_file(&f.schema["items"]));
    let offers = |kind: &str| formats.iter().any(|format| format.contains(kind));
    let is_multipart = has_file || (offers("multipart") && !offers("urlencoded"));
    let format =
        if is_multipart { "multipart/form-data" } else { "application/x-www-form-urlencoded" };
    action.content_type = Some(format.to_owned());

    let required: Vec<_> = fields.iter().filter(|f| f.required).map(|f| f.name.as_str()).collect();
    action.body_optional = required.is_empty();
    action.body = json!({ "type": "object", "properties": {}, "required": required });
    for field in &mut fields {
        action.body["properties"][&field.name] = field.schema.take();
    }
    action.styled_fields = fields;
}
