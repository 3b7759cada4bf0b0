//! JSON or YAML text as a value.

use serde_json::Value;

pub const MAX_BYTES: usize = 64 << 20;
const MAX_DEPTH: usize = 100;
const MAX_NODES: usize = 5_000_000;
/// What aliases may expand to in all. The parser's own limit would fill a Worker's memory.
const MAX_ALIASED_EVENTS: usize = 200_000;

/// The error gives the line and column.
pub fn parse(text: &str) -> Result<Value, String> {
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return parse_yaml(text);
    }
    serde_json::from_str(text).map_err(|error| format!("invalid JSON: {error}"))
}

pub fn parse_yaml(text: &str) -> Result<Value, String> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_nodes: MAX_NODES,
            max_events: 2 * MAX_NODES,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_ALIASED_EVENTS },
        // `NO` is a country and `on` a word, as in YAML 1.2.
        strict_booleans: true,
        // `01` among the choices of a string is not `1`.
        leading_zero_numbers_as_strings: true,
        non_finite_float_policy: serde_saphyr::options::NonFiniteFloatPolicy::AsString,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(text, options)
        .map_err(|error| format!("invalid YAML: {error}"))
}
