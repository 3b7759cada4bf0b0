//! A tool definition, as OpenAI's models are charged for it.

use serde_json::Value;

use super::Prose;
use crate::tokens::tools::openai_texts;

/// The strings that OpenAI counts for a tool, and the fixed tokens around them.
#[derive(Debug)]
pub(crate) struct Schema {
    pub texts: Vec<Prose>,
    pub overhead: i32,
}

impl Schema {
    pub fn read(json: &str) -> Self {
        let tool: Value = serde_json::from_str(json).unwrap_or_default();
        let Some(name) = tool["name"].as_str() else {
            return Self { texts: vec![json.into()], overhead: 0 };
        };
        let counted =
            openai_texts(name, tool["description"].as_str().unwrap_or(""), &tool["inputSchema"]);
        Self {
            texts: counted.texts.into_iter().map(Prose::from).collect(),
            overhead: counted.overhead,
        }
    }
}
