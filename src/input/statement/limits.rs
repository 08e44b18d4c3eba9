//! The limits of time and memory.

use std::time::Duration;

use crate::base::text::pattern;

/// The number and the unit that come first after the label. Baekjoon has a row of other labels
/// between them.
fn limit(text: &str, label: &str, units: &str) -> Option<(f64, String)> {
    let found = pattern(&format!(
        r"(?i)(?:{label})[^\d]{{0,60}}?(?:[\d.]+ ?초[^\d]{{0,40}}?)??(\d+(?:\.\d+)?)\$? ?({units})"
    ));
    let found = found.captures(text)?;
    let number = found[1]
        .parse()
        .ok()
        .filter(|number| (1e-3..1e7).contains(number))?;
    Some((number, found[2].to_lowercase()))
}

pub(super) fn time_limit(text: &str) -> Option<Duration> {
    let (number, unit) = limit(text, "time limit|시간 제한", r"ms\b|millisec|sec|s\b|초")?;
    let seconds = if unit.starts_with('m') {
        number / 1000.0
    } else {
        number
    };
    Duration::try_from_secs_f64(seconds).ok()
}

pub(super) fn memory_limit(text: &str) -> Option<u64> {
    let units = "[kmg]i?b|kilobyte|me[gb][ai]byte|gigabyte";
    let (number, unit) = limit(text, "memory limit|메모리 제한", units)?;
    let shift = match unit.chars().next()? {
        'k' => 10,
        'm' => 20,
        _ => 30,
    };
    Some((number * f64::from(1 << shift)) as u64)
}
