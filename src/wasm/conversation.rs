//! A conversation, as the JavaScript context drives it.

use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::convert::{from_js, to_js};
use super::layout::Layouts;
use super::task::RunningTask;
use crate::conversation::Conversation;
use crate::disclosure::Retain;
use crate::models::classify;
use crate::tokens::usage;
use crate::{Code, json};

#[wasm_bindgen]
pub struct CoreConversation {
    #[wasm_bindgen(skip)]
    pub conversation: Conversation,
    layouts: Layouts,
}

#[wasm_bindgen]
impl CoreConversation {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, state: Option<Vec<u8>>) -> Result<Self, JsValue> {
        let options = json::parse(options, "options", Code::InvalidOption)?;
        let state =
            state.as_deref().map(|json| simdutf8::basic::from_utf8(json).unwrap_or_default());
        Ok(Self { conversation: Conversation::new(options, state)?, layouts: Layouts::default() })
    }

    pub fn prepare(&self, request: JsValue) -> Result<RunningTask, JsValue> {
        Ok(self.layouts.running(self.conversation.prepare(from_js(request)?)))
    }

    pub fn send(&self, request: JsValue, now: f64) -> Result<RunningTask, JsValue> {
        Ok(self.layouts.running(self.conversation.send(from_js(request)?, now)))
    }

    pub fn observe(&self, response: &str) {
        if let Some(usage) = usage::parse(response) {
            self.conversation.observe(usage);
        }
    }

    #[wasm_bindgen(js_name = observeError)]
    pub fn observe_error(&self, failure: JsValue) -> Result<JsValue, JsValue> {
        let error = classify(&from_js(failure)?);
        self.conversation.observe_error(&error);
        Ok(to_js(&error))
    }

    pub fn discovered(
        &self,
        index: usize,
        id: &str,
        context_window: u32,
        max_output_tokens: Option<u32>,
    ) {
        self.conversation.discovered(index, id, context_window, max_output_tokens);
    }

    #[wasm_bindgen(js_name = discoveryFailed)]
    pub fn discovery_failed(&self, id: &str, problem: &str) {
        self.conversation.discovery_failed(id, problem);
    }

    #[wasm_bindgen(js_name = ownTools)]
    pub fn own_tools(&self) -> JsValue {
        to_js(&self.conversation.own_tools())
    }

    #[wasm_bindgen(js_name = offersOwnTools)]
    pub fn offers_own_tools(&self, given: u32, has_catalog: bool) -> bool {
        self.conversation.offers_own_tools(given, has_catalog)
    }

    pub fn handles(&self, name: &str) -> bool {
        self.conversation.handles(name)
    }

    #[wasm_bindgen(js_name = callTool)]
    pub fn call_tool(&self, name: &str, input: &str) -> RunningTask {
        RunningTask::new(
            self.conversation.call_tool(name, serde_json::from_str(input).unwrap_or(Value::Null)),
        )
    }

    #[wasm_bindgen(js_name = newestRequest)]
    pub fn newest_request(&self) -> Option<usize> {
        self.conversation.newest_request()
    }

    #[wasm_bindgen(js_name = replyBudget)]
    pub fn reply_budget(&self) -> u32 {
        self.conversation.reply_budget()
    }

    #[wasm_bindgen(js_name = admitReply)]
    pub fn admit_reply(
        &self,
        tool: String,
        text: &str,
        title: Option<String>,
        reload: Option<String>,
    ) -> RunningTask {
        let retain = title.zip(reload).map(|(title, reload)| Retain { title, reload });
        RunningTask::new(self.conversation.admit_reply(tool, text, retain))
    }

    pub fn archived(&self) -> JsValue {
        to_js(&self.conversation.archived())
    }

    #[wasm_bindgen(js_name = storeKey)]
    pub fn store_key(&self, id: &str) -> Result<String, JsValue> {
        Ok(self.conversation.store_key(id)?)
    }

    #[wasm_bindgen(js_name = storePrefix)]
    pub fn store_prefix(&self) -> String {
        self.conversation.store_prefix()
    }

    #[wasm_bindgen(js_name = forgetArchive)]
    pub fn forget_archive(&self) {
        self.conversation.forget_archive();
    }

    pub fn pin(&self, text: &str) -> Result<(), JsValue> {
        Ok(self.conversation.pin(text)?)
    }

    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&self, criteria: &str) -> Result<(), JsValue> {
        self.conversation.set_goal(json::parse(criteria, "criteria", Code::InvalidOption)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setPlan)]
    pub fn set_plan(&self, steps: &str) -> Result<(), JsValue> {
        self.conversation.set_plan(json::parse(steps, "steps", Code::InvalidOption)?);
        Ok(())
    }

    pub fn explain(&self) -> JsValue {
        to_js(&self.conversation.explain())
    }

    pub fn state(&self) -> String {
        self.conversation.state()
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&self) -> JsValue {
        to_js(&self.conversation.take_events())
    }
}
