//! Assertions that look at one value and no subschema.

use regex_lite::RegexBuilder;
use serde_json::Value;

use crate::disclosure::text::line;
use crate::disclosure::value::{elements, members, one_or_many, string};

/// Why `value` is of the wrong type for `schema`, if it is.
pub fn wrong_type(schema: &Value, value: &Value) -> Option<String> {
    let expected = one_or_many(schema.get("type")?);
    let actual = type_of(value);
    let accepts = |name: &Value| match string(name) {
        "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        name @ ("object" | "array" | "string" | "number" | "boolean" | "null") => name == actual,
        _ => true,
    };
    let names = || expected.iter().map(string).collect::<Vec<_>>().join(" or ");
    (!expected.iter().any(accepts)).then(|| format!("must be {}, not {actual}", names()))
}

/// How `value` breaks the assertion `keyword: rule`, if it does.
pub fn broken(keyword: &str, rule: &Value, schema: &Value, value: &Value) -> Option<String> {
    let compare =
        |measure: Option<f64>, holds: fn(f64, f64) -> bool| Some(holds(measure?, rule.as_f64()?));
    let length = || value.as_str().map(|text| text.chars().count() as f64);
    let items = || value.as_array().map(|items| items.len() as f64);
    let properties = || value.as_object().map(|members| members.len() as f64);
    let (at_least, at_most) = (|a, b| a >= b, |a, b| a <= b);
    let (above, below) = (|a, b| a > b, |a, b| a < b);
    let number = value.as_f64();
    let (holds, demand, unit) = match keyword {
        "const" => (same(rule, value), "be", ""),
        "enum" => (rule.as_array()?.iter().any(|choice| same(choice, value)), "be one of", ""),
        // Draft 4 spells an exclusive bound as a flag beside the inclusive keyword.
        "minimum" if schema["exclusiveMinimum"] == true => {
            (compare(number, above)?, "be above", "")
        }
        "maximum" if schema["exclusiveMaximum"] == true => {
            (compare(number, below)?, "be below", "")
        }
        "exclusiveMinimum" => (compare(number, above)?, "be above", ""),
        "exclusiveMaximum" => (compare(number, below)?, "be below", ""),
        "minimum" => (compare(number, at_least)?, "be at least", ""),
        "maximum" => (compare(number, at_most)?, "be at most", ""),
        "multipleOf" => (compare(number, is_multiple)?, "be a multiple of", ""),
        "minLength" => (compare(length(), at_least)?, "have at least", " characters"),
        "maxLength" => (compare(length(), at_most)?, "have at most", " characters"),
        "minItems" => (compare(items(), at_least)?, "have at least", " items"),
        "maxItems" => (compare(items(), at_most)?, "have at most", " items"),
        "minProperties" => (compare(properties(), at_least)?, "have at least", " properties"),
        "maxProperties" => (compare(properties(), at_most)?, "have at most", " properties"),
        "uniqueItems" if rule == true && repeats(elements(value)) => {
            return Some("must not repeat an item".to_owned());
        }
        _ => return None,
    };
    (!holds).then(|| format!("must {demand} {}{unit}", line(&rule.to_string(), 200)))
}

/// Whether `text` matches. The engine takes linear time, so a server's pattern cannot stall us;
/// the price is no answer for look-around, back-references and Unicode classes.
pub fn matches(pattern: &str, text: &str) -> Option<bool> {
    Some(RegexBuilder::new(pattern).size_limit(1 << 20).build().ok()?.is_match(text))
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Equality in which `1` and `1.0` are one number.
fn same(a: &Value, b: &Value) -> bool {
    a == b || (a.is_number() && a.as_f64() == b.as_f64())
}

fn is_multiple(number: f64, unit: f64) -> bool {
    let times = number / unit;
    !times.is_finite() || (times - times.round()).abs() <= 1e-9_f64.max(times.abs() * 1e-15)
}

fn repeats(items: &[Value]) -> bool {
    let mut seen = std::collections::HashMap::new();
    items.iter().enumerate().any(|(index, item)| {
        // Equal objects may list their members in another order, so the key leaves order out.
        let hash = |text: String| xxhash_rust::xxh3::xxh3_64(text.as_bytes());
        let key = match item {
            Value::Object(_) => members(item).fold(0, |k, (n, v)| k ^ hash(format!("{n}{v}"))),
            _ => hash(item.to_string()),
        };
        seen.insert(key.to_string(), index).is_some_and(|earlier| items[earlier] == *item)
    })
}
