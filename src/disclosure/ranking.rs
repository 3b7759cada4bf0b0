//! Finds tools for a query, with the host's callbacks where it has them.

use serde_json::Value;

use super::directory::{Directory, Entry, first_distinct};
use super::effect::{Effect, Event, Failure, Host, emit};
use super::value::{elements, string};
use super::{Brief, View};

pub const CALLBACK_TIMEOUT_MS: u32 = 20_000;
/// How many tools the model's own searches return.
pub const SEARCH_HITS: usize = 8;
pub const NO_HITS: &str = "Nothing matches. Try other keywords.";

impl View {
    /// The best tools for `query`, by the host's ranker or else by ours. Fails only when aborted.
    pub(super) async fn rank<'d>(
        &self,
        host: &Host,
        directory: &'d Directory,
        query: &str,
        limit: usize,
        allowed: &dyn Fn(&Entry) -> bool,
    ) -> Result<Vec<&'d Entry>, Failure> {
        if self.settings.can_rank {
            let candidates: Vec<_> = directory.entries.iter().filter(|e| allowed(e)).collect();
            let (tools, timeout_ms) = (briefs(&candidates), CALLBACK_TIMEOUT_MS);
            let effect = Effect::Rank { query: query.to_owned(), tools, limit, timeout_ms };
            if let Some(ranked) = consult(host, "rankTools", effect, directory, allowed).await? {
                return Ok(first_distinct(
                    [directory.named(query, allowed), ranked].concat(),
                    limit,
                ));
            }
        }
        Ok(directory.search(query, limit, allowed))
    }
}

/// The entries as a callback sees them.
pub fn briefs(entries: &[&Entry]) -> Vec<Brief> {
    let brief =
        |e: &&Entry| Brief { name: e.alias.clone(), description: e.tool.description.clone() };
    entries.iter().map(brief).collect()
}

/// Asks the host for tool names. An unusable answer is published, and comes back as `None`.
pub async fn consult<'d>(
    host: &Host,
    callback: &'static str,
    effect: Effect,
    directory: &'d Directory,
    allowed: &dyn Fn(&Entry) -> bool,
) -> Result<Option<Vec<&'d Entry>>, Failure> {
    let problem = match host.ask(effect).await {
        Err(Failure::Aborted) => return Err(Failure::Aborted),
        Err(failure) => failure.redacted().into(),
        Ok(answer) => {
            let names = names_in(&answer);
            let listed = elements(&names).iter().map(|n| string(n.get("name").unwrap_or(n)));
            let found: Vec<_> = listed.filter_map(|n| directory.resolve(n, allowed)).collect();
            if !found.is_empty() || names.as_array().is_some_and(Vec::is_empty) {
                return Ok(Some(found));
            }
            "its answer names none of the tools".to_owned()
        }
    };
    emit(host, Event::CallbackFailed { callback, problem }).await;
    Ok(None)
}

/// The array in an answer, which a model may have wrapped in prose or a code fence.
fn names_in(answer: &Value) -> Value {
    let Some(text) = answer.as_str() else { return answer.clone() };
    let array = text.rfind('[').zip(text.rfind(']')).and_then(|(start, end)| text.get(start..=end));
    serde_json::from_str(array.unwrap_or_default()).unwrap_or_default()
}
