//! Where the tokens of the last request go.

use serde::Serialize;

use super::Conversation;
use super::gauge::Basis;
use crate::compaction::{Scene, Shown, View};
use crate::ledger::{Kind, Role};
use crate::models::WindowSource;
use crate::tokens::Meter;

/// Tokens by what they are spent on.
#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Breakdown {
    /// The system prompt and any later system messages.
    pub system: u32,
    /// Tool definitions.
    pub tools: u32,
    /// What the user wrote.
    pub user: u32,
    /// What the model wrote.
    pub assistant: u32,
    /// The model's thinking.
    pub reasoning: u32,
    /// Call arguments, or their stubs.
    pub tool_calls: u32,
    /// Tool results, or their stubs.
    pub tool_results: u32,
    /// Images and documents.
    pub media: u32,
    /// Summaries, digests, pins and other re-attached state.
    pub notes: u32,
}

/// What one tool's calls and results cost.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[allow(missing_docs)]
pub struct ToolCost {
    pub name: String,
    pub calls: u32,
    pub tokens: u32,
}

/// An account of the last prepared request.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Explanation {
    /// The model that it was fitted to.
    pub model: String,
    /// That model's window.
    pub context_window: u32,
    /// Where that figure came from.
    pub window_source: WindowSource,
    /// The size at which a request is compacted.
    pub threshold: u32,
    /// The request's predicted size.
    pub tokens: u32,
    /// What that figure rests on.
    pub basis: Basis,
    /// The same tokens, by what they are spent on.
    pub breakdown: Breakdown,
    /// Calls and results, by tool, in order of first use.
    pub by_tool: Vec<ToolCost>,
    /// How many entries the archive has.
    pub archived: usize,
}

impl Conversation {
    /// Explains the last prepared request. Before there is one, the sizes are zero.
    pub fn explain(&self) -> Explanation {
        let (model, limits) = self.current();
        let inner = self.0.borrow();
        let tokens =
            inner.last.as_ref().and(inner.state.gauge.last.as_ref()).map_or(0, |last| last.tokens);
        let fold = inner.state.fold.clone().reconcile(&inner.history);
        let scene = Scene {
            header: &inner.header,
            history: &inner.history,
            family: model.family,
            is_verbatim: inner.options.measure_only,
        };
        let view = View::new(scene, &fold);
        let mut meter = Meter::new(model.profile, inner.options.estimator);
        meter.factor = f64::from(tokens) / view.price(&meter).all;

        let mut account = Account::default();
        let (system, tools) = scene.header_prices(&meter);
        account.breakdown.system = account.round(system);
        account.breakdown.tools = account.round(tools);
        for shown in view.messages() {
            let Shown::Message(index) = shown else {
                account.breakdown.notes += account.round(view.price_of(&shown, &meter).all);
                continue;
            };
            let mut framing = meter.fixed(meter.profile.per_message);
            for (at, part, text) in view.parts(index) {
                let price = meter.part(part, text) + std::mem::take(&mut framing);
                account.add(scene.history[index].role, part.kind, scene.history.tool_at(at), price);
            }
            account.breakdown.assistant += account.round(framing);
        }
        Explanation {
            model: model.id,
            context_window: model.context_window,
            window_source: model.source,
            threshold: limits.threshold,
            tokens,
            basis: inner.last.as_ref().map_or(Basis::Estimate, |(_, basis)| *basis),
            breakdown: account.breakdown,
            by_tool: account.by_tool,
            archived: inner.state.archive.entries().len(),
        }
    }
}

#[derive(Default)]
struct Account {
    breakdown: Breakdown,
    by_tool: Vec<ToolCost>,
    total: f64,
}

impl Account {
    /// Rounds so that the rounded figures still add up to the total.
    fn round(&mut self, price: f64) -> u32 {
        let before = self.total.round();
        self.total += price;
        (self.total.round() - before) as u32
    }

    fn add(&mut self, role: Role, kind: Kind, tool: Option<&str>, price: f64) {
        let tokens = self.round(price);
        let breakdown = &mut self.breakdown;
        *match (kind, role) {
            (Kind::Call, _) => &mut breakdown.tool_calls,
            (Kind::Media, _) => &mut breakdown.media,
            (Kind::Result, _) | (_, Role::Tool) => &mut breakdown.tool_results,
            (Kind::Reasoning | Kind::Sealed | Kind::Link, _) => &mut breakdown.reasoning,
            (_, Role::System) => &mut breakdown.system,
            (_, Role::User) => &mut breakdown.user,
            (_, Role::Assistant) => &mut breakdown.assistant,
        } += tokens;
        let Some(name) = tool else { return };
        let index = self.by_tool.iter().position(|cost| cost.name == name).unwrap_or_else(|| {
            self.by_tool.push(ToolCost { name: name.into(), calls: 0, tokens: 0 });
            self.by_tool.len() - 1
        });
        self.by_tool[index].calls += u32::from(kind == Kind::Call);
        self.by_tool[index].tokens += tokens;
    }
}
