//! How a program's time or memory grows, and where its time goes.

use std::time::Duration;

use anstyle::Style;

use super::terminal::{self, BOLD};
use crate::base::text::{brief, grouped, listed};
use crate::corpus::{Factor, Growth, HotLine, Law, Record};
use crate::program::outcome::Kind;

/// Lines are shown until they hold this much of the time.
const SHARE_SHOWN: f64 = 0.8;
const MOST_LINES: usize = 3;

const HOUR: f64 = 3600.0;
const YEAR: f64 = 8766.0 * HOUR;

pub fn explain(record: &Record) {
    let Some(cost) = &record.cost else { return };
    let solver = record.solver.as_deref().unwrap_or_default();
    let (label, resource, amount): (_, _, fn(f64) -> String) = match record.kind {
        Some(Kind::Memory) => ("too much memory", "memory", bytes),
        _ => ("too slow", "time", seconds),
    };
    let limit = amount(cost.limit);
    let headline = |label: &str, text: String| {
        terminal::say_styled(&[(BOLD, label), (Style::new(), &format!(": {solver} {text}"))]);
    };
    let growth = cost.growth.as_ref().map(|growth| {
        let need = match growth.estimate > 1.2 * cost.limit {
            true => roughly(growth.estimate, amount),
            false => format!("over {limit}"),
        };
        headline(
            label,
            format!("needs {need} at {}; the limit is {limit}", sizes(growth)),
        );
        format!("{resource} grows as {}", law(growth))
    });
    if let Some(time) = cost.measured {
        headline(
            label,
            format!(
                "takes {} on this input; the limit is {limit}",
                seconds(time)
            ),
        );
    } else if cost.is_endless {
        let text = "does not end even with more time, though this input is tiny";
        headline("probably an endless loop", text.to_owned());
    }
    let lines = shown(&cost.hot_lines);
    let share = 100.0 * lines.iter().map(|line| line.share).sum::<f64>();
    match (growth, lines) {
        (Some(growth), []) => terminal::say(growth),
        (Some(growth), _) => {
            terminal::say(format!("{growth}, and {share:.0}% of it is spent here:"))
        }
        (None, []) => {}
        (None, _) => terminal::say(format!("{share:.0}% of the time is spent here:")),
    }
    for HotLine { line, text, .. } in lines {
        terminal::say(format!("  {solver}:{line} | {text}"));
    }
}

fn shown(lines: &[HotLine]) -> &[HotLine] {
    let share = |count: usize| lines[..count].iter().map(|line| line.share).sum::<f64>();
    let enough = (0..lines.len()).find(|&count| share(count) >= SHARE_SHOWN);
    &lines[..enough.unwrap_or(lines.len()).min(MOST_LINES)]
}

/// For a program that has passed, or is one of several.
pub fn outlook(growth: &Growth) -> String {
    let at = |size: u64| format!("{} = {}", growth.along, grouped(size));
    let (size, time) = growth.points.last().copied().unwrap_or_default();
    let text = match growth.factors.first().map(|factor| factor.law) {
        None => format!("its time hardly grows up to {}", at(size)),
        // Where such a program is of use at all, the sizes are small.
        Some(Law::Exponential(_)) => format!(
            "time grows as {}, and is {} at {}",
            law(growth),
            seconds(time),
            at(size)
        ),
        Some(_) => format!(
            "time grows as {}, to {} at {}",
            law(growth),
            roughly(growth.estimate, seconds),
            sizes(growth)
        ),
    };
    match growth.crashes_from {
        Some(size) => format!(
            "{text}; but it crashes at {}, if the problem allows that",
            at(size)
        ),
        None => text,
    }
}

/// Such as "n^1.0 * q^1.0" or "1.6^n".
fn law(growth: &Growth) -> String {
    let term = |Factor {
                    name,
                    exponent,
                    law,
                    ..
                }: &Factor| match law {
        Law::Power => format!("{name}^{exponent:.1}"),
        Law::NLogN => format!("{name} log {name}"),
        Law::Exponential(base) => format!("{base:.1}^{name}"),
    };
    Vec::from_iter(growth.factors.iter().map(term)).join(" * ")
}

/// Such as "n = 200,000 and q = 50".
fn sizes(growth: &Growth) -> String {
    let size = |factor: &Factor| format!("{} = {}", factor.name, grouped(factor.size));
    listed(&Vec::from_iter(growth.factors.iter().map(size)), "and")
}

/// An estimate, with no more digits than it deserves.
fn roughly(estimate: f64, amount: fn(f64) -> String) -> String {
    let unit = 10_f64.powf(estimate.log10().floor() - 1.0);
    match amount((estimate / unit).round() * unit) {
        text if text.starts_with(char::is_numeric) => format!("about {text}"),
        text => text,
    }
}

pub fn seconds(seconds: f64) -> String {
    match seconds {
        ..600.0 => brief(Duration::from_secs_f64(seconds.max(0.0))).replace(".0 ", " "),
        _ if seconds < 3.0 * HOUR => format!("{:.0} minutes", seconds / 60.0),
        _ if seconds < 72.0 * HOUR => format!("{:.0} hours", seconds / HOUR),
        _ if seconds < 2.0 * YEAR => format!("{:.0} days", seconds / 24.0 / HOUR),
        _ => "years".to_owned(),
    }
}

fn bytes(bytes: f64) -> String {
    match bytes / f64::from(1 << 20) {
        mebibytes @ ..4096.0 => format!("{mebibytes:.0} MiB"),
        mebibytes @ ..2e6 => format!("{:.0} GiB", mebibytes / 1024.0),
        _ => "terabytes".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_has_two_digits_and_a_unit_that_fits() {
        let texts = [0.0123, 9.04, 137.0, 5000.0, 1e6, f64::MAX].map(|time| roughly(time, seconds));
        assert_eq!(
            texts,
            [
                "about 12 ms",
                "about 9 s",
                "about 140 s",
                "about 83 minutes",
                "about 12 days",
                "years"
            ]
        );
    }
}
