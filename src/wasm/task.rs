//! A task of any kind, as JavaScript steps through it.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use crate::task::{Step, Task};

/// Starts the task when given nothing, and otherwise resumes it with the reply.
type Advance = dyn FnMut(Option<JsValue>) -> Result<JsValue, JsValue>;

#[wasm_bindgen]
pub struct RunningTask(Box<Advance>);

impl RunningTask {
    /// A task whose values cross as JavaScript objects, and whose failure is thrown.
    pub fn new<Effect, Reply, Output>(task: Task<Effect, Reply, crate::Result<Output>>) -> Self
    where
        Effect: Serialize + 'static,
        Reply: DeserializeOwned + 'static,
        Output: Serialize + 'static,
    {
        Self::converting(task, from_js, |step| {
            Ok(to_js(&match step {
                Step::Effect(effect) => Step::Effect(effect),
                Step::Done(output) => Step::Done(output?),
            }))
        })
    }

    /// A task with its own way to `read` each reply and `write` each step.
    pub fn converting<Effect: 'static, Reply: 'static, Output: 'static>(
        mut task: Task<Effect, Reply, Output>,
        read: fn(JsValue) -> Result<Reply, JsValue>,
        write: impl Fn(Step<Effect, Output>) -> Result<JsValue, JsValue> + 'static,
    ) -> Self {
        Self(Box::new(move |reply| {
            write(match reply {
                Some(reply) => task.resume(read(reply)?),
                None => task.start(),
            })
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
