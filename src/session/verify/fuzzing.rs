//! Fuzzes the submissions that the tests let through, and saves new tests for those that fail.

use std::time::Duration;

use super::Entrant;
use super::poll::{Poll, poll};
use super::report::{Counterexample, OnFuzzing, Report, Row};
use crate::base::error::{Error, Result};
use crate::campaign::ledger::DoubtfulCase;
use crate::campaign::{Budget, Plan, Summary};
use crate::corpus::Record;
use crate::judge::{Case, Judge, Verdict};
use crate::problem::solver::Solver;
use crate::problem::{Legality, Problem};
use crate::program::outcome::Kind;
use crate::session::Session;
use crate::session::fuzz::Fuzz;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

/// A hunt for the slowest input takes seconds, so accepted submissions get one only with this much
/// time for each.
const TIME_FOR_A_HUNT: Duration = Duration::from_secs(15);

/// The wrong submissions go first and by themselves, so that no slow accepted one holds them up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Wrong,
    Accepted,
    CaughtByATest,
}

impl Group {
    fn of(row: &Row) -> Self {
        match (row.has_passed_the_tests(), row.promise.required.is_empty()) {
            (false, _) => Self::CaughtByATest,
            (true, false) => Self::Wrong,
            (true, true) => Self::Accepted,
        }
    }
}

impl Session {
    pub(super) fn fuzz_survivors(
        &self,
        problem: &Problem,
        mut entrants: Vec<Entrant>,
        fuzz: &Fuzz,
        report: &mut Report,
    ) -> Result<()> {
        let budget = fuzz.budget.unwrap_or(Budget::Time(DEFAULT_TIME));
        if budget == Budget::Cases(0) {
            return Ok(());
        }
        entrants.sort_by_key(|(row, _)| Group::of(&report.rows[*row]));
        let (rows, solvers): (Vec<usize>, Vec<Box<dyn Solver>>) = entrants.into_iter().unzip();
        let rows = Vec::from_iter(rows.into_iter().map(|row| &report.rows[row]));
        let end_of = |group| rows.partition_point(|row| Group::of(row) <= group);
        let (wrong, accepted) = solvers[..end_of(Group::Accepted)].split_at(end_of(Group::Wrong));
        let voters = solvers
            .iter()
            .zip(&rows)
            .filter(|(_, row)| gives_right_answers(row));
        let voters = Vec::from_iter(voters.map(|(solver, _)| solver.as_ref()));
        let must_be_hunted = |row: &&Row| !row.promise.required.contains(&Kind::WrongAnswer);
        let has_a_slow_one = rows[..wrong.len()].iter().any(must_be_hunted);

        let (mut spent, mut error) = (Duration::ZERO, None);
        for (name, survivors, is_last) in [("wrong", wrong, false), ("accepted", accepted, true)] {
            if survivors.is_empty() {
                continue;
            }
            let (budget, hunts) = match budget {
                Budget::Time(all) if is_last => {
                    let left = all.saturating_sub(spent).max(all / 3);
                    (
                        Budget::Time(left),
                        left / survivors.len() as u32 >= TIME_FOR_A_HUNT,
                    )
                }
                Budget::Time(all) => (Budget::Time(all - all / 3), has_a_slow_one),
                cases => (cases, !is_last && has_a_slow_one),
            };
            let fuzz = Fuzz {
                budget: Some(budget),
                seed: fuzz.seed.or(report.seed),
                campaign: fuzz.campaign.as_ref().map(|folder| folder.join(name)),
                has_run_tests: true,
                no_hunts: !hunts,
                ..fuzz.clone()
            };
            let conclude = |plan: &Plan<'_>, summary: Summary| Ok((plan.seed, summary));
            let (seed, summary) = self.run_and_then(problem, &fuzz, || Ok(survivors), conclude)?;
            (report.seed, report.cases) = (Some(seed), report.cases + summary.ledger.cases);
            spent = Duration::try_from_secs_f64(summary.ledger.seconds).unwrap_or_default();
            let mut outcomes = Outcomes {
                session: self,
                problem,
                survivors,
                voters: &voters,
                rows: &mut report.rows,
            };
            error = error.or(outcomes.enter(summary).err());
            self.stop.check()?;
        }
        error.map_or(Ok(()), Err)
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
    voters: &'a [&'a dyn Solver],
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
        let is_fuzzed = |row: &&mut Row| self.survivors.iter().any(|it| it.name() == row.path);
        for row in self
            .rows
            .iter_mut()
            .filter(is_fuzzed)
            .filter(|row| is_open(row))
        {
            if summary.ledger.cases == 0 {
                let cause = "no case could be made, so only the tests were run".to_owned();
                return Err(error.unwrap_or(Error::NothingFound(cause)));
            }
            let is_in_doubt = summary.doubts.iter().any(|it| it.solver() == row.path);
            if error.is_none() || !summary.doubts.is_empty() && !is_in_doubt {
                row.on_fuzzing = OnFuzzing::Passed;
            }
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
        match poll(problem, self.voters, &case.input)? {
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
