//! Reads the files that resources come in: `SKILL.md` and OpenAPI.

mod document;
mod inputs;
mod node;
mod openapi;
mod repairs;
mod schemas;
mod skill;
mod swagger;

pub use openapi::import_openapi;
pub use skill::import_skill;
