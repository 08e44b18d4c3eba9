//! Goes back to the lightest cases that the reference has given up, with far more time for each. So a
//! mistake is still found that shows only on inputs which take a brute force a second or two.

use std::collections::BTreeMap;
use std::time::Duration;

use super::case_loop::decide_and_save;
use super::counts::InputSize;
use super::event::Activity;
use super::failures;
use super::finding::Finding;
use super::plan::{Budget, Plan};
use super::round::Round;
use super::trial::Suspect;
use crate::base::error::Result;
use crate::base::sync::{lock, parallel_map};
use crate::judge::{Case, Scrutiny};
use crate::problem::{Patience, Workload};
use crate::program::outcome::RunMode;

/// The reference's time for one case, and for all those of one look.
const FOR_A_CASE: Duration = Duration::from_secs(2);
const FOR_A_LOOK: Duration = Duration::from_secs(12);

/// So many cases run side by side, whatever the number of threads. A look ends when all are given up.
const AT_ONCE: usize = 2;

const MOST_CASES: usize = 512;
const MOST_BYTES: usize = 12 << 20;
pub(super) const LARGEST_KEPT: usize = 256 << 10;

/// A long run takes its first look after this many seconds, and each later one at thrice the last's.
const FIRST_LOOK: f64 = 30.0;

pub(super) struct GivenUpCase {
    pub case: Case,
    /// No lighter case has been counted in its place.
    pub is_counted: bool,
}

pub(super) struct Backlog {
    /// By their weight and their position.
    cases: BTreeMap<(u64, u64), GivenUpCase>,
    /// In the ledger's seconds.
    next_look: f64,
}

impl Backlog {
    pub fn new(plan: &Plan<'_>) -> Self {
        let next_look = match plan.budget {
            Budget::Time(time) => FIRST_LOOK.min(time.as_secs_f64() / 2.0),
            Budget::Forever => FIRST_LOOK,
            Budget::Brief | Budget::Cases(_) => f64::INFINITY,
        };
        Self {
            cases: BTreeMap::new(),
            next_look,
        }
    }

    pub fn add(&mut self, position: u64, given_up: GivenUpCase) {
        let input = &given_up.case.input;
        if self.cases.values().all(|other| other.case.input != *input) {
            self.cases
                .insert((Workload::of(input).weight(), position), given_up);
        }
        while self.cases.len() > MOST_CASES || self.bytes() > MOST_BYTES {
            self.cases.pop_last();
        }
    }

    fn bytes(&self) -> usize {
        self.cases.values().map(|it| it.case.input.len()).sum()
    }
}

/// `is_last_chance` once the cases are over.
pub(super) fn take_if_due(
    round: &Round<'_>,
    findings: &mut Vec<Finding>,
    is_last_chance: bool,
) -> Result<()> {
    let (seconds, mut backlog) = (lock(&round.ledger).seconds, lock(&round.backlog));
    if !is_last_chance && seconds < backlog.next_look {
        return Ok(());
    }
    backlog.next_look = 3.0 * seconds;
    let cases = Vec::from_iter(std::mem::take(&mut backlog.cases));
    drop(backlog);
    let mut spent = Duration::ZERO;
    for batch in cases.chunks(AT_ONCE) {
        if spent > FOR_A_LOOK || round.is_late() || !round.has_solvers_left() {
            break;
        }
        let ask = |(_, given_up): &(_, GivenUpCase)| {
            (given_up.case.clone()).answered_with(round.plan.problem, Patience::Brief(FOR_A_CASE))
        };
        let answered = round.while_busy(Activity::Waiting, || {
            parallel_map(batch, round.plan.jobs, ask)
        });
        let mut is_hopeless = true;
        for (case, ((_, position), given_up)) in answered.into_iter().zip(batch) {
            let case = case?;
            spent += case.reference_time;
            is_hopeless &= case.is_too_heavy();
            if case.doubt.is_none() {
                check(round, findings, *position, case, given_up.is_counted)?;
            }
        }
        if is_hopeless {
            break;
        }
    }
    failures::shrink_and_explain(round, findings)
}

fn check(
    round: &Round<'_>,
    findings: &mut Vec<Finding>,
    position: u64,
    case: Case,
    is_counted: bool,
) -> Result<()> {
    let suspect = Suspect::new(round.plan.problem, case)?;
    let (case, mut is_in_doubt) = (&suspect.case, false);
    for solver in round.solvers_under_test() {
        let _unsettled = round.unsettle(solver);
        let verdict = (round.plan.judge(solver)).try_case(case, RunMode::Warm, Scrutiny::OneRun)?;
        let id = || round.schedule.id_of_finding(position, case);
        let (entry, doubt) = decide_and_save(round, findings, solver, id, &suspect, verdict)?;
        entry
            .into_iter()
            .for_each(|entry| lock(&round.ledger).count_failure(entry));
        is_in_doubt |= doubt.is_some();
    }
    if is_counted && !is_in_doubt {
        let has_text = !case.expected.trim_start().is_empty();
        lock(&round.ledger)
            .counts
            .check_late(InputSize::of(&case.input), has_text);
    }
    Ok(())
}
