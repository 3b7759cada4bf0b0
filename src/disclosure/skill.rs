//! `read_skill`.

use serde_json::Value;

use super::effect::{Effect, Event, Host, emit};
use super::names;
use super::outcome::{Answer, Outcome};
use super::resource::{Backend, Resource};
use super::text::{label, labels};
use super::value::string;

const MAX_LISTED_FILES: usize = 100;

/// A skill's instructions, its script, and the names of its further files.
pub fn full_text(resource: &Resource) -> Option<String> {
    let Backend::Skill(skill) = &resource.backend else { return None };
    let mut text = format!("Skill {}:\n\n{}", label(&skill.name), skill.content.trim());
    if let Some(script) = &skill.script {
        // A fence longer than any run of backticks inside cannot be closed early.
        let longest = script.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        text += &format!("\n\nIts script:\n{fence}\n{}\n{fence}", script.trim_end());
    }
    if !skill.files.is_empty() {
        let files = labels(skill.files.iter().take(MAX_LISTED_FILES).map(String::as_str));
        let more = if skill.files.len() > MAX_LISTED_FILES { ", …" } else { "" };
        text += &format!("\n\nIts files, for read_skill with `file`: {files}{more}");
    }
    Some(text)
}

pub async fn read(host: &Host, resource: &Resource, input: &Value) -> Answer {
    let (skill, file) = (resource.name.clone(), string(&input["file"]).trim_start_matches("./"));
    if matches!(file, "" | "SKILL.md") {
        let title = format!("skill {}", label(&skill));
        emit(host, Event::SkillLoaded { skill }).await;
        return Ok(Outcome::text(full_text(resource).unwrap_or_default()).retained(title));
    }
    let files = match &resource.backend {
        Backend::Skill(skill) => skill.files.as_slice(),
        _ => &[],
    };
    // Only listed paths reach the host, so a model cannot wander the file system.
    let Some(path) = files.iter().find(|path| path.trim_start_matches("./") == file) else {
        return Err(names::unknown("file", file, &mut files.iter().map(String::as_str)));
    };
    let text = host.ask(Effect::ReadSkillFile { skill, path: path.clone() }).await;
    let text =
        text.map_err(|failure| format!("Cannot read {}: {}", label(file), String::from(failure)))?;
    Ok(Outcome::of_value(&text))
}
