//! Generates cases and runs the solvers on them. Workers only raise suspicions; they blame nobody.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::ledger::Ledger;
use super::queue::{AbandonOnPanic, WorkQueue};
use super::schedule::Schedule;
use crate::derived::{DerivedCase, Doubt, Slot, Weight};
use crate::error::Result;
use crate::judge::{Case, Failure};
use crate::os::pin_worker;
use crate::outcome::{RunCost, RunMode};
use crate::shapes::Scale;
use crate::sync::lock;

/// Long enough that claiming work costs nothing, short enough that the ledger is never far behind.
const CHUNK_TIME: Duration = Duration::from_millis(20);
pub(super) const LARGEST_CHUNK: u64 = 1024;

/// A program can suddenly get a hundred times slower, by going cold.
const LARGEST_CHUNK_FOR_PROGRAMS: u64 = 16;

/// A suspect up to this size may queue for the ledger while its worker goes on.
const LIGHT_SUSPECT: usize = 4096;

/// Consecutive cases, of which only the last can have gone wrong or be a derived one.
pub(super) struct Batch {
    pub positions: Range<u64>,
    /// For each bit, the number of cases that exercised that rule.
    pub coverage: [u32; 64],
    pub trouble: Option<Result<Suspect>>,
    pub derived: Option<DerivedRun>,
}

pub(super) struct DerivedRun {
    pub weight: Weight,
    /// The bounds that it reached, or why it was skipped.
    pub outcome: Result<Vec<String>, Doubt>,
}

/// A derived case that the reference has answered.
struct Judged {
    bounds: Vec<String>,
    suspect: Option<Suspect>,
}

impl Batch {
    fn starting_at(position: u64) -> Self {
        Self {
            positions: position..position,
            coverage: [0; 64],
            trouble: None,
            derived: None,
        }
    }

    fn count(&mut self, mut rules: u64) {
        while rules != 0 {
            self.coverage[rules.trailing_zeros() as usize] += 1;
            rules &= rules - 1;
        }
    }
}

pub(super) struct Suspect {
    pub case: Case,
    pub coverage: u64,
    /// By index of the solver.
    pub failures: Vec<(usize, Failure)>,
}

impl Suspect {
    fn is_light(&self) -> bool {
        self.failures.iter().all(|(_, failure)| {
            let bytes = self.case.input.len() + self.case.expected.len() + failure.output.len();
            bytes <= LIGHT_SUSPECT && !failure.depends_on_load()
        })
    }
}

pub(super) struct Worker<'a> {
    pub number: usize,
    pub schedule: &'a Schedule<'a>,
    pub queue: &'a WorkQueue,
    pub ledger: &'a Mutex<Ledger>,
    pub collector: Sender<Batch>,
}

impl Worker<'_> {
    pub fn work(&self) {
        let _guard = AbandonOnPanic(self.queue);
        let (schedule, plan) = (self.schedule, self.schedule.plan);
        let mut largest = LARGEST_CHUNK;
        if plan
            .solvers
            .iter()
            .any(|solver| solver.cost() != RunCost::InProcess)
        {
            largest = LARGEST_CHUNK_FOR_PROGRAMS;
            pin_worker(self.number, plan.jobs);
        }
        let is_known = |position: u64| schedule.known_at(position).is_some();
        let mut size = 1;
        while let Some(chunk) = self
            .queue
            .claim(|start| if is_known(start) { 1 } else { size })
        {
            let (started, start) = (Instant::now(), chunk.start);
            self.work_through(chunk);
            let may_grow = started.elapsed() < CHUNK_TIME && !is_known(start);
            size = if may_grow {
                largest.min(size * 2)
            } else {
                size.div_ceil(2)
            };
        }
    }

    fn work_through(&self, chunk: Range<u64>) {
        let mut batch = Batch::starting_at(chunk.start);
        for position in chunk.take_while(|_| !self.queue.is_abandoned()) {
            let trouble = self.try_case(position, &mut batch).transpose();
            batch.positions.end = position + 1;
            if trouble.is_none() && batch.derived.is_none() {
                continue;
            }
            let may_queue = trouble.as_ref().is_none_or(|trouble| {
                self.schedule.plan.keep_going && trouble.as_ref().is_ok_and(Suspect::is_light)
            });
            batch.trouble = trouble;
            self.hand_in(std::mem::replace(
                &mut batch,
                Batch::starting_at(position + 1),
            ));
            if !may_queue {
                self.queue.wait_until_settled(position);
            }
        }
        if !batch.positions.is_empty() {
            self.hand_in(batch);
        }
    }

    fn hand_in(&self, batch: Batch) {
        // A closed channel means that the run is over, which the queue will say.
        let _ = self.collector.send(batch);
    }

    fn try_case(&self, position: u64, batch: &mut Batch) -> Result<Option<Suspect>> {
        match self.schedule.slot_at(position)? {
            Slot::ForGenerators => self.try_own_case(position, batch),
            Slot::Derived(case) => {
                let weight = Weight::of(&case.input);
                let (outcome, suspect) = match Doubt::excuse(self.try_derived_case(case, weight))? {
                    Ok(Judged { bounds, suspect }) => (Ok(bounds), suspect),
                    Err(doubt) => (Err(doubt), None),
                };
                batch.derived = Some(DerivedRun { weight, outcome });
                Ok(suspect)
            }
            Slot::Empty => {
                batch.derived = Some(DerivedRun {
                    weight: Weight::of(""),
                    outcome: Err(Doubt::NoInput),
                });
                Ok(None)
            }
        }
    }

    fn try_own_case(&self, position: u64, batch: &mut Batch) -> Result<Option<Suspect>> {
        let (schedule, problem) = (self.schedule, self.schedule.plan.problem);
        let is_heavy = schedule
            .known_at(position)
            .is_some_and(|known| known.case.heavy);
        let case = Case::answered(problem, schedule.own_input_at(position)?)?;
        let coverage = problem.coverage(&case.input)?;
        let suspect = self.run_solvers(case, is_heavy, coverage)?;
        batch.count(coverage);
        Ok(suspect)
    }

    fn try_derived_case(
        &self,
        DerivedCase { input, recipe }: DerivedCase,
        weight: Weight,
    ) -> Result<Result<Judged, Doubt>> {
        let plan = self.schedule.plan;
        if lock(self.ledger).is_likely_too_slow(weight) {
            return Ok(Err(Doubt::LikelyTooSlow));
        }
        let case = match Case::derived(plan.problem, input)? {
            Ok(case) => case,
            Err(doubt) => return Ok(Err(doubt)),
        };
        let bounds = plan
            .derived
            .as_ref()
            .map(|derived| derived.bounds_reached(&case.input));
        let is_heavy = matches!(recipe.scale, Scale::Largest(_));
        let suspect = self.run_solvers(case, is_heavy, 0)?;
        Ok(Ok(Judged {
            bounds: bounds.transpose()?.unwrap_or_default(),
            suspect,
        }))
    }

    /// A heavy case runs cold, since a warm run would hide what it costs.
    fn run_solvers(&self, case: Case, is_heavy: bool, coverage: u64) -> Result<Option<Suspect>> {
        let (schedule, plan) = (self.schedule, self.schedule.plan);
        let mode = if is_heavy {
            RunMode::Cold
        } else {
            RunMode::Warm
        };
        let mut failures = Vec::new();
        for solver in (0..plan.solvers.len()).filter(|&solver| !schedule.is_retired(solver)) {
            if let Some(failure) = plan.judge(solver).attempt(&case, mode)? {
                failures.push((solver, failure));
            }
        }
        Ok((!failures.is_empty()).then_some(Suspect {
            case,
            coverage,
            failures,
        }))
    }
}
