//! Times, counts and lists as people read them.

use std::time::Duration;

/// A time with two or three digits, such as "12 ns", "1.4 ms" or "250 ms".
pub(crate) fn brief(time: Duration) -> String {
    let units = [("s", 1e9), ("ms", 1e6), ("µs", 1e3)];
    let nanoseconds = time.as_nanos() as f64;
    match units.into_iter().find(|&(_, size)| nanoseconds >= size) {
        Some((unit, size)) if nanoseconds < 10.0 * size => {
            format!("{:.1} {unit}", nanoseconds / size)
        }
        Some((unit, size)) => format!("{:.0} {unit}", nanoseconds / size),
        None => format!("{nanoseconds} ns"),
    }
}

/// A number with commas, such as "12,000".
pub(crate) fn grouped(number: u64) -> String {
    let mut digits = number.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    digits
}

/// A count with its noun, such as "1 wall" or "12,000 cases".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count))
}

/// Joins items as a sentence does, such as "a, b or c".
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_by_thousands() {
        assert_eq!(counted(1, "wall"), "1 wall");
        assert_eq!(counted(100, "wall"), "100 walls");
        assert_eq!(counted(1_234_567, "case"), "1,234,567 cases");
    }
}
