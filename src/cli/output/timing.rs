//! How fast each solver is, on what it is slowest, and how its time grows.

use super::terminal::{self, wrapped};
use super::{cost, plot};
use crate::base::text::{LARGEST_TEXT, brief, counted, grouped, listed};
use crate::campaign::{Forecast, Plan, Summary, Timing};
use crate::corpus::Growth;

pub fn print_each(plan: &Plan<'_>, summary: &Summary) {
    for (solver, timing) in plan.solvers.iter().zip(&summary.timings) {
        if let Some(timing) = timing {
            terminal::say(format!("{}: {}", solver.name(), describe(timing)));
        }
    }
}

pub fn print_sizes(plan: &Plan<'_>, summary: &Summary) {
    let largest = summary.ledger.largest.as_ref();
    if let Some(largest) =
        largest.filter(|largest| !largest.sizes.is_empty() && summary.findings.is_empty())
    {
        let mut text = format!(
            "the largest input had {}",
            with_sizes("=", &largest.sizes, "and")
        );
        if largest.is_cut {
            text += &format!(
                "; more would pass boardfuzz's limit of {} MiB",
                LARGEST_TEXT >> 20
            );
        }
        terminal::say(wrapped("", &text));
    }
    if let Some(Forecast { reached, of_only }) = &summary.forecast {
        let cases = of_only.map_or("no case".to_owned(), |count| {
            format!("none of {} looked at", counted(count, "case"))
        });
        terminal::say(wrapped(
            "",
            &format!("{cases} had {}", with_sizes("over", reached, "or")),
        ));
    }
    print_growths(plan, summary);
}

fn with_sizes(relation: &str, sizes: &[(String, u64)], conjunction: &str) -> String {
    let size = |(name, size): &(String, u64)| format!("{name} {relation} {}", grouped(*size));
    listed(&Vec::from_iter(sizes.iter().map(size)), conjunction)
}

/// A lone solver's growth is news only as a forecast.
fn print_growths(plan: &Plan<'_>, summary: &Summary) {
    let growths = summary.growths.iter().enumerate();
    let growths: Vec<(usize, &Growth)> = growths
        .filter_map(|(solver, growth)| Some((solver, growth.as_ref()?)))
        .collect();
    let plot = plot::draw(&growths).filter(|_| growths.len() > 1);
    for &(solver, growth) in growths
        .iter()
        .filter(|_| plot.is_some() || summary.forecast.is_some())
    {
        let text = format!("{}: {}", plan.solvers[solver].name(), cost::outlook(growth));
        let label = match (&plot, &summary.forecast) {
            (Some(_), Some(_)) => format!("{} = forecast for ", plot::mark(solver)),
            (Some(_), None) => format!("{} = ", plot::mark(solver)),
            (None, _) => "forecast for ".to_owned(),
        };
        terminal::say(wrapped("", &(label + &text)));
    }
    plot.into_iter().for_each(terminal::say);
}

/// The end of the last line, if a solver that passed has come near its limit.
pub fn near_the_limit(plan: &Plan<'_>, summary: &Summary) -> String {
    let timings = plan.solvers.iter().zip(&summary.timings);
    let warning = |(solver, timing): (&str, &Timing)| {
        let (worst, limit) = (brief(timing.worst), brief(timing.limit));
        let file = timing.slowest_file.as_ref();
        let file = file.map_or(String::new(), |file| format!(" on {}", file.display()));
        format!(
            "; but {solver} took {worst} of its {limit}{file}, so the judge may well reject it as too slow"
        )
    };
    timings
        .filter_map(|(solver, timing)| Some((solver.name(), timing.as_ref()?)))
        .filter(|(solver, timing)| timing.is_near_the_limit() && !summary.has_failed(solver))
        .map(warning)
        .collect()
}

fn describe(timing: &Timing) -> String {
    let share = match 100.0 * timing.worst.as_secs_f64() / timing.limit.as_secs_f64() {
        ..0.1 => "under 0.1%".to_owned(),
        percent @ ..10.0 => format!("{percent:.1}%"),
        percent => format!("{percent:.0}%"),
    };
    let mut parts = vec![
        format!("median {}", brief(timing.median)),
        match timing.timed_out {
            true => format!("worst ended at the limit of {}", brief(timing.limit)),
            false => format!("worst {} ({share} of the limit)", brief(timing.worst)),
        },
    ];
    parts.extend(
        timing
            .peak_memory
            .map(|bytes| format!("peak {:.1} MiB", bytes as f64 / f64::from(1 << 20))),
    );
    parts.extend(
        timing
            .slowest_file
            .as_ref()
            .map(|file| format!("slowest on {}", file.display())),
    );
    parts.join(", ")
}

/// The time of the program that came nearest to its limit.
pub fn slowest(plan: &Plan<'_>, summary: &Summary) -> Option<String> {
    let share = |timing: &Timing| timing.worst.div_duration_f64(timing.limit);
    let timings = plan.solvers.iter().zip(&summary.timings);
    let (program, nearest) = timings
        .filter_map(|(solver, timing)| solver.as_program().zip(timing.as_ref()))
        .max_by(|(_, one), (_, other)| share(one).total_cmp(&share(other)))?;
    let is_assumed =
        plan.problem.judge_rules.is_time_assumed && program.settings().build.time_limit.is_none();
    let limit = if is_assumed { "an assumed" } else { "a" };
    let (worst, most) = (brief(nearest.worst), brief(nearest.limit));
    Some(format!(
        "the slowest took {worst} of {limit} limit of {most}"
    ))
}
