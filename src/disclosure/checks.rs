//! Errors in the resources that the host gave, each naming the resource and the place.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use super::names::{MAX_NAME, is_usable};
use super::schema::Schema;
use super::text::label;
use crate::{Code, Error, Result};

/// A `problem` at `field`, which belongs to the resource `owner`.
pub fn fault(field: &str, owner: &str, problem: &str) -> Error {
    Error::at(Code::InvalidResource, field, format!("{problem} (in {})", label(owner)))
        .with("resource", owner)
}

/// Fails unless each name in the list at `field` is usable and different.
pub fn names(field: &str, names: &mut dyn Iterator<Item = &str>) -> Result<()> {
    let mut seen = HashSet::new();
    for (index, name) in names.enumerate() {
        let problem = if !is_usable(name) {
            format!("must have 1 to {MAX_NAME} characters")
        } else if !seen.insert(name) {
            format!("{} is used twice", label(name))
        } else {
            continue;
        };
        return Err(Error::at(Code::InvalidResource, &format!("{field}[{index}].name"), problem));
    }
    Ok(())
}

/// Reads the schema at `field`, which belongs to `owner`.
pub fn schema(root: Value, shared: Option<Rc<Value>>, field: &str, owner: &str) -> Result<Schema> {
    let schema = Schema::new(root, shared);
    schema.check().map_err(|flaw| fault(&format!("{field}{}", flaw.path), owner, &flaw.problem))?;
    Ok(schema)
}
