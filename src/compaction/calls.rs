//! What a tool call's name and arguments reveal, across the conventions of common agents.

use serde_json::Value;

use super::standing::Item;

const EDIT_VERBS: [&str; 9] =
    ["write", "edit", "create", "replace", "patch", "insert", "append", "save", "update"];
const READ_VERBS: [&str; 3] = ["view", "read", "open"];
const PATCH_HEADINGS: [&str; 3] = ["*** Add File: ", "*** Update File: ", "+++ b/"];
const MAX_VALUE_LENGTH: usize = 240;
const MAX_PLAN_STEPS: usize = 100;

/// Every scalar in the arguments, with the name of the field that holds it in lower case.
pub(super) struct Arguments<'a> {
    whole: &'a Value,
    fields: Vec<(String, &'a Value)>,
}

impl<'a> Arguments<'a> {
    pub fn new(whole: &'a Value) -> Self {
        let (mut fields, mut pending) = (Vec::new(), vec![("", whole)]);
        while let Some((name, value)) = pending.pop() {
            match value {
                Value::Object(map) => {
                    pending.extend(map.iter().rev().map(|(name, value)| (name.as_str(), value)))
                }
                Value::Array(items) => {
                    pending.extend(items.iter().rev().map(|value| (name, value)))
                }
                scalar => fields.push((name.to_ascii_lowercase(), scalar)),
            }
        }
        Self { whole, fields }
    }

    pub fn texts(&self) -> impl Iterator<Item = (&str, &'a str)> {
        self.fields.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
    }

    /// The values of fields that are named like a path.
    pub fn paths(&self) -> Vec<&'a str> {
        let is_path = |name: &str| {
            ["path", "paths", "file", "filename", "file_name"].iter().any(|end| name.ends_with(end))
        };
        self.texts()
            .filter(|(name, text)| is_path(name) && is_short_line(text))
            .map(|(_, text)| text)
            .collect()
    }

    /// Fields that name something, as `field=value`.
    pub fn identifiers(&self) -> impl Iterator<Item = String> {
        let names_something = |name: &str| {
            ["id", "ids", "number", "branch", "repo", "table"].iter().any(|end| name.ends_with(end))
        };
        let fields = self.fields.iter().filter(move |(name, value)| {
            names_something(name) && (value.is_string() || value.is_number())
        });
        fields
            .map(|(name, value)| format!("{name}={}", value.to_string().trim_matches('"')))
            .filter(|pair| is_short_line(pair))
    }

    /// The files that a call to `tool` would change.
    pub fn edited_files(&self, tool: &str) -> Vec<String> {
        let patched = self.texts().flat_map(|(_, text)| text.lines()).filter_map(|line| {
            PATCH_HEADINGS
                .iter()
                .find_map(|heading| line.strip_prefix(heading))
                .filter(|path| is_short_line(path))
        });
        // Editors and meta-tools name the real operation in an argument.
        let operation =
            ["command", "tool", "action"].iter().find_map(|field| self.whole[field].as_str());
        let verb =
            operation.filter(|name| !name.contains(' ')).unwrap_or(tool).to_ascii_lowercase();
        let mentions = |verbs: &[&str]| verbs.iter().any(|known| verb.contains(known));
        let files = match self.paths() {
            // Codex patches through its shell tool.
            _ if self.texts().any(|(_, text)| text.starts_with("apply_patch")) => patched.collect(),
            _ if !mentions(&EDIT_VERBS) || mentions(&READ_VERBS) || verb.contains("dir") => {
                Vec::new()
            }
            paths if paths.is_empty() => patched.collect(),
            paths => paths,
        };
        files.into_iter().map(Into::into).collect()
    }

    /// The to-do list that this call makes of `earlier`, if it writes one.
    pub fn plan(&self, earlier: &[Item]) -> Option<Vec<Item>> {
        let steps = ["todos", "plan"].iter().find_map(|field| self.whole[field].as_array())?;
        let read = |step: &Value| {
            let text = ["content", "step", "description", "title"]
                .iter()
                .find_map(|field| step[field].as_str())?;
            Some(Item {
                text: text.into(),
                done: matches!(step["status"].as_str()?, "completed" | "done" | "cancelled"),
            })
        };
        let steps: Vec<Item> =
            steps.iter().take(MAX_PLAN_STEPS).map(read).collect::<Option<_>>()?;
        if self.whole["merge"] != true {
            return Some(steps);
        }
        let mut plan = earlier.to_vec();
        for step in steps {
            match plan.iter().position(|other| other.text == step.text) {
                Some(index) => plan[index] = step,
                None => plan.extend((plan.len() < MAX_PLAN_STEPS).then_some(step)),
            }
        }
        Some(plan)
    }
}

fn is_short_line(text: &str) -> bool {
    (1..=MAX_VALUE_LENGTH).contains(&text.len()) && !text.contains(char::is_control)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_merging_call_keeps_the_steps_that_it_leaves_out() {
        let step = |text: &str, done| Item { text: text.into(), done };
        let earlier = [step("a", false), step("b", false)];
        let mut input = json!({ "todos": [{ "content": "a", "status": "completed" }] });
        assert_eq!(Arguments::new(&input).plan(&earlier).unwrap(), [step("a", true)]);
        input["merge"] = true.into();
        assert_eq!(
            Arguments::new(&input).plan(&earlier).unwrap(),
            [step("a", true), step("b", false)]
        );
    }

    #[test]
    fn tells_edits_from_reads() {
        for (tool, input, expected) in [
            ("Edit", json!({ "file_path": "a b.ts", "old_string": "x" }), vec!["a b.ts"]),
            ("read_file", json!({ "path": "a.ts" }), vec![]),
            ("str_replace_editor", json!({ "command": "view", "path": "a.py" }), vec![]),
            ("str_replace_editor", json!({ "command": "create", "path": "a.py" }), vec!["a.py"]),
            (
                "mcp",
                json!({ "tool": "write_file", "parameters": { "path": "a.md" } }),
                vec!["a.md"],
            ),
            (
                "apply_patch",
                json!({ "input": "*** Begin Patch\n*** Update File: a.go\n" }),
                vec!["a.go"],
            ),
            ("shell", json!({ "command": ["apply_patch", "*** Add File: a.go\n"] }), vec!["a.go"]),
            ("create_directory", json!({ "path": "src" }), vec![]),
        ] {
            assert_eq!(Arguments::new(&input).edited_files(tool), expected, "{tool} {input}");
        }
    }
}
