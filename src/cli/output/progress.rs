//! What `fuzz` shows while it runs: a bar on a terminal, timed lines in a log, and each finding.

use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use indicatif::{ProgressBar, ProgressStyle};

use super::finding::{case_name, first_sight, in_full, unsaved};
use super::terminal;
use crate::base::digest::digest;
use crate::base::error::Error;
use crate::base::sync::lock;
use crate::base::text::counted;
use crate::campaign::ledger::OpenDispute;
use crate::campaign::{Budget, Event, Finding, Plan, Progress, Shard};
use crate::corpus::CaseId;
use crate::problem::Problem;
use crate::program::outcome::SanitizerReport;

const FIRST_LOG_LINE: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub struct Reporter<'a> {
    problem: &'a Problem,
    json: bool,
    keep_going: bool,
    /// The run may end on its `--time`.
    is_timed: bool,
    bar: Option<ProgressBar>,
    /// The first progress seen, and the latest one that was logged.
    marks: Mutex<Option<(Progress, Progress)>>,
    /// A digest of the solver and the input of each finding shown in full.
    shown: Mutex<Vec<String>>,
}

impl<'a> Reporter<'a> {
    pub fn start(plan: &Plan<'a>, json: bool) -> Self {
        let names: Vec<&str> = plan.solvers.iter().map(|solver| solver.name()).collect();
        let shard = if plan.shard == Shard::WHOLE {
            String::new()
        } else {
            format!(", shard {}", plan.shard)
        };
        let cases = match plan.goal() {
            Some(goal) => format!("every {}", goal.scope),
            None => format!("{} with seed {}", plan.problem.name, plan.seed),
        };
        if !plan.stop.requested() {
            terminal::note(format!("fuzzing {} on {cases}{shard}", names.join(", ")));
        }
        let bar = terminal::progress_bar();
        if let Some((bar, style)) = bar
            .as_ref()
            .zip(ProgressStyle::with_template("{spinner} {bar:16} {wide_msg}").ok())
        {
            bar.set_style(style);
        }
        let (marks, shown) = Default::default();
        Self {
            problem: plan.problem,
            json,
            keep_going: plan.keep_going,
            is_timed: matches!(plan.budget, Budget::Time(_)),
            bar,
            marks,
            shown,
        }
    }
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
    let left = if now.explaining {
        ", shrinking and explaining".to_owned()
    } else {
        left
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

impl Reporter<'_> {
    pub fn show(&self, event: Event<'_>) {
        match event {
            Event::BadFile(error) => self.skipped(error),
            Event::Estimate { cases, time } => self.exhausting(cases, time),
            Event::Progress(now) => self.progress(now),
            Event::Found(finding) => self.found(finding),
            Event::Explained(finding) => self.explained(finding),
            Event::InDoubt(dispute) => self.disputed(dispute),
            Event::UndefinedBehaviour(report, case) => self.undefined_behaviour(report, case),
        }
    }

    fn skipped(&self, error: &Error) {
        terminal::error(format!("skipped a corpus file: {error}"));
    }

    fn exhausting(&self, cases: u64, estimate: Option<Duration>) {
        let verb = if self.is_timed { "would" } else { "will" };
        let time = match estimate {
            Some(time) if time < Duration::from_secs(1) => {
                format!(", which {verb} take under a second")
            }
            Some(time) => format!(", which {verb} take about {}", roughly(time)),
            None => String::new(),
        };
        terminal::note(format!("{} to run{time}", counted(cases, "case")));
    }

    fn undefined_behaviour(&self, report: &SanitizerReport, case: &CaseId) {
        terminal::warning(format!(
            "on {} the answer is right, but {report}. That is undefined behaviour, \
             so the judge may get another answer",
            case_name(case)
        ));
    }

    fn progress(&self, now: Progress) {
        let mut marks = lock(&self.marks);
        let (first, logged) = marks.get_or_insert((now, now));
        if let Some(bar) = &self.bar {
            if let Some(left) = now.left {
                bar.set_length(now.elapsed.saturating_add(left).as_millis() as u64);
                bar.set_position(now.elapsed.as_millis() as u64);
            }
            bar.set_message(describe(now, *first));
            bar.tick();
        } else if now.elapsed - logged.elapsed
            >= (logged.elapsed - first.elapsed).clamp(FIRST_LOG_LINE, LONGEST_SILENCE)
        {
            let time = humantime::format_rfc3339_seconds(SystemTime::now());
            terminal::note(format!("[{time}] {}", describe(now, *logged)));
            *logged = now;
        }
    }

    fn disputed(&self, dispute: &OpenDispute) {
        if let Some(doubt) = &dispute.record.doubt {
            terminal::note(format!(
                "a case is in doubt ({}); looking for a failure that is certain",
                doubt.reason
            ));
        }
    }

    fn found(&self, finding: &Finding) {
        if !self.json && !self.keep_going {
            first_sight(self.problem, finding);
        }
        unsaved(finding);
    }

    fn explained(&self, finding: &Finding) {
        let case = digest([&finding.key.solver, &finding.record.smallest().input]);
        let mut shown = lock(&self.shown);
        // Several groups often shrink to one case.
        if !self.json && !shown.contains(&case) {
            in_full(self.problem, finding, finding.is_new && !self.keep_going);
            shown.push(case);
        }
        unsaved(finding);
    }
}

impl Drop for Reporter<'_> {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
