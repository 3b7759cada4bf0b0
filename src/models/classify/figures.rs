//! Which number in an error is the limit, and which passed it. See `words` for the notation.

use super::words::Words;

/// Smaller numbers are indexes, versions and the lower ends of ranges.
const LEAST_WINDOW: u32 = 256;
const LEAST_OUTPUT: u32 = 16;

/// From the surest wording to the loosest.
const WINDOW: &str = "n ctx #, N + N > #, N tokens > #, with|to # maximum|max, \
    maximum|max context|model|sequence|seq .. #, maximum|max prompt|input length|tokens .. #, \
    limit is|of #, exceed* .. context length|window|size|limit .. #, exceed* .. limit|maximum|max|allowed .. #, \
    # token|tokens limit|context|maximum|window, # context, context length|window|size|limit .. #, \
    limit|allowed .. #, < #, less|more|longer|greater than .. #, at most #, up to #, 1 #, N > #, \
    maximum|max size|length|total|number .. #, exceed* .. #, maximum .. #, 最 大 .. #";

const RESERVED_OUTPUT: &str = "N + # >, # in|for the completion|output, # tokens in|for the completion|output, \
    # output|completion tokens, and # max new tokens, # max tokens, max .. tokens is too large #, \
    max tokens #, max tokens of|is #, max new|output|completion tokens #";

const OUTPUT_CAP: &str = "N > #, at most #, equal to #, < #, 1 .. #, 0 .. #, up to #, limit|limited|cap .. #, \
    maximum value|allowed|is|of .. #, less|greater|more|larger than .. #, exceed* .. #, maximum .. #";

/// The window, and the input plus any reserved output.
pub(super) fn of_overflow(words: &Words) -> (Option<u32>, Option<u32>) {
    let limit = words.figure(WINDOW, LEAST_WINDOW);
    let output = words.figure(RESERVED_OUTPUT, 1);
    let others = || words.figures().filter(|&n| n > 0 && Some(n) != limit && Some(n) != output);
    let requested = others().max().map(|largest| {
        let output = output.unwrap_or(0);
        let input = largest.saturating_sub(output);
        let is_total = input == output || others().any(|part| part <= input && part > input / 4);
        if is_total { largest } else { largest.saturating_add(output) }
    });
    (limit, requested.filter(|&n| limit.map_or(words.has("N tokens"), |limit| n >= limit)))
}

/// The most that the model writes, and what it was asked for.
pub(super) fn of_output_cap(words: &Words) -> (Option<u32>, Option<u32>) {
    let below = words.figure("# exclusive", LEAST_OUTPUT);
    let stated = below.or_else(|| words.figure(OUTPUT_CAP, LEAST_OUTPUT));
    let requested = words.figures().find(|&n| n > stated.unwrap_or(LEAST_OUTPUT));
    (below.map(|n| n - 1).or(stated), requested)
}

/// Whether the request would be refused even after a quiet minute.
pub(super) fn passes_rate_limit_alone(words: &Words) -> bool {
    match (words.figure("limit #", 1), words.figure("requested #", 1)) {
        (Some(limit), Some(requested)) => requested > limit,
        _ => words.has("request too large"),
    }
}
