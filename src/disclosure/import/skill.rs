//! `SKILL.md`: YAML front matter, then the instructions.

use serde_json::Value;

use super::document::parse_yaml;
use crate::disclosure::SkillSpec;
use crate::disclosure::text::label;
use crate::disclosure::value::plain;
use crate::json::quote;
use crate::{Code, Error, Result};

const MAX_BYTES: usize = 4 << 20;

/// Reads the skill that the caller knows as `field`.
pub fn import_skill(text: &str, field: &str) -> Result<SkillSpec> {
    if text.len() > MAX_BYTES {
        return Err(Error::at(Code::LimitExceeded, field, "a skill may have at most 4 MiB"));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.split('\n').collect();
    let fault = |problem: &str| {
        let name = lines.iter().take(50).find_map(|line| line.strip_prefix("name:"));
        let owner = name.map(|name| format!(" (in {})", label(name.trim()))).unwrap_or_default();
        Error::at(Code::InvalidResource, field, format!("{problem}{owner}"))
    };
    let start = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
    if lines[start].trim() != "---" {
        return Err(fault(&format!(
            "line {}: a skill must begin with `---` and front matter",
            start + 1
        )));
    }
    let end = (start + 1..lines.len()).find(|&index| lines[index].trim_end() == "---");
    let end = end.ok_or_else(|| {
        fault(&format!("line {}: the front matter has no closing `---`", start + 1))
    })?;
    // Blank lines in place of the opening keep the parser's line numbers true to the file.
    let header = [&vec![""; start + 1], &lines[start + 1..end]].concat();
    let fields = parse_yaml(&header.join("\n"))
        .or_else(|problem| parse_yaml(&quote_prose(&header)).map_err(|_| fault(&problem)))?;
    let required = |key: &str| {
        let mut members = crate::disclosure::value::members(&fields);
        match members.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value) {
            Some(Value::Array(_) | Value::Object(_)) => {
                Err(fault(&format!("`{key}` in the front matter must be text")))
            }
            Some(value) if !value.is_null() && !plain(value).trim().is_empty() => {
                Ok(plain(value).trim().to_owned())
            }
            _ => Err(fault(&format!("the front matter has no `{key}`"))),
        }
    };
    let content = lines[end + 1..].join("\n").trim().to_owned();
    Ok(SkillSpec {
        name: required("name")?,
        description: required("description")?,
        content,
        ..SkillSpec::default()
    })
}

/// People write `description: Use when: …`, which YAML forbids. This quotes such values.
fn quote_prose(lines: &[&str]) -> String {
    let entries = lines.chunk_by(|_, next| next.starts_with([' ', '\t']));
    let repaired = entries.map(|entry| match entry[0].split_once(": ") {
        Some((key, value))
            if value.trim_start().starts_with(|c: char| !"\"'|>[{&*!#".contains(c)) =>
        {
            let words = [value].into_iter().chain(entry[1..].iter().copied()).map(str::trim);
            format!("{key}: {}", quote(&words.collect::<Vec<_>>().join(" ")))
        }
        _ => entry.join("\n"),
    });
    repaired.collect::<Vec<_>>().join("\n")
}
