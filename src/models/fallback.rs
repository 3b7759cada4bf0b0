//! Which model to try next, and how long to wait for it. Time is an argument, in milliseconds.

use serde::Deserialize;

use super::roster::Choice;
use super::{Classification, ErrorKind};

/// How long other models are preferred after a failure. Each switch costs the prompt cache.
const REST_MS: f64 = 30_000.0;
const QUOTA_REST_MS: f64 = 900_000.0;

/// The `retry` option.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Retry {
    /// How often one call may go back to a model that has failed it.
    pub max_retries: u32,
    /// The first wait. It doubles with each failure.
    pub base_delay_ms: u32,
    /// The longest wait. A provider that asks for more is given up on.
    pub max_delay_ms: u32,
}

impl Default for Retry {
    fn default() -> Self {
        Self { max_retries: 6, base_delay_ms: 500, max_delay_ms: 60_000 }
    }
}

/// A model's recent trouble. It outlasts the call, so that the next one does not start there.
#[derive(Clone, Debug)]
pub(crate) struct Rest {
    model: Choice,
    /// Not to be called before this.
    ready_at: f64,
    /// Not to be preferred before this.
    until: f64,
}

/// The models of one call, in order of preference.
pub(crate) struct Chain {
    retry: Retry,
    links: Vec<Link>,
    retries: u32,
}

struct Link {
    rest: Rest,
    failures: u32,
    is_out: bool,
}

impl Chain {
    pub fn new(models: Vec<Choice>, rests: &[Rest], retry: Retry) -> Self {
        let link = |model: Choice| {
            let earlier = rests.iter().find(|rest| rest.model == model).cloned();
            Link {
                rest: earlier.unwrap_or(Rest { model, ready_at: 0.0, until: 0.0 }),
                failures: 0,
                is_out: false,
            }
        };
        Self { retry, links: models.into_iter().map(link).collect(), retries: 0 }
    }

    /// The model to try, and how long to wait first. Nothing when waiting cannot help.
    pub fn next(&mut self, now: f64) -> Option<(Choice, f64)> {
        let can_retry = self.retries < self.retry.max_retries;
        let open =
            self.links.iter().filter(|link| !link.is_out && (link.failures == 0 || can_retry));
        let rested = open.clone().find(|link| link.failures == 0 && link.rest.until <= now);
        let link = rested.or(open.min_by(|a, b| a.rest.ready_at.total_cmp(&b.rest.ready_at)))?;
        self.retries += u32::from(link.failures > 0);
        let wait = (link.rest.ready_at - now).max(0.0);
        // Only an earlier call can have left a longer wait, and the provider may have relented since.
        Some((
            link.rest.model.clone(),
            if wait > self.retry.max_delay_ms.into() { 0.0 } else { wait },
        ))
    }

    /// Notes a failure. Returns whether another model, or a later try, could succeed.
    /// `jitter` is between 0 and 1.
    pub fn failed(
        &mut self,
        model: &Choice,
        error: &Classification,
        now: f64,
        jitter: f64,
    ) -> bool {
        use ErrorKind::{Network, Overloaded, Quota, RateLimit, Timeout};
        let Retry { base_delay_ms, max_delay_ms, .. } = self.retry;
        let Some(link) = self
            .link(model)
            .filter(|_| matches!(error.kind, RateLimit | Overloaded | Timeout | Network | Quota))
        else {
            return false;
        };
        let asked = error.retry_after_ms.map(f64::from);
        let backoff =
            f64::from(base_delay_ms.saturating_mul(1 << link.failures.min(16)).min(max_delay_ms));
        let is_spent = error.kind == Quota && asked.is_none();
        link.failures += 1;
        link.is_out = is_spent
            || error.too_large_to_wait
            || asked.is_some_and(|asked| asked > max_delay_ms.into());
        link.rest.until = now + asked.unwrap_or(if is_spent { QUOTA_REST_MS } else { REST_MS });
        link.rest.ready_at = now + asked.unwrap_or(backoff * (1.0 + jitter) / 2.0);
        true
    }

    /// The model cannot serve this request at all.
    pub fn rule_out(&mut self, model: &Choice) {
        self.link(model).into_iter().for_each(|link| link.is_out = true);
    }

    pub fn succeeded(&mut self, model: &Choice) {
        self.link(model)
            .into_iter()
            .for_each(|link| (link.rest.ready_at, link.rest.until) = (0.0, 0.0));
    }

    pub fn rests(&self) -> Vec<Rest> {
        self.links.iter().map(|link| link.rest.clone()).collect()
    }

    fn link(&mut self, model: &Choice) -> Option<&mut Link> {
        self.links.iter_mut().find(|link| link.rest.model == *model)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn model(index: usize) -> Choice {
        Choice { index, id: "m".into() }
    }

    fn error(kind: ErrorKind, retry_after_ms: Option<u32>) -> Classification {
        Classification {
            kind,
            limit: None,
            requested: None,
            retry_after_ms,
            too_large_to_wait: false,
        }
    }

    #[test]
    fn a_lone_model_is_retried_with_growing_waits_and_then_given_up() {
        let (mut chain, mut now, mut waits) =
            (Chain::new(vec![model(0)], &[], Retry::default()), 0.0, Vec::new());
        while let Some((_, wait)) = chain.next(now) {
            now += wait;
            waits.push(wait);
            chain.failed(&model(0), &error(ErrorKind::Overloaded, None), now, 1.0);
        }
        assert_eq!(waits, [0.0, 500.0, 1000.0, 2000.0, 4000.0, 8000.0, 16_000.0]);
    }

    #[test]
    fn the_first_model_is_returned_to_once_it_has_rested() {
        let mut chain = Chain::new(vec![model(0), model(1)], &[], Retry::default());
        chain.failed(&model(0), &error(ErrorKind::RateLimit, Some(5000)), 0.0, 0.5);
        assert_eq!(chain.next(0.0), Some((model(1), 0.0)));
        let later =
            |now| Chain::new(vec![model(0), model(1)], &chain.rests(), Retry::default()).next(now);
        assert_eq!(later(4999.0), Some((model(1), 0.0)));
        assert_eq!(later(5000.0), Some((model(0), 0.0)));
    }

    #[test]
    fn no_one_waits_for_a_spent_quota_or_a_day_long_limit() {
        for error in [error(ErrorKind::Quota, None), error(ErrorKind::RateLimit, Some(86_400_000))]
        {
            let mut chain = Chain::new(vec![model(0)], &[], Retry::default());
            chain.failed(&model(0), &error, 0.0, 0.5);
            assert_eq!(chain.next(0.0), None);
        }
    }
}
