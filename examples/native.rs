//! The core from native Rust: `cargo run --example native`.
//!
//! The host owns the messages and the store. The core keeps a ledger of them, asks the host for
//! what it needs, and answers with the layout of the request.

use std::collections::HashMap;

use contextfold::compaction::Segment;
use contextfold::conversation::{Conversation, List, Options, Request};
use contextfold::effect::{Effect, Reply, Source};
use contextfold::ledger::{Message, Role};
use contextfold::models::Model;
use serde_json::json;

#[derive(Default)]
struct Host {
    messages: Vec<String>,
    store: HashMap<String, String>,
}

impl Host {
    fn say(&mut self, conversation: &Conversation, role: Role, text: String) {
        conversation.update(List::History, |history| history.push(Message::text(role, &text)));
        self.messages.push(text);
    }

    fn text(&self, source: &Source) -> String {
        match source {
            Source::History(at) => self.messages[at.message].clone(),
            Source::Stored(key) => self.store[key].clone(),
            Source::Literal(text) => text.to_string(),
            Source::Header(_) => unreachable!("there is no system prompt"),
        }
    }

    fn perform(&mut self, effect: Effect) -> Reply {
        match effect {
            Effect::Read { slices } => Reply::Texts(
                slices.iter().map(|slice| slice.of(&self.text(&slice.source))).collect(),
            ),
            Effect::Store { writes } => {
                for (key, source) in writes {
                    self.store.insert(key, self.text(&source));
                }
                Reply::Done
            }
            _ => Reply::Failed("this host has no model, counter or files".into()),
        }
    }

    /// The texts to send. Each message here has one part.
    fn build(&self, layout: &[Segment]) -> Vec<String> {
        let texts = |segment: &Segment| match segment {
            Segment::Keep { from, to } => self.messages[*from..*to].to_vec(),
            Segment::Insert { text, .. } => vec![text.to_string()],
            Segment::Rewrite { parts, .. } => {
                parts.iter().filter_map(|(_, text)| text.as_deref().map(str::to_owned)).collect()
            }
        };
        layout.iter().flat_map(texts).collect()
    }
}

fn main() -> contextfold::Result<()> {
    let model = Model { id: "gpt-4o".into(), context_window: Some(8000), ..Model::default() };
    let conversation =
        Conversation::new(Options { models: vec![model], ..Options::default() }, None)?;
    let mut host = Host::default();

    for turn in 1..=40 {
        host.say(&conversation, Role::User, format!("How did build {turn} go?"));
        let prepared =
            conversation.prepare(Request::default()).run(|effect| host.perform(effect))?;
        if let Some(compaction) = prepared.compaction {
            let (sent, all) = (host.build(&prepared.layout).len(), host.messages.len());
            println!(
                "turn {turn}: {} to {} tokens, {sent} of {all} messages",
                compaction.before, compaction.after
            );
        }
        // A scripted reply stands in for the model's.
        let verdict = if turn == 3 { "It ran out of disk space." } else { "It passed." };
        let steps = "One more step was compiled and linked. ".repeat(30);
        host.say(&conversation, Role::Assistant, format!("Build {turn}: {verdict} {steps}"));
    }

    let search = conversation.call_tool("restore_tool_result", json!({ "query": "disk space" }));
    let found = search.run(|effect| host.perform(effect))?.text;
    assert!(found.contains("Build 3: It ran out of disk space."));
    println!("{found}");
    Ok(())
}

#[test]
fn compacts_and_finds_an_early_detail() -> contextfold::Result<()> {
    main()
}
