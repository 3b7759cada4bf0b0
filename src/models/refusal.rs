//! What a request that was too long teaches about a model.

use super::{Classification, ErrorKind};

/// No server worth talking to has less.
const MIN_WINDOW: u32 = 512;

/// The request that was refused, as we understood it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub tokens: u32,
    pub output: Option<u32>,
    pub window: u32,
}

/// Each lesson makes the next request smaller, so retrying ends.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Lesson {
    pub window: Option<u32>,
    pub output: Option<u32>,
    /// The provider's own count of the input.
    pub input: Option<u32>,
}

impl Attempt {
    pub fn lesson(self, error: &Classification) -> Option<Lesson> {
        match error.kind {
            ErrorKind::ContextOverflow => Some(self.overflow(error)),
            ErrorKind::MaxTokens => {
                let asked = self.output.or(error.requested).unwrap_or(self.window / 4);
                let cap = error
                    .limit
                    .filter(|&limit| limit > 0 && (self.output.is_none() || limit < asked));
                Some(Lesson { output: Some(cap.unwrap_or(asked / 2).max(1)), ..Lesson::default() })
            }
            _ => None,
        }
    }

    fn overflow(self, error: &Classification) -> Lesson {
        let limit =
            error.limit.filter(|&limit| limit >= MIN_WINDOW).map(|limit| limit.min(self.window));
        let output = self.output.unwrap_or(0);
        // Providers differ on whether the figure they quote includes the output.
        let readings = error
            .requested
            .into_iter()
            .flat_map(|total| [Some(total), total.checked_sub(output)])
            .flatten();
        let input = readings.min_by_key(|input| input.abs_diff(self.tokens));
        match (limit, input) {
            // The server reserves an output of its own when the request states none.
            (Some(limit), Some(input))
                if self.output.is_none() && input / 2 > self.tokens && self.tokens < limit / 2 =>
            {
                Lesson { window: Some(limit), output: Some(limit / 4), input: None }
            }
            (Some(limit), _) if input.unwrap_or(self.tokens).saturating_add(output) > limit => {
                // Some servers stop counting at the limit, so only a count above ours is news.
                Lesson {
                    window: Some(limit),
                    output: None,
                    input: input.filter(|&input| input > self.tokens),
                }
            }
            // Nothing in the error explains it. Whichever is larger, input or output, has to give.
            _ => {
                let total = self.tokens.saturating_add(output).min(limit.unwrap_or(self.window));
                let guess = if output > self.tokens { total / 2 } else { total / 4 * 3 };
                Lesson { window: Some(guess.max(MIN_WINDOW)), ..Lesson::default() }
            }
        }
    }
}

/// The window of a server that has read `read` tokens at once, and silently cut a prompt of `sent`.
/// It drops whole messages, so its counts fall short of the window, which is usually a power of two.
pub(crate) fn window_after_truncation(read: u32, sent: u32) -> u32 {
    // A guess that is too large is put right by the next cut, but one too small would stay.
    let largest = 1 << sent.saturating_sub(1).max(1).ilog2();
    round_window_near(read).unwrap_or(read.max(largest)).max(MIN_WINDOW)
}

/// The power of two that `tokens` all but fills.
pub(crate) fn round_window_near(tokens: u32) -> Option<u32> {
    tokens.checked_next_power_of_two().filter(|round| round - tokens <= round / 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lesson(
        tokens: u32,
        output: Option<u32>,
        limit: Option<u32>,
        requested: Option<u32>,
    ) -> Lesson {
        let error = Classification {
            kind: ErrorKind::ContextOverflow,
            limit,
            requested,
            retry_after_ms: None,
            too_large_to_wait: false,
        };
        Attempt { tokens, output, window: 128_000 }.lesson(&error).unwrap()
    }

    #[test]
    fn a_stated_limit_and_a_higher_count_are_learned() {
        let expected = Lesson { window: Some(32_000), output: None, input: Some(31_000) };
        assert_eq!(lesson(25_000, Some(4000), Some(32_000), Some(35_000)), expected);
    }

    #[test]
    fn a_servers_own_output_reservation_is_not_taken_for_input() {
        let expected = Lesson { window: Some(128_000), output: Some(32_000), input: None };
        assert_eq!(lesson(10_000, None, Some(128_000), Some(138_000)), expected);
    }

    #[test]
    fn an_error_without_figures_still_shrinks_the_window() {
        assert_eq!(lesson(39_000, Some(1000), None, None).window, Some(30_000));
        assert_eq!(lesson(1000, Some(63_000), None, None).window, Some(32_000));
    }
}
