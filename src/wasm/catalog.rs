//! The catalog and its views. Values cross as JSON text, which keeps keys such as `__proto__` data.

use std::cell::Cell;
use std::convert::identity;
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::task::RunningTask;
use crate::disclosure::{
    Catalog, CatalogSpec, Failure, Kind, Occasion, Reply, Surface, Task, View, ViewOptions,
};
use crate::task::Step;
use crate::{Code, json};

#[wasm_bindgen]
pub struct CoreCatalog(Rc<Catalog>);

#[wasm_bindgen]
impl CoreCatalog {
    /// The built-in tools' `schemas` come apart from `spec`, where they would be escaped and parsed twice.
    #[wasm_bindgen(constructor)]
    pub fn new(spec: &str, schemas: Vec<String>) -> Result<Self, JsValue> {
        let mut spec: CatalogSpec = json::parse(spec, "options", Code::InvalidResource)?;
        for (tool, schema) in spec.tools.iter_mut().zip(schemas) {
            tool.input_schema = schema;
        }
        Ok(Self(Catalog::new(spec)?))
    }

    pub fn refresh(&self, is_database: bool, name: &str) -> RunningTask {
        let kind = if is_database { Kind::Database } else { Kind::Mcp };
        json_task(self.0.refresh(kind, name), identity)
    }

    pub fn search(&self, query: &str, limit: usize) -> JsValue {
        through_json(&self.0.search(query, limit))
    }

    pub fn status(&self) -> JsValue {
        through_json(&self.0.status())
    }

    pub fn variables() -> String {
        ViewOptions::VARIABLES.join(" ")
    }
}

#[wasm_bindgen]
pub struct CoreView {
    view: Rc<View>,
    sent: Rc<Cell<Option<Rc<Surface>>>>,
}

#[wasm_bindgen]
impl CoreView {
    #[wasm_bindgen(constructor)]
    pub fn new(catalog: &CoreCatalog, options: &str, state: &str) -> Result<Self, JsValue> {
        let options = json::parse(options, "options", Code::InvalidOption)?;
        let state = json::parse(state, "state.catalog", Code::InvalidState)?;
        Ok(Self { view: View::new(catalog.0.clone(), options, state)?, sent: Rc::default() })
    }

    /// The surface, or null if it is the one that was sent last.
    pub fn prepare(
        &self,
        request: String,
        window: u32,
        slots: u32,
        forced: Vec<String>,
    ) -> RunningTask {
        let sent = self.sent.clone();
        json_task(self.view.prepare(Occasion { request, window, slots, forced }), move |surface| {
            let last = sent.replace(Some(surface.clone()));
            last.is_none_or(|last| !Rc::ptr_eq(&last, &surface)).then_some(surface)
        })
    }

    pub fn checkpoint(&self) {
        self.view.checkpoint();
    }

    pub fn undo(&self) {
        self.view.undo();
    }

    pub fn handles(&self, name: &str) -> bool {
        self.view.handles(name)
    }

    #[wasm_bindgen(js_name = toolNames)]
    pub fn tool_names(&self) -> JsValue {
        through_json(&self.view.tool_names())
    }

    pub fn call(&self, name: String, input: String, reply_tokens: u32) -> RunningTask {
        self.view.limit_replies(reply_tokens);
        json_task(self.view.call(name, &Value::String(input)), identity)
    }

    pub fn state(&self) -> JsValue {
        through_json(&self.view.state())
    }
}

/// A task whose values cross as JSON, and whose output is what `finish` makes of it.
fn json_task<Output: 'static, Sent: Serialize>(
    task: Task<Output>,
    finish: impl Fn(Output) -> Sent + 'static,
) -> RunningTask {
    let read = |reply| Ok(read_reply(&reply));
    RunningTask::converting(task, read, move |step| {
        Ok(through_json(&match step {
            Step::Effect(effect) => Step::Effect(effect),
            Step::Done(output) => Step::Done(finish(output)),
        }))
    })
}

/// JSON text of `{ value }` or `{ failed }`; anything else means that the caller aborted.
fn read_reply(reply: &JsValue) -> Reply {
    let json = reply.as_string().ok_or(Failure::Aborted)?;
    let mut reply: Value = serde_json::from_str(&json).map_err(|_| {
        Failure::Failed("its answer is nested more than 126 levels deep".to_owned())
    })?;
    match reply["failed"].as_str() {
        Some(problem) => Err(Failure::Failed(problem.to_owned())),
        None => Ok(reply.get_mut("value").map(Value::take).unwrap_or_default()),
    }
}

fn through_json(value: &impl Serialize) -> JsValue {
    js_sys::JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_or(JsValue::NULL)
}
