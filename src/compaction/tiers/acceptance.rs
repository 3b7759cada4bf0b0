//! Telling a summary from what callbacks and models return when they have failed.

use crate::compaction::study::reads_as_error;
use crate::effect::Reply;
use crate::ledger::Prose;
use crate::models::Stop;
use crate::tokens::usage;

/// A count this far below ours means that the server silently cut the prompt.
const MIN_SHARE_READ: f64 = 0.4;
/// Smaller counts are placeholders, as no server's window is that small.
const MIN_WINDOW: u32 = 1024;
/// A longer text is a summary, however it opens, unless a machine plainly wrote it.
const MAX_EXCUSE_BYTES: usize = 400;

/// The summary in `reply`, or why it has none. `price` is the size of the request that it answers.
pub(super) fn accept(reply: Reply, price: f64) -> Result<Prose, String> {
    let Reply::Summary { text, stop, calls, usage } = reply else { return Err(reply.problem()) };
    let read = usage::parse(&usage).map(|usage| usage.input).filter(|&input| input >= MIN_WINDOW);
    Err(if calls > 0 {
        "the model called a tool instead".into()
    } else if Stop::read(stop.as_deref()) != Stop::Complete {
        format!("the summary was cut off ({})", stop.unwrap_or_default())
    } else if read.is_some_and(|input| f64::from(input) < price * MIN_SHARE_READ) {
        "the model saw only part of the request".into()
    } else {
        return Ok(summary_in(&text)?.into());
    })
}

/// `text` without the thinking that some local models leave before their answer.
pub(super) fn summary_in(text: &str) -> Result<&str, &'static str> {
    let text = match text.trim().strip_prefix("<think>") {
        Some(thinking) => thinking.split_once("</think>").unwrap_or_default().1.trim(),
        None => text.trim(),
    };
    if !text.contains(char::is_alphanumeric) {
        Err("the summary is empty")
    } else if is_machine_output(text) || (text.len() < MAX_EXCUSE_BYTES && is_excuse(text)) {
        Err("the summary reads as an error message")
    } else {
        Ok(text)
    }
}

/// An exception, an error page or body, or a tool call that the server did not parse.
fn is_machine_output(text: &str) -> bool {
    const OPENINGS: &str = "traceback (|<!doctype|<html|<tool_call|<function|[tool_calls]|[object ";
    let start = text[..text.floor_char_boundary(40)].to_ascii_lowercase();
    let label = start.split_once(':').map_or("", |(label, _)| label.trim_end_matches(" code"));
    OPENINGS.split('|').any(|opening| start.starts_with(opening))
        || (label.split(' ').count() <= 2
            && ["error", "exception"].iter().any(|end| label.ends_with(end)))
        || (start.starts_with(['{', '[']) && start.contains("\"error\""))
}

/// A status line or a refusal.
fn is_excuse(text: &str) -> bool {
    const OPENINGS: &str = "rate limit|too many requests|request timed out|service unavailable|\
        an error occurred|something went wrong|internal server error|bad gateway|\
        i'm sorry|i’m sorry|sorry,|i cannot|i can't|i can’t";
    let text = text.to_ascii_lowercase();
    matches!(text.as_bytes(), [b'4' | b'5', b'0'..=b'2', b'0'..=b'9', b' ' | b':', ..])
        || matches!(text.as_str(), "null" | "none" | "undefined" | "false" | "nan")
        || OPENINGS.split('|').any(|opening| text.starts_with(opening))
        || reads_as_error(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_no_summary_at_any_length() {
        let detail = " and more".repeat(100);
        for opening in [
            r#"{"type":"error","error":{"type":"overloaded_error""#,
            "<!DOCTYPE html><title>502 Bad Gateway</title>",
            "TypeError: fetch failed",
            "Error code: 429 -",
            "Traceback (most recent call last):",
            r#"<tool_call>{"name":"read""#,
            "<think>Let me see",
        ] {
            assert!(summary_in(&format!("{opening}{detail}")).is_err(), "{opening}");
        }
        for text in ["null", "An error occurred.", "Failed to fetch", "<think>Done.</think>\n"] {
            assert!(summary_in(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_summary_may_be_about_errors() {
        let detail = " and more".repeat(100);
        for opening in ["Error handling was the task", "Failed payments:", "Task: fix the error:"] {
            assert!(summary_in(&format!("{opening}{detail}")).is_ok(), "{opening}");
        }
        assert_eq!(summary_in("<think>Hm.</think>\n## Task"), Ok("## Task"));
    }
}
