//! Runs an inner tool: validation, approval, the call itself, and its audit record.
//!
//! Progressive and legacy modes both end here, which is why the host cannot tell them apart.

use serde_json::{Value, json};

use super::effect::{Call, Effect, Event, Host, Verdict, emit};
use super::outcome::{Answer, Outcome};
use super::pages::{Page, fitting};
use super::resource::{Backend, Kind, Resource, Tool};
use super::text::{label, line};
use super::value::string;
use super::{View, database, discover, mcp};
use crate::redact;
use crate::tokens::estimate;

impl View {
    pub(super) async fn invoke(
        &self,
        host: &Host,
        resource: &Resource,
        tool: &Tool,
        mut input: Value,
    ) -> Answer {
        if let Some(route) = &tool.route {
            route.gather_body(&mut input);
        }
        self.validate(tool, &input)?;
        let kind = resource.kind();
        if kind == Kind::Database && tool.name != "query" {
            return self.describe_database(host, resource, &tool.name, &input).await;
        }
        let owner = if kind == Kind::Tool { &tool.name } else { &resource.name };
        let call =
            Call { kind, resource: owner.clone(), tool: tool.name.clone(), input: input.clone() };
        self.approve(host, &call).await?;
        let answer = match (&resource.backend, &tool.route) {
            (Backend::Connector(connector), Some(route)) => {
                connector.execute(host, resource, route, &input).await
            }
            (Backend::Database(settings), _) => {
                database::query(host, resource, settings, string(&input["sql"])).await
            }
            (Backend::Mcp, _) => mcp::call(host, resource, tool, input).await,
            _ => perform(host, Effect::RunTool { tool: tool.name.clone(), input }).await,
        };
        audit(host, call, answer).await
    }

    /// `search_knowledge` and `call_agent`, which each pass one text to the host.
    pub(super) async fn delegate(&self, host: &Host, resource: &Resource, input: &Value) -> Answer {
        let (kind, name) = (resource.kind(), resource.name.clone());
        let words = kind.words();
        let text = string(&input[words.member]).to_owned();
        if text.trim().is_empty() {
            return Err(format!("Give `{}`, as text.", words.member));
        }
        let call = Call {
            kind,
            resource: name.clone(),
            tool: words.meta_tool.into(),
            input: input.clone(),
        };
        self.approve(host, &call).await?;
        let effect = match kind {
            Kind::Agent => Effect::CallAgent { name, task: text },
            _ => Effect::SearchKnowledge { name, query: text },
        };
        audit(host, call, perform(host, effect).await).await
    }

    fn validate(&self, tool: &Tool, input: &Value) -> Result<(), String> {
        let problems = tool.schema.problems(input);
        if problems.is_empty() {
            return Ok(());
        }
        let room = Page::first(self.reply_tokens.get()).room;
        let problems = line(&problems.join("; "), room as usize);
        let head = format!("Nothing was run, because {problems}.");
        let room = room.saturating_sub(estimate(&head)).max(50);
        let mut lines = discover::describe(tool, room);
        if !lines.split_off(fitting(lines.iter(), room)).is_empty() {
            lines.push("[The rest of the schema is left out.]".to_owned());
        }
        Err(format!("{head}\n{}", lines.join("\n")))
    }

    /// Only a clear yes lets a call run.
    async fn approve(&self, host: &Host, call: &Call) -> Result<(), String> {
        if !self.settings.can_approve {
            return Ok(());
        }
        let unavailable = || json!({ "reason": "The approval could not be obtained." });
        // An approval may be waiting for a person.
        let effect = Effect::Approve { call: call.clone(), timeout_ms: None };
        let answer = host.ask(effect).await.unwrap_or_else(|_| unavailable());
        let Some(refusal) = refusal(&call.tool, &answer) else { return Ok(()) };
        emit(host, Event::Audit { call: call.clone(), outcome: Verdict::Denied, status: None })
            .await;
        Err(refusal)
    }
}

/// What to tell the model, unless the host's `answer` to an approval request is a yes.
pub fn refusal(tool: &str, answer: &Value) -> Option<String> {
    let reason = line(string(&answer["reason"]), 500);
    let text = format!("{} was not approved, so nothing was run. {reason}", label(tool));
    (*answer != true && answer["approved"] != true).then(|| text.trim_end().to_owned())
}

async fn perform(host: &Host, effect: Effect) -> Answer {
    let value = host.ask(effect).await.map_err(|failure| redact::masked(&String::from(failure)))?;
    Ok(Outcome::of_value(&value))
}

async fn audit(host: &Host, call: Call, answer: Answer) -> Answer {
    let answer = answer.map_err(|problem| format!("{} failed: {problem}", label(&call.tool)));
    let succeeded = answer.as_ref().is_ok_and(|outcome| !outcome.is_error);
    let status = answer.as_ref().ok().and_then(|outcome| outcome.http_status);
    let outcome = if succeeded { Verdict::Ok } else { Verdict::Error };
    emit(host, Event::Audit { call, outcome, status }).await;
    answer
}
