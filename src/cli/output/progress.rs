//! What `fuzz` shows while it runs: a bar on a terminal, timed lines in a log, and each finding.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use anstyle::Style;
use indicatif::{ProgressBar, ProgressStyle};

use super::finding::{case_name, first_sight, in_full, unsaved};
use super::screen::Detail;
use super::short_finding::in_short;
use super::terminal::{self, BAD, GOOD};
use crate::base::digest::digest;
use crate::base::text::{counted, excerpt};
use crate::campaign::{Activity, Budget, Event, Finding, Plan, Progress, Shard, Summary};

const MOST_NAMED: usize = 4;
const INPUT_LINES: usize = 12;
const FIRST_LOG_LINE: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub struct RunView {
    detail: Detail,
    bar: Option<ProgressBar>,
    /// The first progress seen, and the latest one that was logged.
    marks: Option<(Progress, Progress)>,
    /// A digest of the solver and the input of each finding that was shown in full.
    shown: HashSet<String>,
    /// The solvers whose earlier failures have been told of.
    retried: HashSet<String>,
}

impl RunView {
    pub fn start(plan: &Plan<'_>, detail: Detail) -> Self {
        let names = match plan.solvers.len() {
            ..=MOST_NAMED => Vec::from_iter(plan.solvers.iter().map(|it| it.name())).join(", "),
            count => counted(count as u64, "program"),
        };
        let shard = match plan.shard {
            Shard::WHOLE => String::new(),
            shard => format!(", shard {shard}"),
        };
        let cases = match plan.goal() {
            Some(goal) => format!("every {}", goal.scope),
            None => format!("{} with seed {}", plan.problem.name, plan.seed),
        };
        if !plan.stop.requested() {
            terminal::note(format!("fuzzing {names} on {cases}{shard}"));
        }
        let bar = terminal::progress_bar();
        if let (Some(bar), Ok(style)) = (
            &bar,
            ProgressStyle::with_template("{spinner} {bar:16} {wide_msg}"),
        ) {
            bar.set_style(style);
        }
        Self {
            detail,
            bar,
            retried: HashSet::new(),
            marks: None,
            shown: HashSet::new(),
        }
    }

    pub fn draw(&mut self, plan: &Plan<'_>, event: Event<'_>) {
        match event {
            Event::BadFile(error) => terminal::error(format!("skipped a corpus file: {error}")),
            Event::Estimate { cases, time } => estimate(plan, cases, time),
            Event::Progress(now) => self.progress(now),
            Event::Found(finding) => {
                if self.detail == Detail::Verbose && !plan.keep_going {
                    first_sight(plan.problem, finding);
                }
                unsaved(finding);
            }
            Event::Explained(finding) => {
                self.show(plan, finding);
                unsaved(finding);
            }
            Event::Retried { solver, passes } => {
                if self.detail != Detail::Json && self.retried.insert(solver.to_owned()) {
                    retried(solver, passes);
                }
            }
            Event::InDoubt(doubtful) => {
                if let Some(doubt) = &doubtful.record.doubt {
                    let reason = &doubt.reason;
                    terminal::note(format!(
                        "a case is in doubt ({reason}); looking for a failure that is certain"
                    ));
                }
            }
            Event::UndefinedBehaviour(report, case, input) => {
                // `gen` cannot make such a case again.
                let shown = match case.is_mutant {
                    true => format!(". The input:\n{}", excerpt(input, INPUT_LINES)),
                    false => String::new(),
                };
                terminal::warning(format!(
                    "on {} the answer is right, but {report}. That is undefined behaviour, \
                     so the judge may get another answer{shown}",
                    case_name(case)
                ));
            }
        }
    }

    /// An error may have ended the run before a finding was explained.
    pub fn finish(mut self, plan: &Plan<'_>, summary: &Summary) {
        for finding in summary.findings.iter().filter(|finding| finding.is_new) {
            self.show(plan, finding);
        }
    }

    fn show(&mut self, plan: &Plan<'_>, finding: &Finding) {
        // Several groups often shrink to one case.
        let case = digest([&finding.key.solver, &finding.record.smallest().input]);
        match self.detail {
            _ if !self.shown.insert(case) => {}
            Detail::Json => {}
            Detail::Short => in_short(plan, finding),
            Detail::Verbose => in_full(plan.problem, finding, finding.is_new && !plan.keep_going),
        }
    }

    fn progress(&mut self, now: Progress) {
        // A run that starts again cold counts its cases anew.
        self.marks.take_if(|(_, logged)| now.cases < logged.cases);
        let (first, logged) = self.marks.get_or_insert((now, now));
        let silence = (logged.elapsed - first.elapsed).clamp(FIRST_LOG_LINE, LONGEST_SILENCE);
        if let Some(bar) = &self.bar {
            if let Some(left) = now.left {
                bar.set_length(now.elapsed.saturating_add(left).as_millis() as u64);
                bar.set_position(now.elapsed.as_millis() as u64);
            }
            bar.set_message(describe(now, *first));
            bar.tick();
        } else if now.elapsed - logged.elapsed >= silence {
            let time = humantime::format_rfc3339_seconds(SystemTime::now());
            terminal::note(format!("[{time}] {}", describe(now, *logged)));
            *logged = now;
        }
    }
}

fn retried(solver: &str, passes: bool) {
    let (style, word, rest) = match passes {
        true => (
            GOOD,
            "fixed",
            "now passes what it failed before; looking for more",
        ),
        false => (BAD, "not fixed", "still fails what it failed before"),
    };
    terminal::say_styled(&[(style, word), (Style::new(), &format!(": {solver} {rest}"))]);
}

fn estimate(plan: &Plan<'_>, cases: u64, time: Option<Duration>) {
    // A run with a time budget may end sooner.
    let verb = if matches!(plan.budget, Budget::Time(_)) {
        "would"
    } else {
        "will"
    };
    let time = match time {
        Some(time) if time < Duration::from_secs(1) => {
            format!(", which {verb} take under a second")
        }
        Some(time) => format!(", which {verb} take about {}", roughly(time)),
        None => String::new(),
    };
    terminal::note(format!("{} to run{time}", counted(cases, "case")));
}

fn describe(now: Progress, since: Progress) -> String {
    let seconds = now.elapsed.saturating_sub(since.elapsed).as_secs_f64();
    let rate = if seconds > 0.0 {
        (now.cases - since.cases) as f64 / seconds
    } else {
        0.0
    };
    let left = now.left.map(|left| Duration::from_secs(left.as_secs() + 1));
    let left = left.map_or(String::new(), |left| {
        format!(", {} left", humantime::format_duration(left))
    });
    let left = match now.activity {
        Activity::Cases => left,
        Activity::Hunting => ", looking for the slowest input".to_owned(),
        Activity::Waiting => ", giving the reference more time".to_owned(),
        Activity::Explaining => ", shrinking and explaining".to_owned(),
    };
    format!(
        "{}, {rate:.0}/s, {}{left}",
        counted(now.cases, "case"),
        counted(now.findings, "finding")
    )
}

/// In the largest unit of which there are at least two.
fn roughly(time: Duration) -> String {
    let units = [
        ("year", 31_557_600),
        ("day", 86_400),
        ("hour", 3600),
        ("minute", 60),
    ];
    let (unit, seconds) = units
        .into_iter()
        .find(|&(_, seconds)| time.as_secs() >= 2 * seconds)
        .unwrap_or(("second", 1));
    counted((time.as_secs_f64() / seconds as f64).round() as u64, unit)
}
