//! Reading and quoting JSON.

use serde::de::DeserializeOwned;

use crate::{Code, Error, Result};

/// Reads `json` as a `T`. An error names the field at fault, as a path below `root`.
pub fn parse<T: DeserializeOwned>(json: &str, root: &str, code: Code) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
        .map_err(|error| name_field(&error, root, code))
}

fn name_field(
    error: &serde_path_to_error::Error<serde_json::Error>,
    root: &str,
    code: Code,
) -> Error {
    let field = match error.path().to_string().as_str() {
        "." => root.to_owned(),
        path if path.starts_with('[') => format!("{root}{path}"),
        path => format!("{root}.{path}"),
    };
    // The caller passed an object, so a line and column in our own serialisation would mislead.
    let problem = error.inner().to_string();
    let problem = problem.rsplit_once(" at line ").map_or(problem.as_str(), |(cause, _)| cause);
    Error::at(code, &field, problem)
}

/// Renders `text` as a JSON string: one line that cannot be mistaken for the text around it.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
