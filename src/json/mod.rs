//! Reading and quoting JSON.

mod reader;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Code, Error, Result};

/// Reads `json` as a `T`. An error names the field at fault, as a path below `root`.
pub fn parse<T: DeserializeOwned>(json: &str, root: &str, code: Code) -> Result<T> {
    read(&to_value(json, root, code)?, root, code)
}

/// [`parse`], for JSON that is already a value.
pub fn read<T: DeserializeOwned>(value: &Value, root: &str, code: Code) -> Result<T> {
    T::deserialize(reader::Reader(value)).map_err(|fault| fault.into_error(root, code))
}

fn to_value(json: &str, root: &str, code: Code) -> Result<Value> {
    serde_json::from_str(json).map_err(|error| {
        // The caller passed an object, so a line and column in our own serialisation would mislead.
        let problem = error.to_string();
        Error::at(
            code,
            root,
            problem.rsplit_once(" at line ").map_or(problem.as_str(), |(cause, _)| cause),
        )
    })
}

/// Renders `text` as a JSON string: one line that cannot be mistaken for the text around it.
pub fn quote(text: &str) -> String {
    Value::from(text).to_string()
}
