//! Reads the files that resources come in: `SKILL.md` and OpenAPI.

mod document;
mod openapi;
mod references;
mod schemas;
mod skill;

pub use openapi::import_openapi;
pub use skill::import_skill;
