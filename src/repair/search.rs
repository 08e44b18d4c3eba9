//! Tries single edits in rounds, the likeliest first, and then second edits on top of the best.
//!
//! The *target* is the failing test that an edit has to fix first. A *partial fix* fixes the target
//! and breaks nothing, though other failures remain.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::coverage::Uncovered;
use super::edit::Edit;
use super::mutants::{Builder, Mutant};
use super::round::{Queue, Round};
use super::suite::Baseline;
use super::symptoms::Symptoms;
use super::tester::Tester;
use super::{Emit, Event, Report, Request, anti_patterns, edits, patch};
use crate::base::error::Result;
use crate::base::sync::parallel_map;
use crate::corpus::Fix;
use crate::program::Program;
use crate::program::build::Source;
use crate::program::syntax::Tree;

pub(crate) const MOST_FIXES: usize = 3;

/// After a fix, an edit that is this much rarer is not worth the wait.
const RUNNER_UP: u32 = 7;

/// If the full test of a fix takes longer than this, no further fix is looked for.
const QUICK_TEST: Duration = Duration::from_secs(2);

/// The number of edits in a round, and in a batch that is screened side by side.
const FIRST_ROUND: usize = 150;
const LATER_ROUNDS: usize = 500;
const BATCH: usize = 32;

/// These costs are in runs on a small case, as is the budget.
const BUILD_COST: u64 = 250;
const FULL_TEST_COST: u64 = 600;

/// A second edit is looked for on top of this many partial fixes.
const PARTIAL_FIXES_TRIED: usize = 3;

/// The budget is counted in runs, so that a busy machine gets the same result. This only keeps a
/// very slow program from taking hours.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

pub(super) struct Search<'a> {
    request: &'a Request<'a>,
    source: &'a Source,
    emit: Emit<'a>,
    tester: Tester<'a>,
    report: &'a mut Report,
    spent: u64,
    started: Instant,
}

/// The search among the single edits of one text.
struct Stage<'a> {
    builder: Builder<'a>,
    target: usize,
    /// The stage ends once the whole search has spent this much.
    allowance: u64,
}

struct Candidate {
    edit: Edit,
    mutant: Mutant,
}

enum Progress {
    Fix(Arc<Program>),
    Partial,
    None,
}

/// What the single edits may spend. The rest of the budget is for second edits.
fn first_allowance(budget: u64) -> u64 {
    budget.saturating_mul(2) / 3
}

impl<'a> Search<'a> {
    pub fn new(
        request: &'a Request<'a>,
        source: &'a Source,
        emit: Emit<'a>,
        report: &'a mut Report,
    ) -> Result<Self> {
        let started = Instant::now();
        Ok(Self {
            request,
            source,
            emit,
            tester: Tester::new(request)?,
            report,
            spent: 0,
            started,
        })
    }

    pub fn first_target(&self) -> Option<usize> {
        self.tester.suite.failing().next()
    }

    pub fn run(&mut self, tree: &Tree, target: usize) -> Result<()> {
        let budget = self.request.budget;
        let partial_fixes = self.single_edits(tree, target, first_allowance(budget))?;
        if !self.report.fixes.is_empty() {
            return Ok(());
        }
        let mut ranked = Vec::new();
        for Candidate { edit, mutant } in partial_fixes.iter().take(4 * PARTIAL_FIXES_TRIED) {
            let (fixed, next_target) = self.tester.measure_partial_fix(mutant)?;
            ranked.extend(next_target.map(|target| (fixed, target, edit)));
        }
        ranked.sort_by_key(|&(fixed, ..)| Reverse(fixed));
        for (_, target, edit) in ranked.into_iter().take(PARTIAL_FIXES_TRIED) {
            if self.report.fixes.is_empty()
                && let Some(edited) = Tree::parse(&edit.applied_to(&tree.text), tree.grammar)
            {
                let allowance = self.spent + budget.saturating_sub(self.spent) / 2;
                self.single_edits(&edited, target, allowance)?;
            }
        }
        Ok(())
    }

    /// Goes on until a round has given a fix, or the allowance is spent. Returns the partial fixes.
    fn single_edits(
        &mut self,
        tree: &Tree,
        target: usize,
        allowance: u64,
    ) -> Result<Vec<Candidate>> {
        let builder = Builder::new(self.request.program, tree)?;
        let stage = Stage {
            builder,
            target,
            allowance,
        };
        let mut queue = self.propose(&stage)?;
        let (mut partial_fixes, mut size) = (Vec::new(), FIRST_ROUND);
        let is_small = self.tester.suite.tests[target].is_small();
        while !queue.is_empty() && self.report.fixes.is_empty() && self.may_go_on(&stage) {
            let round = queue.next_round(if is_small { size } else { size / 3 }, &stage.builder);
            let Some(mutants) = self.build(&stage, &round)? else {
                // The mistake comes and goes with the build, as undefined behaviour does.
                queue.stop_sharing(round);
                continue;
            };
            queue.retry_refused(&round, &mutants);
            let built = round.into_edits().zip(mutants);
            let mut candidates: Vec<Candidate> = built
                .filter_map(|(edit, mutant)| mutant.map(|mutant| Candidate { edit, mutant }))
                .collect();
            candidates.sort_by_key(|candidate| candidate.edit.rarity);
            partial_fixes.extend(self.try_round(&stage, candidates.into())?);
            size = LATER_ROUNDS;
        }
        Ok(partial_fixes)
    }

    /// The edits of the code that the target runs.
    fn propose(&self, stage: &Stage<'_>) -> Result<Queue> {
        let (tree, case) = (
            stage.builder.tree,
            &self.tester.suite.tests[stage.target].case,
        );
        let symptoms = Symptoms::of(self.request, &tree.text, case)?;
        let least_time = self.request.program.time_limit() / 4;
        let time_limit = self.tester.time_limit(stage.target).max(least_time);
        let uncovered = Uncovered::by(&case.input, time_limit, &stage.builder)?;
        let mut edits = edits::propose(tree, &symptoms);
        edits.retain(|edit| !uncovered.holds_all_of(edit));
        Ok(Queue::new(edits))
    }

    /// Notes in the report when the answer is no.
    fn may_go_on(&mut self, stage: &Stage<'_>) -> bool {
        let is_spent = self.spent >= stage.allowance || self.started.elapsed() > LONGEST_SEARCH;
        self.report.was_cut_short |= is_spent;
        !is_spent
    }

    /// A mutant for each edit that compiles, in the round's order. `None` if the shared build, with
    /// no edit switched on, does not behave as the program does.
    fn build(&mut self, stage: &Stage<'_>, round: &Round) -> Result<Option<Vec<Option<Mutant>>>> {
        enum Build<'e> {
            Shared,
            Alone(&'e Edit),
        }
        let mut builds = Vec::from_iter((!round.shared.is_empty()).then_some(Build::Shared));
        builds.extend(round.alone.iter().map(Build::Alone));
        self.spent += BUILD_COST * builds.len() as u64;
        let (builder, tester) = (&stage.builder, &self.tester);
        let built = parallel_map(&builds, self.request.jobs, |build| match build {
            Build::Alone(edit) => Ok(Some(vec![builder.alone(edit)?])),
            Build::Shared => match builder.together(&round.shared)? {
                (Some(control), mutants) if tester.is_faithful(&control, stage.target)? => {
                    Ok(Some(mutants))
                }
                _ => Ok(None),
            },
        });
        let built: Option<Vec<_>> = built.into_iter().collect::<Result<_>>()?;
        Ok(built.map(|mutants| mutants.concat()))
    }

    /// Adds the fixes among the candidates to the report, and returns the partial ones.
    fn try_round(
        &mut self,
        stage: &Stage<'_>,
        mut candidates: VecDeque<Candidate>,
    ) -> Result<Vec<Candidate>> {
        let (mut partial_fixes, mut fixed_places) = (Vec::new(), Vec::new());
        let mut too_rare = u32::MAX;
        while candidates
            .front()
            .is_some_and(|next| next.edit.rarity < too_rare)
            && self.may_go_on(stage)
        {
            let batch = Vec::from_iter(candidates.drain(..BATCH.min(candidates.len())));
            let (tester, tests) = (&self.tester, self.tester.screening_tests(stage.target));
            let screenings = parallel_map(&batch, self.request.jobs, |candidate| {
                tester.screen(&candidate.mutant, &tests)
            });
            self.report.edits += batch.len() as u64;
            (self.emit)(Event::Tried(self.report.edits));
            for (candidate, screening) in batch.into_iter().zip(screenings) {
                let screening = screening?;
                self.spent += screening.cost;
                let place = candidate.edit.splices[0].range.clone();
                if candidate.edit.rarity >= too_rare || fixed_places.contains(&place) {
                    continue;
                }
                match self.assess(stage, &candidate, screening.failed, &tests)? {
                    Progress::Fix(edited) => {
                        self.report_fix(edited.text());
                        fixed_places.push(place);
                        too_rare = too_rare.min(candidate.edit.rarity + RUNNER_UP);
                        if self.report.fixes.len() == MOST_FIXES
                            || self.tester.last_test_took >= QUICK_TEST
                        {
                            too_rare = 0;
                        }
                    }
                    Progress::Partial => partial_fixes.push(candidate),
                    Progress::None => {}
                }
            }
        }
        Ok(partial_fixes)
    }

    /// `failed` is the first of the `screened` tests that the candidate has failed.
    fn assess(
        &mut self,
        stage: &Stage<'_>,
        candidate: &Candidate,
        failed: Option<usize>,
        screened: &[usize],
    ) -> Result<Progress> {
        let tree = stage.builder.tree;
        let is_hopeless =
            |at: usize| at == stage.target || !self.tester.suite.tests[at].was_failed();
        if failed.is_some_and(is_hopeless)
            || anti_patterns::are_added(tree, &candidate.edit.applied_to(&tree.text))
        {
            return Ok(Progress::None);
        }
        if failed.is_some() {
            return Ok(Progress::Partial);
        }
        // The full tests of earlier candidates may have added counterexamples since the screening.
        let mut newer = self.tester.screening_tests(stage.target);
        newer.retain(|at| !screened.contains(at));
        let screening = self.tester.screen(&candidate.mutant, &newer)?;
        self.spent += screening.cost;
        match screening.failed {
            Some(at) => Ok(self.progress_if_failing(stage, at)),
            None => self.test_in_full(stage, candidate),
        }
    }

    fn test_in_full(&mut self, stage: &Stage<'_>, candidate: &Candidate) -> Result<Progress> {
        self.spent += FULL_TEST_COST;
        let edited = match &candidate.mutant {
            Mutant::Alone(program) => Some(Arc::clone(program)),
            _ => stage.builder.as_the_judge_would(&candidate.edit)?,
        };
        let Some(edited) = edited else {
            return Ok(Progress::None);
        };
        (self.emit)(Event::Testing);
        if let Some(at) = self.tester.test_in_full(&edited)? {
            return Ok(self.progress_if_failing(stage, at));
        }
        if self.tester.passes_by_luck(&edited, stage.target) {
            return Ok(Progress::None);
        }
        self.request.stop.check()?;
        Ok(Progress::Fix(edited))
    }

    /// What an edit is worth that has passed its screening and then fails the test `at`.
    fn progress_if_failing(&self, stage: &Stage<'_>, at: usize) -> Progress {
        if at == stage.target || self.tester.suite.tests[at].baseline == Baseline::Passed {
            Progress::None
        } else {
            Progress::Partial
        }
    }

    fn report_fix(&mut self, edited: &str) {
        let Source {
            name, saved, text, ..
        } = self.source;
        let patch = patch::patch(name, saved, text, edited);
        let fix = Fix::new(patch::changes(text, edited), self.tester.tested(), patch);
        let rank = self.report.fixes.len();
        (self.emit)(Event::Found { fix: &fix, rank });
        self.report
            .first_fix_after
            .get_or_insert(self.started.elapsed());
        self.report.fixes.push(fix);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_budget_never_allows_less() {
        let budgets = [0, 30_000, 1 << 62, 1 << 63, u64::MAX];
        assert!(budgets.map(first_allowance).is_sorted());
    }
}
