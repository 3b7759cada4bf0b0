//! Stops paying for compactions that do not help.

use serde::{Deserialize, Serialize};

const MAX_FAILURES: u32 = 3;
pub(crate) const GROWTH_TO_RETRY: f64 = 1.25;

/// Counts compactions in a row that left the request above the threshold, or just under it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Breaker {
    failures: u32,
    /// The size of the request after the last of them.
    tokens: u32,
}

impl Breaker {
    /// The size at which to try again, while the breaker is open.
    pub fn resume_at(self) -> Option<u32> {
        (self.failures >= MAX_FAILURES)
            .then(|| (f64::from(self.tokens) * GROWTH_TO_RETRY).ceil() as u32)
    }

    pub fn allows(self, tokens: u32) -> bool {
        self.resume_at().is_none_or(|resume_at| tokens >= resume_at)
    }

    #[must_use]
    pub fn failed(self, tokens: u32) -> Self {
        Self { failures: self.failures.saturating_add(1), tokens }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opens_after_three_failures_until_the_request_has_grown_a_quarter() {
        let twice = Breaker::default().failed(900).failed(950);
        assert!(twice.allows(951));
        assert!(!twice.failed(1000).allows(1249));
        assert!(twice.failed(1000).allows(1250));
    }
}
