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

/// [`parse`], for any JSON.
pub fn to_value(json: &str, root: &str, code: Code) -> Result<Value> {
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
    // JSON leaves these three line breaks unescaped.
    const BREAKS: [(&str, &str); 3] =
        [("\u{85}", "\\u0085"), ("\u{2028}", "\\u2028"), ("\u{2029}", "\\u2029")];
    let json = Value::from(text).to_string();
    BREAKS.iter().fold(json, |json, (raw, escaped)| json.replace(raw, escaped))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quote_holds_no_line_break_of_any_kind() {
        assert_eq!(super::quote("a\n\u{85}\u{2028}\u{2029}"), r#""a\n\u0085\u2028\u2029""#);
    }
}
