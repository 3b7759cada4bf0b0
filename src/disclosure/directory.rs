//! Every tool of a catalog in one list: by the name that providers see, and by search.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::names;
use super::resource::{Kind, Resource, Tool};
use crate::search::{Field, Index};

const NAME_WEIGHT: f32 = 2.0;
const DESCRIPTION_WEIGHT: f32 = 1.0;
const PARAMETER_WEIGHT: f32 = 0.5;
/// A request can hold a whole pasted file. What it asks for is near one of its ends.
const QUERY_END_BYTES: usize = 2000;

pub struct Directory {
    pub entries: Vec<Entry>,
    by_alias: HashMap<String, usize>,
    finder: OnceCell<Finder>,
}

pub struct Entry {
    pub resource: Rc<Resource>,
    pub tool: Rc<Tool>,
    /// The name under which it is sent as a tool of its own: portable and unique.
    pub alias: String,
}

struct Finder {
    index: Index,
    /// The entries with each lower-cased name or alias.
    by_name: HashMap<String, Vec<usize>>,
}

impl Entry {
    pub fn resource_name(&self) -> &str {
        if self.resource.kind() == Kind::Tool { &self.tool.name } else { &self.resource.name }
    }

    pub fn category(&self) -> &str {
        self.tool.category.as_deref().unwrap_or(self.resource.kind().words().category)
    }
}

impl Directory {
    pub fn new(resources: &[Rc<Resource>]) -> Self {
        let mut entries = Vec::new();
        for resource in resources {
            entries.extend(resource.contents().tools.iter().map(|tool| {
                let alias = match resource.kind() {
                    Kind::Tool => tool.name.clone(),
                    _ => format!("{}__{}", resource.name, tool.name),
                };
                Entry { resource: resource.clone(), tool: tool.clone(), alias }
            }));
        }
        let mut reserved = vec!["restore_tool_result"];
        reserved.extend(resources.iter().map(|resource| resource.kind().words().meta_tool));
        reserved.dedup();
        let by_alias = assign_aliases(&mut entries, &reserved);
        Self { entries, by_alias, finder: OnceCell::new() }
    }

    pub fn get(&self, alias: &str) -> Option<&Entry> {
        self.by_alias.get(alias).map(|&index| &self.entries[index])
    }

    /// The entry that a model or callback means by `name`: its alias, or failing that its own name.
    pub fn resolve(&self, name: &str, allowed: &dyn Fn(&Entry) -> bool) -> Option<&Entry> {
        let by_alias = self.get(name).filter(|entry| allowed(entry));
        by_alias.or_else(|| self.named(name, allowed).first().copied())
    }

    /// The entries that `query` names exactly, the same letter case first.
    pub fn named(&self, query: &str, allowed: &dyn Fn(&Entry) -> bool) -> Vec<&Entry> {
        let query = query.trim();
        let indices = self.finder().by_name.get(&query.to_lowercase()).into_iter().flatten();
        let entries = indices.map(|&index| &self.entries[index]).filter(|entry| allowed(entry));
        let (mut exact, folded): (Vec<_>, Vec<_>) = entries.partition(|e| e.tool.name == query);
        exact.extend(folded);
        exact
    }

    /// The best `limit` entries: the one named, then identifiers in the query, then by relevance.
    pub fn search(
        &self,
        query: &str,
        limit: usize,
        allowed: &dyn Fn(&Entry) -> bool,
    ) -> Vec<&Entry> {
        let query = ends(query);
        let mut hits = self.named(&query, allowed);
        for identifier in identifiers(&query) {
            hits.extend(self.named(identifier, allowed));
        }
        let ranked = self.finder().index.search(&query, limit, &|at| allowed(&self.entries[at]));
        hits.extend(ranked.into_iter().map(|(index, _)| &self.entries[index]));
        first_distinct(hits, limit)
    }

    fn finder(&self) -> &Finder {
        self.finder.get_or_init(|| {
            let mut by_name: HashMap<_, Vec<_>> = HashMap::with_capacity(self.entries.len());
            let mut texts = Vec::new();
            for (index, Entry { resource, tool, alias }) in self.entries.iter().enumerate() {
                by_name.entry(tool.name.trim().to_lowercase()).or_default().push(index);
                if *alias != tool.name {
                    by_name.entry(alias.to_lowercase()).or_default().push(index);
                }
                let mut parameters = Cow::from(tool.schema.searchable_text());
                if let Some(route) = &tool.route {
                    parameters.to_mut().push_str(&route.path);
                }
                texts.push(([&resource.name, " ", &tool.name].concat(), parameters));
            }
            let documents = self.entries.iter().zip(&texts).map(|(entry, (name, parameters))| {
                fields(name, &entry.tool.description, parameters)
            });
            Finder { index: Index::new(&documents.collect::<Vec<_>>()), by_name }
        })
    }
}

/// What search knows of a tool or resource.
pub fn fields<'t>(name: &'t str, description: &'t str, parameters: &'t str) -> [Field<'t>; 3] {
    [
        Field { text: name, weight: NAME_WEIGHT },
        Field { text: description, weight: DESCRIPTION_WEIGHT },
        Field { text: parameters, weight: PARAMETER_WEIGHT },
    ]
}

/// The first `limit` different entries.
pub fn first_distinct(mut entries: Vec<&Entry>, limit: usize) -> Vec<&Entry> {
    let mut seen = std::collections::HashSet::new();
    entries.retain(|entry| seen.len() < limit && seen.insert(entry.alias.as_str()));
    entries
}

/// `text`, without its middle if it is long.
pub fn ends(text: &str) -> String {
    if text.len() <= 2 * QUERY_END_BYTES {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(QUERY_END_BYTES)];
    format!("{head} … {}", &text[text.floor_char_boundary(text.len() - QUERY_END_BYTES)..])
}

/// The words of `query` that look like code, such as `get_user` or `getUser`, and not like prose.
fn identifiers(query: &str) -> impl Iterator<Item = &str> {
    let words = query.split(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c));
    words.map(|word| word.trim_matches(['.', '-'])).filter(|word| {
        let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        word.contains(['_', '.', '-']) || word.as_bytes().windows(2).any(is_hump)
    })
}

/// Names that are already portable are served first, so that they never yield to adapted ones.
fn assign_aliases(entries: &mut [Entry], reserved: &[&str]) -> HashMap<String, usize> {
    let mut aliases: Vec<_> = entries.iter().map(|entry| names::portable(&entry.alias)).collect();
    let (clean, adapted): (Vec<_>, Vec<_>) =
        (0..entries.len()).partition(|&index| aliases[index] == entries[index].alias);
    let mut by_alias = HashMap::with_capacity(entries.len());
    for index in clean.into_iter().chain(adapted) {
        let (entry, mut alias) = (&mut entries[index], std::mem::take(&mut aliases[index]));
        let mut identity = String::new();
        while by_alias.contains_key(&alias) || reserved.contains(&alias.as_str()) {
            identity.extend([entry.category(), "\0", &entry.resource.name, "\0", &entry.tool.name]);
            alias = names::distinct(&entry.alias, &identity);
        }
        by_alias.insert(alias.clone(), index);
        entry.alias = alias;
    }
    by_alias
}
