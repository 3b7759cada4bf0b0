//! Query results as text: the column names once, then one JSON array for each row.
//!
//! The host tags the cells that JSON cannot hold: `{ literal }` is shown as it is (a big integer,
//! `NaN`, nested JSON), and `{ hex, bytes }` is the start of a blob with its full length.

use serde_json::Value;

use crate::disclosure::text::count;
use crate::disclosure::value::{elements, members, string};

pub fn render(rows: &Value, limit: usize) -> String {
    let rows = elements(rows);
    let Some(first) = rows.first() else { return "0 rows.".to_owned() };
    let mut columns: Vec<_> = members(first).map(|(name, _)| name.as_str()).collect();
    for row in rows.iter().take(limit) {
        // A driver may leave out a row's nulls.
        if members(row).any(|(name, _)| first.get(name).is_none()) {
            let unseen =
                members(row).map(|(name, _)| name.as_str()).filter(|name| !columns.contains(name));
            columns.extend(unseen.collect::<Vec<_>>());
        }
    }
    let size = if rows.len() > limit {
        format!(
            "Cut off at the limit of {}; there are more. Filter, aggregate or use OFFSET.",
            count(limit, "row")
        )
    } else {
        format!("{}.", count(rows.len(), "row"))
    };
    let mut lines = vec![format!("{size} Columns: {}", Value::from(columns.as_slice()))];
    for row in rows.iter().take(limit) {
        let cells: Vec<_> = columns.iter().map(|column| cell(&row[column])).collect();
        lines.push(format!("[{}]", cells.join(",")));
    }
    lines.join("\n")
}

fn cell(value: &Value) -> String {
    let hex = string(&value["hex"]);
    match (value["literal"].as_str(), value["bytes"].as_u64()) {
        (Some(literal), _) => literal.to_owned(),
        (_, Some(bytes)) if bytes * 2 > hex.len() as u64 => format!("x'{hex}…' ({bytes} bytes)"),
        (_, Some(_)) => format!("x'{hex}'"),
        _ => value.to_string(),
    }
}
