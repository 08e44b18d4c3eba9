//! Times, sizes and tolerances as people type them.

use std::time::Duration;

use crate::base::text::Leniency;

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let century = Duration::from_secs(100 * 365 * 86_400);
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    duration
        .filter(|duration| !duration.is_zero() && *duration < century)
        .ok_or_else(|| "expected a time above zero, such as 500ms, 2s, 10m or 8h".to_owned())
}

/// Units are powers of 1024, and a bare number is mebibytes, as on the judge.
pub fn size(text: &str) -> Result<u64, String> {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let shift = match unit.trim().to_ascii_lowercase().as_str() {
        "k" | "kb" | "kib" => Some(10),
        "" | "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let number = text[..text.len() - unit.len()].parse::<f64>().ok();
    let bytes = number
        .zip(shift)
        .map(|(number, shift)| (number * f64::from(1 << shift)) as u64);
    bytes
        .filter(|bytes| (1 << 20..=1 << 40).contains(bytes))
        .ok_or_else(|| "expected a size from 1M to 1024G, such as 512M".to_owned())
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    let number = text.parse().ok();
    number
        .filter(|&number| Leniency::is_tolerance(number))
        .ok_or_else(|| format!("expected {}", Leniency::TOLERANCES))
}
