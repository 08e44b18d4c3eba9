//! What became of each saved case that was run again.

use std::path::Path;

use anstyle::Style;

use super::fix::Searched;
use super::json::{Failure, ReplayCounts, error_text};
use super::json_stream::JsonStream;
use super::terminal::{self, BAD};
use super::{commands, evidence};
use crate::base::error::Error;
use crate::base::text::{Leniency, counted};
use crate::corpus::Record;
use crate::problem::solver::SolverType;
use crate::session::replay::{Replayed, Reproduction, Scope};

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

pub struct Tally {
    json: Option<JsonStream>,
    pub agreed: u64,
    pub unchecked: u64,
    pub reproduced: u64,
    pub not_run: u64,
}

impl Tally {
    pub fn start(json: bool) -> Self {
        Self {
            json: json.then(|| JsonStream::start("findings")),
            agreed: 0,
            unchecked: 0,
            reproduced: 0,
            not_run: 0,
        }
    }

    pub fn add(
        &mut self,
        path: &Path,
        record: &Record,
        replayed: Replayed<'_>,
        searched: Option<&Searched>,
    ) {
        match replayed {
            Replayed::Agreed => self.agreed += 1,
            Replayed::Unchecked => self.unchecked += 1,
            Replayed::Reproduced(reproduction) => self.show_failure(path, &reproduction, searched),
            Replayed::NeedsConsent => self.show_without_running(path, record),
            Replayed::Unusable(error) => self.skip(&error.at(path.display())),
        }
    }

    pub fn skip(&mut self, error: &Error) {
        terminal::error(format!("skipped: {error}"));
        self.not_run += 1;
    }

    fn show_failure(
        &mut self,
        path: &Path,
        reproduction: &Reproduction<'_>,
        searched: Option<&Searched>,
    ) {
        let Reproduction {
            problem,
            solver,
            kind,
            evidence,
            explanation,
        } = reproduction;
        self.reproduced += 1;
        if let Some(json) = &mut self.json {
            let failure = Failure::new(solver, *kind, evidence, *explanation, Some(path));
            let fixes = searched.map_or(&[][..], |searched| &searched.report.fixes);
            return json.push(&failure.with_fixes(fixes, searched));
        }
        let size = problem.measure.describe(&evidence.input);
        let rest = format!(": {solver} on {}\ninput ({size}):", path.display());
        terminal::say_styled(&[(BAD, &kind.to_string()), (Style::new(), &rest)]);
        evidence::show(evidence, problem.leniency);
        if let Some(rejection) = &evidence.rejection {
            evidence::field("note:     ", rejection);
        }
        terminal::say("");
    }

    fn show_without_running(&mut self, path: &Path, record: &Record) {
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
        self.not_run += 1;
        if self.json.is_some() {
            return terminal::note(advice);
        }
        terminal::say(format!("{}\ninput:", path.display()));
        evidence::show(record.smallest(), Leniency::NONE);
        terminal::say(advice + "\n");
    }

    pub fn finish(self, error: Option<&Error>) {
        let Self {
            agreed,
            unchecked,
            reproduced,
            not_run,
            json,
        } = self;
        let cases = agreed + unchecked + reproduced;
        let only_ran = match unchecked {
            0 => String::new(),
            count => format!(", {count} ended normally with no answer to check"),
        };
        match json {
            Some(json) => json.finish(&ReplayCounts {
                cases,
                agreed,
                unchecked,
                reproduced,
                not_run,
                error: error_text(error),
            }),
            None => terminal::say(format!(
                "{}: {agreed} agreed, {reproduced} failed, {not_run} not run{only_ran}",
                counted(cases + not_run, "saved case")
            )),
        }
    }
}
