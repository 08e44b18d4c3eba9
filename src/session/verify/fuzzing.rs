//! Fuzzes the submissions that the tests let through.

use std::time::Duration;

use super::Entrant;
use super::new_tests::NewTests;
use super::report::{Report, Row};
use crate::base::error::Result;
use crate::campaign::{Budget, Plan, Summary};
use crate::problem::Problem;
use crate::problem::solver::Solver;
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
            let mut new_tests = NewTests {
                corpus: self.options.corpus.as_ref(),
                problem,
                survivors: &solvers[..wrong.len() + accepted.len()],
                voters: &voters,
                report,
            };
            error = error.or(new_tests.enter(survivors, summary).err());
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
