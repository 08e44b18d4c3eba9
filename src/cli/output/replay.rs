//! What became of each saved case that was run again.

use std::path::Path;

use anstyle::Style;

use super::json::{FINDINGS, Failure, ReplayEnd, error_text};
use super::terminal::{self, BAD};
use super::{cases, commands, evidence, finding, fix};
use crate::base::error::Error;
use crate::base::text::{Leniency, counted};
use crate::corpus::Record;
use crate::judge::Judge;
use crate::problem::solver::SolverType;
use crate::session::event::FixSearch;
use crate::session::replay::rerun::{Replayed, Reproduction};
use crate::session::replay::scope::Scope;
use crate::session::replay::{ReplayCounts, ReplayReport};

/// Says so where the cases were chosen by a guess.
pub fn scope(scope: &Scope) {
    match scope {
        Scope::All | Scope::Named(_) => {}
        Scope::Renamed {
            saved_for,
            taken_for,
        } => terminal::warning(format!(
            "these cases were saved for {saved_for}; taking {taken_for} to be the same problem"
        )),
        Scope::ByNumber(puzzle) => terminal::note(format!(
            "replaying only the cases of {puzzle}, by the number in the path; --puzzle chooses another"
        )),
        Scope::BySolver(puzzle) => {
            terminal::note(format!(
                "replaying only the cases of {puzzle}; --puzzle chooses another"
            ));
        }
    }
}

pub fn case(
    path: &Path,
    record: &Record,
    result: &Replayed<'_>,
    search: Option<&FixSearch>,
    json: bool,
) {
    match result {
        Replayed::Agreed | Replayed::Unchecked => {}
        Replayed::Reproduced(reproduction) => failure(path, record, reproduction, search, json),
        Replayed::NeedsNamedProgram => not_run(path, record, json),
        Replayed::Unusable(error) => cases::skipped(error),
    }
}

fn failure(
    path: &Path,
    record: &Record,
    reproduction: &Reproduction<'_>,
    search: Option<&FixSearch>,
    json: bool,
) {
    let Reproduction {
        judge: Judge { problem, solver },
        kind,
        evidence,
        explanation,
    } = reproduction;
    if json {
        let failure = Failure::new(solver.name(), *kind, evidence, *explanation, Some(path));
        let fixes = search.map_or(&[][..], |search| &search.report.fixes);
        return FINDINGS.push(&failure.with_fixes(fixes, search));
    }
    let size = problem.measure.describe(&evidence.input);
    let rest = format!(": {} on {}\ninput ({size}):", solver.name(), path.display());
    terminal::say_styled(&[(BAD, &kind.to_string()), (Style::new(), &rest)]);
    evidence::show(evidence, problem.leniency);
    if let Some(rejection) = &evidence.rejection {
        evidence::field("note:     ", rejection);
    }
    finding::what_to_check(record, evidence);
    terminal::say("");
}

fn not_run(path: &Path, record: &Record, json: bool) {
    let solver = record.solver.as_deref().unwrap_or("your program");
    let mut command = commands::replay(record, path);
    if !matches!(
        record.solver_type,
        Some(SolverType::Program | SolverType::Command)
    ) {
        command += " --solver SOLVER";
    }
    let advice = match record.solver_type {
        Some(SolverType::Closure) => format!(
            "not run: {solver} is in a Rust test, whose `Check::corpus` runs this case first; for another solver:\n  {command}"
        ),
        _ => format!(
            "not run: a saved case never runs a program by itself; to run {solver}:\n  {command}"
        ),
    };
    if json {
        return terminal::note(advice);
    }
    terminal::say(format!("{}\ninput:", path.display()));
    evidence::show(record.smallest(), Leniency::NONE);
    terminal::say(advice + "\n");
}

pub fn finish(report: &ReplayReport, error: Option<&Error>, json: bool) {
    let counts @ ReplayCounts {
        agreed,
        unchecked,
        reproduced,
        not_run,
    } = report.counts;
    let cases = agreed + unchecked + reproduced;
    if json {
        return FINDINGS.finish(&ReplayEnd {
            cases,
            counts,
            error: error_text(error),
        });
    }
    let only_ran = match unchecked {
        0 => String::new(),
        count => format!(", {count} ended normally with no answer to check"),
    };
    terminal::say(format!(
        "{}: {agreed} agreed, {reproduced} failed, {not_run} not run{only_ran}",
        counted(cases + not_run, "saved case")
    ));
    match &report.search {
        Some(search) => fix::afterwards(search),
        None if report.could_look_for_fix => fix::mention(),
        None => {}
    }
}
