//! How long a provider asks its client to wait.

use super::Failure;
use super::words::{Word, Words};

const CUES: &str = "retry|again|reset|resets|available in|after, retry delay, wait, wait for";

/// In milliseconds: from a header, or else from the text.
pub(super) fn asked(failure: &Failure, words: &Words) -> Option<u32> {
    let number = |header: &Option<String>| decimal(header.as_ref()?.trim());
    let wait = number(&failure.retry_after_ms)
        .or_else(|| Some(number(&failure.retry_after)? * 1000.0))
        .or_else(|| Some(date(failure.retry_after.as_ref()?)? - failure.now_ms))
        .or_else(|| words.after(CUES).find_map(duration))?;
    wait.is_finite().then(|| wait.ceil() as u32)
}

/// Reads `20 seconds`, `250ms` or `7m12.5s` at the start of `words`.
fn duration(words: &[Word]) -> Option<f64> {
    let text: String = words.iter().take(6).flat_map(|word| [&word.text, " "]).collect();
    let (mut rest, mut total) = (text.as_str(), None);
    while let Some((length, after)) = span(rest) {
        (rest, total) = (after, Some(total.unwrap_or(0.0) + length));
    }
    total
}

fn span(text: &str) -> Option<(f64, &str)> {
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let rest = rest.trim_start();
    let (unit, rest) = rest.split_at(rest.find(|c: char| !c.is_alphabetic())?);
    let unit = match unit {
        "ms" | "millisecond" | "milliseconds" => 1,
        "s" | "sec" | "secs" | "second" | "seconds" => 1_000,
        "m" | "min" | "mins" | "minute" | "minutes" => 60_000,
        "h" | "hour" | "hours" => 3_600_000,
        _ => return None,
    };
    Some((decimal(number)? * f64::from(unit), rest.trim_start()))
}

/// The standard library's float parser would add a table of 10 KB to the download.
fn decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.get(..6).unwrap_or(fraction);
    let digits = format!("{whole}{fraction}").parse::<i64>().ok()?;
    Some(digits as f64 / f64::from(10_u32.pow(fraction.len() as u32)))
}

/// Milliseconds since 1970 for an HTTP date, such as `Sun, 06 Nov 1994 08:49:37 GMT`.
fn date(text: &str) -> Option<f64> {
    let parts: Vec<&str> = text.trim().split([' ', ':']).collect();
    let [_, day, month, year, hour, minute, second, "GMT"] = parts[..] else { return None };
    let number = |part: &str| part.parse::<u16>().ok().map(i64::from);
    // Counting from March puts the leap day last.
    let month = "MarAprMayJunJulAugSepOctNovDecJanFeb".find(month)? as i64 / 3;
    let year = number(year)? - month / 10;
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5;
    let days = days + number(day)? - 719_469;
    Some((((days * 24 + number(hour)?) * 60 + number(minute)?) * 60 + number(second)?) as f64 * 1e3)
}
