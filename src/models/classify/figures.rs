//! Which number in an error is the limit, and which passed it. See `phrases` for the notation.

use super::words::Words;

/// Smaller numbers are indexes, versions and the lower ends of ranges.
const LEAST_WINDOW: u32 = 256;
const LEAST_OUTPUT: u32 = 16;

/// From the surest wording to the loosest.
const WINDOW: &str = "n ctx #, N + N > #, N tokens > #, with|to # maximum|max, \
    maximum|max context|model|sequence|seq .. #, maximum|max prompt|input length|tokens .. #, \
    limit is|of #, exceed* .. context length|window|size|limit .. #, \
    exceed* .. limit|maximum|max|allowed .. #, # token|tokens limit|context|maximum|window, \
    # context, context length|window|size|limit .. #, limit|allowed .. #, < #, \
    less|more|longer|greater than .. #, at most #, up to #, 1 #, N > #, \
    maximum|max size|length|total|number .. #, exceed* .. #, maximum .. #, max #, # exceeded, \
    最 大 .. #, 上 限 .. #";
const NEVER_A_LIMIT: &str = "requested|received|got|given|contains|by #";

const RESERVED_OUTPUT: &str = "N + # >, # in|for the completion|output, \
    # tokens in|for the completion|output, # output|completion tokens, and # max .. tokens, \
    max .. tokens is too large #, max tokens #, max tokens of|is #, \
    max new|output|completion tokens #";

const OUTPUT_CAP: &str = "> #, at most #, equal to #, < #, 1 .. #, 0 .. #, up to #, \
    limit|limited|cap .. #, maximum value|allowed|is|of .. #, less|greater|more|larger than .. #, \
    exceed* .. #, maximum .. #, 上 限 .. #";

/// The window, and the input plus any reserved output.
pub(super) fn of_overflow(words: &Words) -> (Option<u32>, Option<u32>) {
    let limit = stated_limit(words, WINDOW, LEAST_WINDOW);
    if let Some(excess) = words.figures("by #").next() {
        return (limit, limit.map(|limit| limit.saturating_add(excess)));
    }
    let output = words.figures(RESERVED_OUTPUT).next();
    match (limit, total(words, limit, output)) {
        (Some(limit), Some(total)) if total >= limit => (Some(limit), Some(total)),
        // What was refused cannot be below the limit, so the wording was read backwards.
        (Some(limit), Some(total)) if total > limit / 2 => (Some(total), Some(limit)),
        (Some(limit), _) => (Some(limit), output.filter(|&output| output > limit)),
        (None, total) => (None, total.filter(|_| words.has("N .. tokens"))),
    }
}

/// The largest figure is either the total, with its parts beside it, or the input alone.
fn total(words: &Words, limit: Option<u32>, output: Option<u32>) -> Option<u32> {
    let others = || words.figures("#").filter(|&n| n > 2 && ![limit, output].contains(&Some(n)));
    let (largest, output) = (others().max()?, output.unwrap_or(0));
    let input = largest.saturating_sub(output);
    let is_total = [Some(output), limit].contains(&Some(input))
        || others().any(|part| part <= input && part > input / 4);
    Some(if is_total { largest } else { largest.saturating_add(output) })
}

/// The most that the model writes, and what it was asked for.
pub(super) fn of_output_cap(words: &Words) -> (Option<u32>, Option<u32>) {
    let below = stated_limit(words, "# exclusive", LEAST_OUTPUT);
    let stated = below.or_else(|| stated_limit(words, OUTPUT_CAP, LEAST_OUTPUT));
    let requested = words.figures("#").find(|&n| n > stated.unwrap_or(LEAST_OUTPUT));
    (below.map(|n| n - 1).or(stated), requested)
}

fn stated_limit(words: &Words, phrases: &str, least: u32) -> Option<u32> {
    // A figure is ruled out only if it stands nowhere else.
    let count = |phrases, figure| words.figures(phrases).filter(|&n| n == figure).count();
    words.figures(phrases).find(|&n| n >= least && count("#", n) > count(NEVER_A_LIMIT, n))
}

/// Whether the request would be refused even after a quiet minute.
pub(super) fn passes_rate_limit_alone(words: &Words) -> bool {
    match (words.figures("limit #").next(), words.figures("requested #").next()) {
        (Some(limit), Some(requested)) => requested > limit,
        _ => words.has("request too large"),
    }
}
