//! A task of any kind, as JavaScript steps through it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use crate::task::{Step, Task};

type Advance = dyn FnMut(Option<JsValue>) -> Result<JsValue, JsValue>;

#[wasm_bindgen]
pub struct RunningTask(Box<Advance>);

impl RunningTask {
    /// `advance` starts the task when given nothing, and otherwise resumes it with the reply.
    pub fn from_steps(
        advance: impl FnMut(Option<JsValue>) -> Result<JsValue, JsValue> + 'static,
    ) -> Self {
        Self(Box::new(advance))
    }

    pub fn new<Effect, Reply, Output>(mut task: Task<Effect, Reply, crate::Result<Output>>) -> Self
    where
        Effect: Serialize + 'static,
        Reply: DeserializeOwned + 'static,
        Output: Serialize + 'static,
    {
        Self(Box::new(move |reply| {
            let step = match reply {
                Some(reply) => task.resume(from_js(reply)?),
                None => task.start(),
            };
            Ok(to_js(&match step {
                Step::Effect(effect) => Step::Effect(effect),
                Step::Done(output) => Step::Done(output?),
            }))
        }))
    }
}

#[wasm_bindgen]
impl RunningTask {
    /// Returns `{ effect }` or `{ done }`.
    pub fn start(&mut self) -> Result<JsValue, JsValue> {
        self.0(None)
    }

    pub fn resume(&mut self, reply: JsValue) -> Result<JsValue, JsValue> {
        self.0(Some(reply))
    }
}
