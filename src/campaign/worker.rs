//! Generates cases and runs the solvers on them. Workers only raise suspicions; they blame nobody.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::dealer::{AbandonOnPanic, Dealer};
use super::plan::Plan;
use super::presets::Preset;
use crate::corpus::Origin;
use crate::error::{Error, Result};
use crate::judge::{Case, Failure};
use crate::os::pin_worker;
use crate::outcome::{RunCost, RunMode};

/// Long enough that dealing costs nothing, short enough that the ledger is never far behind.
const CHUNK_TIME: Duration = Duration::from_millis(20);
pub(super) const LARGEST_CHUNK: u64 = 1024;

/// A suspect up to this size may queue for the ledger while its worker goes on.
const LIGHT_SUSPECT: usize = 4096;

/// The order of the run: the presets, then the generated cases from `first_ordinal` on.
pub(super) struct Sequence<'a> {
    pub plan: &'a Plan<'a>,
    pub presets: Vec<Preset>,
    pub first_ordinal: u64,
    /// For each solver: it has failed, and the run does not keep going.
    pub retired: Vec<AtomicBool>,
    /// A finding is being shrunk and explained.
    pub explaining: AtomicBool,
}

/// Consecutive cases, of which only the last can have gone wrong.
pub(super) struct Batch {
    pub positions: Range<u64>,
    /// For each bit, the number of cases that exercised that rule.
    pub coverage: [u32; 64],
    pub trouble: Option<Result<Suspect>>,
}

pub(super) struct Suspect {
    pub case: Case,
    pub rules: u64,
    /// By index of the solver.
    pub failures: Vec<(usize, Failure)>,
}

impl Batch {
    fn starting_at(position: u64) -> Self {
        Self { positions: position..position, coverage: [0; 64], trouble: None }
    }

    fn count(&mut self, mut rules: u64) {
        while rules != 0 {
            self.coverage[rules.trailing_zeros() as usize] += 1;
            rules &= rules - 1;
        }
    }
}

impl Sequence<'_> {
    pub fn preset(&self, position: u64) -> Option<&Preset> {
        self.presets.get(usize::try_from(position).ok()?)
    }

    fn ordinal(&self, position: u64) -> u64 {
        self.first_ordinal + (position - self.presets.len() as u64)
    }

    pub fn origin(&self, position: u64) -> Origin {
        let name = self.preset(position).map(|preset| preset.name.clone());
        Origin {
            seed: Some(self.plan.seed),
            profile: Some(self.plan.puzzle.profile_name(self.plan.profile)),
            index: name.is_none().then(|| self.plan.draw(self.ordinal(position)).index),
            name,
        }
    }

    /// Names the case at `position` in an error about it.
    pub fn locate(&self, position: u64, error: Error) -> Error {
        error.at(match self.preset(position) {
            Some(preset) => preset.name.clone(),
            None => self.plan.puzzle.describe_draw(self.plan.draw(self.ordinal(position))),
        })
    }

    /// A finding says which seed it came from, and that must be true.
    pub fn check_repeatable(&self, position: u64, input: &str) -> Result<()> {
        if self.preset(position).is_some()
            || self.plan.puzzle.generate(self.plan.draw(self.ordinal(position)))? == input
        {
            return Ok(());
        }
        let cause = "it is not repeatable: this seed gave two different inputs".to_owned();
        Err(Error::Broken { culprit: "the generator".to_owned(), cause })
    }

    pub fn is_retired(&self, solver: usize) -> bool {
        self.retired[solver].load(Ordering::Relaxed)
    }

    pub fn work(&self, worker: usize, dealer: &Dealer, ledger: &Sender<Batch>) {
        let _guard = AbandonOnPanic(dealer);
        // A program can suddenly get a hundred times slower, by going cold.
        let all_in_process =
            self.plan.solvers.iter().all(|solver| solver.cost() == RunCost::InProcess);
        let largest = if all_in_process { LARGEST_CHUNK } else { 16 };
        if !all_in_process {
            pin_worker(worker, self.plan.jobs);
        }
        let mut size = 1;
        while let Some(chunk) = dealer.claim(|start| self.preset(start).map_or(size, |_| 1)) {
            let (started, is_preset) = (Instant::now(), self.preset(chunk.start).is_some());
            self.work_through(chunk, dealer, ledger);
            let may_grow = started.elapsed() < CHUNK_TIME && !is_preset;
            size = if may_grow { largest.min(size * 2) } else { size.div_ceil(2) };
        }
    }

    fn work_through(&self, chunk: Range<u64>, dealer: &Dealer, ledger: &Sender<Batch>) {
        let mut batch = Batch::starting_at(chunk.start);
        for position in chunk.take_while(|_| !dealer.is_abandoned()) {
            let trouble = self.try_case(position, &mut batch).transpose();
            batch.positions.end = position + 1;
            if let Some(trouble) = trouble {
                let may_queue =
                    self.plan.keep_going && trouble.as_ref().is_ok_and(Suspect::is_light);
                batch.trouble = Some(trouble);
                // A closed channel means that the run is over, which the dealer will say.
                let _ =
                    ledger.send(std::mem::replace(&mut batch, Batch::starting_at(position + 1)));
                if !may_queue {
                    dealer.wait_until_settled(position);
                }
            }
        }
        if !batch.positions.is_empty() {
            let _ = ledger.send(batch);
        }
    }

    fn try_case(&self, position: u64, batch: &mut Batch) -> Result<Option<Suspect>> {
        let puzzle = self.plan.puzzle;
        let (input, mode) = match self.preset(position) {
            Some(preset) if preset.heavy => (preset.input.clone(), RunMode::Cold),
            Some(preset) => (preset.input.clone(), RunMode::Warm),
            None => (puzzle.generate(self.plan.draw(self.ordinal(position)))?, RunMode::Warm),
        };
        let case = Case::answered(puzzle, input)?;
        let mut failures = Vec::new();
        for solver in (0..self.retired.len()).filter(|&solver| !self.is_retired(solver)) {
            if let Some(failure) = self.plan.judge(solver).attempt(&case, mode)? {
                failures.push((solver, failure));
            }
        }
        let rules = puzzle.coverage(&case.input)?;
        batch.count(rules);
        Ok((!failures.is_empty()).then_some(Suspect { case, rules, failures }))
    }
}

impl Suspect {
    pub fn is_light(&self) -> bool {
        self.failures.iter().all(|(_, failure)| {
            let bytes = self.case.input.len() + self.case.expected.len() + failure.output.len();
            bytes <= LIGHT_SUSPECT && !failure.depends_on_load()
        })
    }
}
