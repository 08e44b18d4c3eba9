//! A line for each solver: how fast it is, and on what it is slowest.

use super::terminal;
use crate::base::text::brief;
use crate::campaign::{Plan, Summary, Timing};
use crate::problem::solver::Solver;
use crate::program::Program;

pub fn print(plan: &Plan<'_>, summary: &Summary) {
    for (solver, timing) in plan.solvers.iter().zip(&summary.timings) {
        if let Some(timing) = timing {
            terminal::say(format!("{}: {}", solver.name(), describe(timing)));
        }
    }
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

/// Where nobody has stated a time limit: the time of the solver that came nearest to the assumed one.
pub fn beside_assumed_limit(plan: &Plan<'_>, summary: &Summary) -> Option<String> {
    let is_assumed = |solver: &dyn Solver| {
        let settings = solver.as_program().map(Program::settings);
        plan.problem.judge_rules.is_time_assumed
            && settings.is_some_and(|settings| settings.build.time_limit.is_none())
    };
    let share = |timing: &Timing| timing.worst.div_duration_f64(timing.limit);
    let timings = plan.solvers.iter().zip(&summary.timings);
    let nearest = timings
        .filter_map(|(solver, timing)| timing.as_ref().filter(|_| is_assumed(solver.as_ref())))
        .max_by(|one, other| share(one).total_cmp(&share(other)))?;
    Some(format!(
        "the slowest took {} of an assumed limit of {}",
        brief(nearest.worst),
        brief(nearest.limit)
    ))
}
