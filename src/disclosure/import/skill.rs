//! `SKILL.md`: YAML front matter, then the instructions.

use serde_json::Value;

use super::document::parse_yaml;
use crate::disclosure::text::line;
use crate::disclosure::value::{members, plain};
use crate::disclosure::{SkillSpec, checks};
use crate::{Code, Error, Result};

const MAX_BYTES: usize = 4 << 20;

/// Reads the skill that the caller knows as `field`.
pub fn import_skill(text: &str, field: &str) -> Result<SkillSpec> {
    if text.len() > MAX_BYTES {
        return Err(Error::at(Code::LimitExceeded, field, "a skill may have at most 4 MiB"));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> = text.split('\n').collect();
    read(&lines).map_err(|problem| {
        match lines.iter().take(50).find_map(|line| line.strip_prefix("name:")) {
            Some(name) => checks::fault(field, name.trim(), &problem),
            None => Error::at(Code::InvalidResource, field, problem),
        }
    })
}

fn read(lines: &[&str]) -> std::result::Result<SkillSpec, String> {
    let start = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
    if lines[start].trim() != "---" {
        return Err(format!("line {}: a skill must begin with `---` and front matter", start + 1));
    }
    let end = (start + 1..lines.len()).find(|&index| lines[index].trim_end() == "---");
    let end = end.ok_or(format!("line {}: the front matter has no closing `---`", start + 1))?;
    // Blank lines in place of the opening keep the parser's line numbers true to the file.
    let header = [&vec![""; start + 1], &lines[start + 1..end]].concat();
    let parsed = parse_yaml(&header.join("\n"));
    let required = |key: &str| {
        let text = parsed.as_ref().ok().and_then(|fields| text_of(fields, key));
        text.or_else(|| as_written(&header, key)).ok_or_else(|| match &parsed {
            Ok(_) => format!("the front matter has no `{key}`"),
            Err(problem) => problem.clone(),
        })
    };
    Ok(SkillSpec {
        name: required("name")?,
        description: required("description")?,
        content: lines[end + 1..].join("\n").trim().to_owned(),
        ..SkillSpec::default()
    })
}

fn text_of(fields: &Value, key: &str) -> Option<String> {
    match members(fields).find(|(name, _)| name.eq_ignore_ascii_case(key))?.1 {
        Value::Null | Value::Array(_) | Value::Object(_) => None,
        scalar => Some(plain(scalar).trim().to_owned()).filter(|text| !text.is_empty()),
    }
}

/// People write `description: Use when: …` and `argument-hint: [from] [to]`, which YAML forbids.
/// So this reads one entry without the others: as YAML if it is that, and otherwise as prose.
fn as_written(header: &[&str], key: &str) -> Option<String> {
    let has_key = |entry: &&[&str]| key_of(entry[0]).is_some_and(|k| k.eq_ignore_ascii_case(key));
    let entry = header.chunk_by(|_, next| key_of(next).is_none()).find(has_key)?.join("\n");
    let prose = entry.split_once(':')?.1.trim();
    let fields = parse_yaml(&entry).unwrap_or_default();
    if members(&fields).any(|(_, value)| !value.is_object() && !value.is_array()) {
        return text_of(&fields, key);
    }
    // Where an unclosed quote was meant to end is anyone's guess.
    if prose.starts_with(['"', '\'']) && !prose[1..].contains(&prose[..1]) {
        return None;
    }
    Some(line(prose, usize::MAX)).filter(|prose| !prose.is_empty())
}

/// The key of the entry that `line` begins.
fn key_of(line: &str) -> Option<&str> {
    let is_key = |key: &&str| key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    line.split_once(':').map(|(key, _)| key.trim_end()).filter(is_key)
}
