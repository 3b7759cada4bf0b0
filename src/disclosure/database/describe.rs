//! `list_tables`, and the columns of tables.

use serde_json::Value;

use super::Table;
use crate::disclosure::effect::Host;
use crate::disclosure::outcome::{Answer, Outcome};
use crate::disclosure::pages::Page;
use crate::disclosure::resource::Resource;
use crate::disclosure::text::{count, label, line};
use crate::disclosure::value::string;
use crate::disclosure::{View, names};

impl View {
    /// Answers `list_tables` or `describe_table`, from the database as it is now.
    pub(in crate::disclosure) async fn describe_database(
        &self,
        host: &Host,
        resource: &Resource,
        tool: &str,
        input: &Value,
    ) -> Answer {
        let page = Page::asked(input, self.reply_tokens.get());
        self.reach(host, resource, page.number() == 1).await?;
        let (contents, name) = (resource.contents(), label(&resource.name));
        let (tables, wanted) = (&contents.tables, string(&input["table"]));
        if tool == "list_tables" || tables.is_empty() {
            let mut lines = vec![format!("{name} has {}.", count(tables.len(), "table"))];
            lines.extend(tables.iter().map(|table| format!("- {}", heading(table, 120))));
            return page.of(&lines).map(Outcome::text);
        }
        let (shown, subject) = match wanted {
            "" => (tables.iter().map(definition).collect(), "tables"),
            wanted => find(tables, wanted).map(|t| (vec![definition(t)], t.title.as_str()))?,
        };
        let title = format!("database {name} {subject}{}", page.suffix());
        Ok(Outcome::text(page.of(&shown)?).retained(title))
    }
}

/// A table by its name, or failing that without regard to case, quotes or schema.
fn find<'t>(tables: &'t [Table], wanted: &str) -> Result<&'t Table, String> {
    let fold = |name: &str| name.replace(['"', '`'], "").to_lowercase();
    let bare = |name: &str| fold(name.rsplit('.').next().unwrap_or(name));
    let found = tables.iter().find(|table| table.name == wanted);
    let found = found.or_else(|| tables.iter().find(|table| fold(&table.name) == fold(wanted)));
    let found = found.or_else(|| tables.iter().find(|table| bare(&table.name) == bare(wanted)));
    found
        .ok_or_else(|| names::unknown("table", wanted, &mut tables.iter().map(|t| t.name.as_str())))
}

fn heading(table: &Table, description_chars: usize) -> String {
    let kind = if table.is_view { "view, " } else { "" };
    let heading = format!("{} ({kind}{})", table.title, count(table.columns.len(), "column"));
    match line(&table.description, description_chars).as_str() {
        "" => heading,
        description => format!("{heading}: {description}"),
    }
}

fn definition(table: &Table) -> String {
    [&[heading(table, usize::MAX)], table.columns.as_slice()].concat().join("\n")
}
