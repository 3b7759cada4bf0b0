//! The core, driven from Rust with a scripted host: natively, and as WebAssembly under `wasm-pack test`.

use std::collections::HashMap;

use contextfold::Code;
use contextfold::compaction::Tier;
use contextfold::conversation::{Conversation, List, Options, Prepared, Request};
use contextfold::effect::{Effect, Reply, Source};
use contextfold::ledger::{Message, Role};
use contextfold::models::Model;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

struct Host {
    conversation: Conversation,
    texts: Vec<String>,
    store: HashMap<String, String>,
    store_is_full: bool,
}

impl Host {
    fn with_long_history() -> Self {
        let model = Model { id: "scripted".into(), context_window: Some(8000), ..Model::default() };
        let conversation =
            Conversation::new(Options { models: vec![model], ..Options::default() }, None).unwrap();
        let texts: Vec<String> = (0..41)
            .map(|turn| format!("turn {turn} of a long conversation. ").repeat(30))
            .collect();
        conversation.update(List::History, |history| {
            for (text, role) in texts.iter().zip([Role::User, Role::Assistant].into_iter().cycle())
            {
                history.push(Message::text(role, text));
            }
        });
        Self { conversation, texts, store: HashMap::new(), store_is_full: false }
    }

    fn prepare(&mut self) -> contextfold::Result<Prepared> {
        let text = |source: &Source| match source {
            Source::History(at) => self.texts[at.message].clone(),
            other => panic!("unexpected source {other:?}"),
        };
        self.conversation.prepare(Request::default()).run(|effect| match effect {
            Effect::Read { slices } => Reply::Texts(
                slices
                    .iter()
                    .map(|slice| {
                        text(&slice.source)[slice.start as usize..slice.end as usize].into()
                    })
                    .collect(),
            ),
            Effect::Store { .. } if self.store_is_full => Reply::Failed("no space".into()),
            Effect::Store { writes } => {
                self.store.extend(writes.iter().map(|(key, source)| (key.clone(), text(source))));
                Reply::Done
            }
            other => panic!("unexpected effect {other:?}"),
        })
    }
}

#[test]
fn a_long_history_is_pruned_into_the_archive() {
    let mut host = Host::with_long_history();
    let prepared = host.prepare().unwrap();
    assert_eq!(prepared.compaction.unwrap().tiers, [Tier::Prune]);
    assert!(prepared.tokens <= prepared.threshold);
    let oldest = host.conversation.store_key(&host.conversation.archived()[0].id).unwrap();
    assert_eq!(host.store[&oldest], host.texts[1]);
}

#[test]
fn a_failed_write_leaves_the_state_as_it_was() {
    let mut host = Host { store_is_full: true, ..Host::with_long_history() };
    let before = host.conversation.state();
    assert_eq!(host.prepare().unwrap_err().code, Code::StoreFailed);
    assert_eq!(host.conversation.state(), before);
}

#[test]
fn each_conversation_has_its_own_archive_ids() {
    let ids = [(); 2].map(|()| {
        let mut host = Host::with_long_history();
        host.prepare().unwrap();
        host.conversation.archived().remove(0).id
    });
    assert_ne!(ids[0], ids[1]);
}
