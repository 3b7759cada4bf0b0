//! Validates a call's arguments.

use serde_json::Value;

use super::{Schema, scalars};
use crate::disclosure::text::{label, line};
use crate::disclosure::value::{elements, members, string};

const MAX_PROBLEMS: usize = 5;
/// Alternatives inside recursive schemas can take exponential time.
const MAX_STEPS: u32 = 1_000_000;
const MAX_DEPTH: usize = 400;

impl Schema {
    /// The first few things that are wrong with `input`, each naming its argument.
    pub fn problems(&self, input: &Value) -> Vec<String> {
        if !input.is_object() {
            return vec!["the arguments must be a JSON object".to_owned()];
        }
        let (active, found) = (Vec::new(), Vec::new());
        let mut run = Run { schema: self, steps: 0, unchecked: 0, active, found };
        run.visit(self.root(), input, "");
        if run.steps > MAX_STEPS {
            return vec!["the arguments are too large or too deeply nested to check".to_owned()];
        }
        let describe = |Problem { path, text }| match path.strip_prefix('.') {
            Some(path) => format!("{} {text}", line(path, 200)),
            None => format!("the arguments {text}"),
        };
        run.found.into_iter().take(MAX_PROBLEMS).map(describe).collect()
    }
}

struct Problem {
    path: String,
    text: String,
}

/// How a value stands to a schema that it need not match.
enum Fit {
    Yes,
    /// It passed, but perhaps only for what was not checked. That must not turn into a refusal.
    Maybe,
    No(Vec<Problem>),
}

struct Run<'s> {
    schema: &'s Schema,
    steps: u32,
    /// How many assertions were let pass without being understood.
    unchecked: u32,
    /// The pairs of schema and value being visited, by which a cycle of references is noticed.
    active: Vec<(*const Value, *const Value)>,
    found: Vec<Problem>,
}

impl Run<'_> {
    fn visit(&mut self, schema: &Value, value: &Value, path: &str) {
        let pair = (std::ptr::from_ref(schema), std::ptr::from_ref(value));
        let too_deep = self.active.len() > MAX_DEPTH;
        self.steps = self.steps.saturating_add(if too_deep { MAX_STEPS } else { 1 });
        if self.steps > MAX_STEPS || self.active.contains(&pair) {
            return;
        }
        if schema == false {
            return self.report(path, "is not allowed");
        }
        // Schemas that were made from OpenAPI 3.0 still say it this way.
        if value.is_null() && schema["nullable"] == true {
            return;
        }
        if let Some(problem) = scalars::wrong_type(schema, value) {
            return self.report(path, problem);
        }
        self.active.push(pair);
        for (keyword, rule) in members(schema) {
            self.apply(keyword, rule, schema, value, path);
        }
        self.visit_items(schema, value, path);
        self.visit_members(schema, value, path);
        self.active.pop();
    }

    fn apply(&mut self, keyword: &str, rule: &Value, schema: &Value, value: &Value, path: &str) {
        match keyword {
            "$ref" => match self.schema.resolve(string(rule)) {
                Some(target) => self.visit(target, value, path),
                None => self.unchecked += 1,
            },
            "format" | "unevaluatedProperties" | "unevaluatedItems" | "$dynamicRef" => {
                self.unchecked += 1;
            }
            "pattern" if value.is_string() => match scalars::matches(string(rule), string(value)) {
                Some(true) => {}
                Some(false) => {
                    self.report(path, format!("must match {}", line(&rule.to_string(), 200)))
                }
                None => self.unchecked += 1,
            },
            "allOf" => elements(rule).iter().for_each(|part| self.visit(part, value, path)),
            "anyOf" | "oneOf" => self.choose(elements(rule), keyword == "oneOf", value, path),
            "not" => {
                if let Fit::Yes = self.trial(rule, value, path) {
                    self.report(path, "must not match the schema under \"not\"");
                }
            }
            "if" => match self.trial(rule, value, path) {
                Fit::Yes => self.visit(&schema["then"], value, path),
                Fit::Maybe => {}
                Fit::No(_) => self.visit(&schema["else"], value, path),
            },
            "required" if value.is_object() => self.require(rule, value, path),
            "dependencies" | "dependentRequired" | "dependentSchemas" => {
                for (_, demand) in members(rule).filter(|(name, _)| value.get(name).is_some()) {
                    self.require(demand, value, path);
                    self.visit(demand, value, path);
                }
            }
            "contains" if value.is_array() => {
                let fits = elements(value).iter().map(|item| self.trial(rule, item, path));
                let count = fits.filter(|fit| !matches!(fit, Fit::No(_))).count();
                let least = schema["minContains"].as_u64().unwrap_or(1);
                let most = schema["maxContains"].as_u64().unwrap_or(u64::MAX);
                if !(least..=most).contains(&(count as u64)) {
                    self.report(path, "has the wrong number of items that match \"contains\"");
                }
            }
            _ => {
                if let Some(problem) = scalars::broken(keyword, rule, schema, value) {
                    self.report(path, problem);
                }
            }
        }
    }

    fn visit_items(&mut self, schema: &Value, value: &Value, path: &str) {
        let (leading, rest) = match &schema["items"] {
            Value::Array(tuple) => (tuple.as_slice(), &schema["additionalItems"]),
            items => (elements(&schema["prefixItems"]), items),
        };
        for (index, item) in elements(value).iter().enumerate() {
            self.visit(leading.get(index).unwrap_or(rest), item, &format!("{path}[{index}]"));
        }
    }

    fn visit_members(&mut self, schema: &Value, value: &Value, path: &str) {
        for (name, member) in members(value) {
            let path = format!("{path}.{}", label(name));
            if let Some(names) = schema.get("propertyNames") {
                self.visit(names, &Value::from(name.as_str()), &path);
            }
            let mut rules = Vec::from_iter(schema["properties"].get(name));
            let mut is_known = !rules.is_empty();
            for (pattern, rule) in members(&schema["patternProperties"]) {
                let matches = scalars::matches(pattern, name);
                is_known |= matches != Some(false);
                rules.extend((matches == Some(true)).then_some(rule));
            }
            rules.extend(schema.get("additionalProperties").filter(|_| !is_known));
            rules.into_iter().for_each(|rule| self.visit(rule, member, &path));
        }
    }

    fn require(&mut self, names: &Value, value: &Value, path: &str) {
        for name in elements(names).iter().map(string).filter(|name| value.get(name).is_none()) {
            self.report(&format!("{path}.{}", label(name)), "is required");
        }
    }

    /// When no alternative fits, reports on the one that came closest, which the model likely meant.
    fn choose(&mut self, alternatives: &[Value], only_one: bool, value: &Value, path: &str) {
        let (mut fitting, mut misses) = (0, Vec::new());
        for alternative in alternatives {
            match self.trial(alternative, value, path) {
                Fit::No(problems) => misses.push(problems),
                Fit::Yes if only_one => fitting += 1,
                Fit::Yes | Fit::Maybe => return,
            }
        }
        let is_shallow = |problems: &[Problem]| problems.iter().all(|p| p.path == path);
        if fitting > 1 {
            self.report(path, "must match only one alternative under \"oneOf\"");
        } else if fitting == 0 && misses.len() > 1 && misses.iter().all(|m| is_shallow(m)) {
            let demands: Vec<_> = misses.iter().map(|miss| miss[0].text.as_str()).collect();
            self.report(path, line(&demands.join("; or "), 300));
        } else if fitting == 0 {
            let closest = misses.into_iter().min_by_key(|miss| (is_shallow(miss), miss.len()));
            self.found.extend(closest.unwrap_or_default());
        }
    }

    /// Validates without reporting.
    fn trial(&mut self, schema: &Value, value: &Value, path: &str) -> Fit {
        let (found, unchecked) = (self.found.len(), self.unchecked);
        self.visit(schema, value, path);
        match self.found.split_off(found) {
            problems if !problems.is_empty() => Fit::No(problems),
            _ if self.unchecked > unchecked => Fit::Maybe,
            _ => Fit::Yes,
        }
    }

    fn report(&mut self, path: &str, text: impl Into<String>) {
        self.found.push(Problem { path: path.to_owned(), text: text.into() });
    }
}
