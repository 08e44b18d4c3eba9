//! Numbers as an input spells them. A decimal is held as its digits without the point.

use std::fmt::Write;

/// Reads a number. `None` for what a judge would never send, such as `+1`, `007`, `-0` or too many
/// places.
pub(crate) fn read(text: &str, places: u32) -> Option<i128> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = match places {
        0 => (unsigned, ""),
        _ => unsigned.split_once('.').unwrap_or((unsigned, "")),
    };
    let is_malformed = matches!(whole.as_bytes(), [] | [b'0', _, ..]) || unsigned.ends_with('.');
    if is_malformed || whole.len() + places as usize > 36 {
        return None;
    }
    let mut value = 0;
    for byte in whole.bytes().chain(fraction.bytes()).take(36) {
        value = value * 10 + i128::from(char::from(byte).to_digit(10)?);
    }
    if places > 0 {
        value *= 10_i128.pow(places.checked_sub(fraction.len().try_into().ok()?)?);
    }
    match unsigned.len() < text.len() {
        // Rounding a small negative number does give `-0.00`.
        true => (value != 0 || !fraction.is_empty()).then_some(-value),
        false => Some(value),
    }
}

pub(crate) fn write(text: &mut String, value: i128, places: u32) {
    // Writing to a string cannot fail.
    let _ = match i64::try_from(value) {
        Ok(short) if places == 0 => write!(text, "{short}"),
        _ if places == 0 => write!(text, "{value}"),
        _ => {
            let (sign, scale) = (if value < 0 { "-" } else { "" }, 10_u128.pow(places));
            let (whole, fraction) = (value.unsigned_abs() / scale, value.unsigned_abs() % scale);
            write!(
                text,
                "{sign}{whole}.{fraction:0width$}",
                width = places as usize
            )
        }
    };
}
