//! A damaged state is refused, or works. The input overwrites values in a real state, because
//! random bytes would never get past its fingerprints.
#![no_main]

use std::sync::LazyLock;

use contextfold::conversation::{Conversation, List, Options, Request};
use contextfold::effect::{Effect, Reply};
use contextfold::ledger::{Kind, Label, Message, Part, Role};
use contextfold::models::Model;
use contextfold::tokens::Usage;
use serde_json::{Value, json};

const TEXT: &str = "Error in src/main.rs: 한국어 text. ";

static SAVED: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(&work(None, 12).unwrap()).unwrap());

fn work(saved: Option<&str>, steps: usize) -> Option<String> {
    let model =
        Model { id: "claude-fable-5-1".into(), context_window: Some(6000), ..Model::default() };
    let options = Options { models: vec![model], summarize: Some(true), ..Options::default() };
    let conversation = Conversation::new(options, saved).ok()?;
    conversation.pin("Be brief.").ok()?;
    conversation.update(List::History, |history| {
        for step in 0..steps {
            let part = |kind| {
                Part::new(
                    Label { kind, call_id: Some("call".into()), ..Label::default() },
                    &TEXT.repeat(20 + step),
                )
            };
            history.push(Message::text(Role::User, &format!("Request {step}")));
            history
                .push(Message::new(Role::Assistant, vec![part(Kind::Reasoning), part(Kind::Call)]));
            history.push(Message::new(Role::Tool, vec![part(Kind::Result)]));
        }
    });
    let _ = conversation.prepare(Request::default()).run(perform);
    conversation.observe(Usage { input: 2000, output: None });
    conversation.explain();
    let id = conversation.archived().pop().map(|entry| entry.id);
    let _ = conversation.call_tool("restore_tool_result", json!({ "id": id })).run(perform);
    let _ = conversation
        .call_tool("restore_tool_result", json!({ "id": id, "query": "main" }))
        .run(perform);
    Some(conversation.state())
}

fn perform(effect: Effect) -> Reply {
    match effect {
        Effect::Read { slices } => Reply::Texts(vec![TEXT.into(); slices.len()]),
        Effect::Summarize { .. } => {
            Reply::Summary { text: "A summary.".into(), stop: None, calls: 0, usage: String::new() }
        }
        _ => Reply::Done,
    }
}

fn damage(value: &mut Value, path: &[u8], number: u32) {
    let children: Vec<&mut Value> = match value {
        Value::Array(items) if path.is_empty() => return items.reverse(),
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        Value::String(text) => return *text = "é".repeat(number as usize % 3),
        leaf => return *leaf = number.into(),
    };
    if let (Some((&choice, rest)), count @ 1..) = (path.split_first(), children.len()) {
        damage(children.into_iter().nth(usize::from(choice) % count).unwrap(), rest, number);
    }
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(Vec<u8>, u32, u8)>)| {
    let mut state = SAVED.clone();
    for (path, number, shift) in &input.1 {
        damage(&mut state, path, number >> (shift % 32));
    }
    work(Some(&state.to_string()), 10 + usize::from(input.0 % 8));
});
