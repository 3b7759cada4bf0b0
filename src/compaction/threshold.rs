//! The size at which a request is compacted.

use super::Settings;

/// Reserved for the reply when the output limit is unknown.
const DEFAULT_RESERVE: f64 = 8192.0;
const MIN_THRESHOLD: f64 = 2000.0;

/// The threshold under default settings.
///
/// ```
/// use contextfold::compaction::threshold;
///
/// assert_eq!(threshold(200_000, None), 100_000);
/// assert_eq!(threshold(272_000, Some(256_000)), 128_000);
/// ```
pub fn threshold(window: u32, max_output: Option<u32>) -> u32 {
    Settings::default().threshold(window, max_output)
}

impl Settings {
    pub(crate) fn threshold(&self, window: u32, max_output: Option<u32>) -> u32 {
        let window = f64::from(window);
        let reserved = match max_output {
            Some(output @ 1..) => f64::from(output).min(window / 2.0),
            _ => DEFAULT_RESERVE,
        };
        let share = window.min(self.cap.into()) * self.fraction;
        share.min(window - reserved).max(MIN_THRESHOLD) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_half_the_window_between_a_floor_and_a_cap() {
        for (window, output, expected) in [
            (4096, None, 2000),
            (12_000, None, 3808),
            (12_000, Some(0), 3808),
            (12_001, Some(1000), 6000),
            (32_000, None, 16_000),
            (1_000_000, Some(500_000), 128_000),
            (2_000_000, None, 128_000),
        ] {
            assert_eq!(threshold(window, output), expected, "{window} {output:?}");
        }
    }
}
