//! A time as people read it.

use std::time::Duration;

/// With two or three digits, such as "12 ns", "1.4 ms" or "250 ms".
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
