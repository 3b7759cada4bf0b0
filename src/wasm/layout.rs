//! Layouts on their way across the boundary. Between compactions each one starts as the last did,
//! so that part crosses once, and the driver gets the same objects again.

use std::cell::RefCell;
use std::mem::take;
use std::rc::Rc;

use js_sys::{Array, Reflect};
use wasm_bindgen::JsValue;

use super::convert::{from_js, to_js};
use super::task::RunningTask;
use crate::compaction::Segment;
use crate::conversation::Prepared;
use crate::effect::{Effect, Task};
use crate::task::Step;

/// The last layout of a conversation, in both languages.
#[derive(Clone, Default)]
pub struct Layouts(Rc<RefCell<(Vec<Segment>, Array)>>);

impl Layouts {
    pub fn running(&self, task: Task<Prepared>) -> RunningTask {
        let layouts = self.clone();
        RunningTask::converting(task, from_js, move |step| {
            let mut step = match step {
                Step::Effect(effect) => Step::Effect(effect),
                Step::Done(prepared) => Step::Done(prepared?),
            };
            let (holder, layout) = match &mut step {
                Step::Effect(Effect::Call { layout, .. }) => ("effect", take(layout)),
                Step::Done(Prepared { layout, .. }) => ("done", take(layout)),
                Step::Effect(_) => return Ok(to_js(&step)),
            };
            let step = to_js(&step);
            let holder = Reflect::get(&step, &holder.into())?;
            Reflect::set(&holder, &"layout".into(), &layouts.convert(layout))?;
            Ok(step)
        })
    }

    fn convert(&self, layout: Vec<Segment>) -> JsValue {
        let (last, objects) = &mut *self.0.borrow_mut();
        let same = last.iter().zip(&layout).take_while(|(old, new)| old == new).count();
        *objects = objects.slice(0, same as u32);
        for segment in &layout[same..] {
            objects.push(&to_js(segment));
        }
        *last = layout;
        objects.clone().into()
    }
}
