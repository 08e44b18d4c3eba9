//! Fuzzes the submissions that the tests let through, and saves new tests for those that fail.

use std::time::Duration;

use super::Entrant;
use super::poll::{Poll, poll};
use super::report::{Counterexample, OnFuzzing, Report, Row};
use crate::base::error::{Error, Result};
use crate::campaign::ledger::DoubtfulCase;
use crate::campaign::{Budget, Summary};
use crate::corpus::Record;
use crate::judge::{Case, Judge, Verdict};
use crate::problem::solver::Solver;
use crate::problem::{Legality, Problem};
use crate::program::outcome::Kind;
use crate::session::Session;
use crate::session::fuzz::Fuzz;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

impl Session {
    pub(super) fn fuzz_survivors(
        &self,
        problem: &Problem,
        mut entrants: Vec<Entrant>,
        mut fuzz: Fuzz,
        report: &mut Report,
    ) -> Result<()> {
        entrants.sort_by_key(|(row, _)| !report.rows[*row].has_passed_the_tests());
        let solvers = Vec::from_iter(entrants.into_iter().map(|(_, solver)| solver));
        let survivors = report.rows.iter().filter(|row| row.has_passed_the_tests());
        let survivors = &solvers[..survivors.count()];
        if survivors.is_empty() || fuzz.budget == Some(Budget::Cases(0)) {
            return Ok(());
        }
        fuzz.budget.get_or_insert(Budget::Time(DEFAULT_TIME));
        fuzz.has_run_tests = true;
        let (seed, summary) = self.run_and_then(
            problem,
            &fuzz,
            || Ok(survivors),
            |plan, summary| Ok((plan.seed, summary)),
        )?;
        (report.seed, report.cases) = (Some(seed), summary.ledger.cases);
        let is_voter = |solver: &&dyn Solver| {
            let mut rows = report.rows.iter();
            rows.any(|row| row.path == solver.name() && gives_right_answers(row))
        };
        let voters = Vec::from_iter(solvers.iter().map(Box::as_ref).filter(is_voter));
        Outcomes {
            session: self,
            problem,
            survivors,
            voters,
            rows: &mut report.rows,
        }
        .enter(summary)
    }
}

/// An accepted submission does, and so does one that is only too slow.
fn gives_right_answers(row: &Row) -> bool {
    let is_only_slow = row.promise.required == [Kind::Timeout];
    row.keeps_promise() == Some(true) && (row.promise.is_accepted() || is_only_slow)
}

/// Turns what a run has found into rows.
struct Outcomes<'a> {
    session: &'a Session,
    problem: &'a Problem,
    survivors: &'a [Box<dyn Solver>],
    voters: Vec<&'a dyn Solver>,
    rows: &'a mut [Row],
}

impl Outcomes<'_> {
    fn enter(&mut self, summary: Summary) -> Result<()> {
        for finding in &summary.findings {
            let form = finding.record.smallest();
            let case = match form.basis.has_answer() {
                true => form.case(self.problem)?.expecting(form.expected.clone()),
                false => form.case(self.problem)?.answered(self.problem)?,
            };
            self.blame(&finding.key.solver, finding.key.kind, &case, false)?;
        }
        summary.error.map_or(Ok(()), Err)?;
        let mut error = summary.no_verdict.filter(|_| summary.doubts.is_empty());
        for doubtful in &summary.doubts {
            if !self.settle(doubtful)? {
                let (doubt, form) = (doubtful.record.doubt.as_ref(), &doubtful.record.original);
                error = error.or(doubt.map(|doubt| doubt.error(doubtful.solver(), &form.input)));
            }
        }
        if summary.ledger.cases == 0 && self.rows.iter().any(is_open) {
            let cause = "no case could be made, so only the tests were run".to_owned();
            error = error.or(Some(Error::NothingFound(cause)));
        }
        let has_no_verdict = |row: &Row| {
            let mut doubts = summary.doubts.iter();
            error.is_some()
                && (summary.doubts.is_empty() || doubts.any(|it| it.solver() == row.path))
        };
        for row in self
            .rows
            .iter_mut()
            .filter(|row| is_open(row) && !has_no_verdict(row))
        {
            row.on_fuzzing = OnFuzzing::Passed;
        }
        error.map_or(Ok(()), Err)
    }

    /// Returns whether the poll has shown who is wrong.
    fn settle(&mut self, doubtful: &DoubtfulCase) -> Result<bool> {
        // Only the file has a long input whole.
        let saved = doubtful.file.as_deref().map(Record::load).transpose()?;
        let record = saved.as_ref().unwrap_or(&doubtful.record);
        let (problem, case) = (self.problem, record.original.case(self.problem)?);
        if case.legality == Legality::Guessed {
            return Ok(false);
        }
        match poll(problem, &self.voters, &case.input)? {
            Poll::Silent => Ok(false),
            Poll::Split(names) => {
                for name in names {
                    self.blame(&name, Kind::WrongAnswer, &case, true)?;
                }
                Ok(true)
            }
            Poll::Answer(answer) => {
                let (case, mut is_settled) = (case.expecting(answer), true);
                for solver in self.survivors.iter().map(Box::as_ref) {
                    match (Judge { problem, solver }).try_plainly(&case)? {
                        Verdict::Fail(failure) => {
                            self.blame(solver.name(), failure.kind, &case, false)?
                        }
                        Verdict::Pass => {}
                        Verdict::InDoubt(_) | Verdict::Unchecked => is_settled = false,
                    }
                }
                Ok(is_settled)
            }
        }
    }

    /// A submission's first counterexample is the one that is kept.
    fn blame(&mut self, name: &str, kind: Kind, case: &Case, is_disputed: bool) -> Result<()> {
        let Some(row) = self
            .rows
            .iter_mut()
            .find(|row| row.path == name && is_open(row))
        else {
            return Ok(());
        };
        // An interactor needs an answer file, though nothing is in it.
        let is_answered = case.doubt.is_none() && !is_disputed;
        let answer = is_answered.then_some(case.expected.as_str());
        let corpus = self.session.options.corpus.as_ref();
        let file = corpus.map(|corpus| corpus.keep_test(&self.problem.name, &case.input, answer));
        let (file, saved) = match file.transpose() {
            Ok(file) => (file, Ok(())),
            Err(error) => (None, Err(error)),
        };
        row.on_fuzzing = OnFuzzing::Failed(Counterexample {
            kind,
            input: case.input.clone(),
            legality: case.legality,
            is_disputed,
            file,
        });
        saved
    }
}

fn is_open(row: &Row) -> bool {
    row.has_passed_the_tests() && matches!(row.on_fuzzing, OnFuzzing::NotRun)
}
