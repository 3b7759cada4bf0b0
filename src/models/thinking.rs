//! Keeping a thinking budget valid when a request's output limit is lowered.

/// The least that Anthropic's API accepts.
const MIN_BUDGET: u32 = 1024;

/// The budget to send with `output_limit`, which it must stay below. `None` turns thinking off.
pub fn thinking_budget(requested: u32, output_limit: u32) -> Option<u32> {
    if requested < output_limit {
        return Some(requested);
    }
    // A power of two stays the same for many turns, and each change costs the cache.
    (output_limit > MIN_BUDGET).then(|| MIN_BUDGET.max(1 << (output_limit / 4 * 3).ilog2()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_stays_below_the_output_limit() {
        assert_eq!(thinking_budget(3000, 4000), Some(3000));
        assert_eq!(thinking_budget(10_000, 4000), Some(2048));
        assert_eq!(thinking_budget(10_000, 1025), Some(1024));
        assert_eq!(thinking_budget(10_000, 1024), None);
    }
}
