//! What the threads of a run share. A run is one round, and one more each time that a solver's
//! warm runs prove misleading, since its cases then start again cold.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::checkpoint::CampaignFolder;
use super::counts::CountedAs;
use super::event::{Activity, Emit};
use super::guide::Seeds;
use super::known::KeyedCase;
use super::ledger::{Entry, Ledger};
use super::plan::Plan;
use super::schedule::Schedule;
use super::second_look::Backlog;
use super::source::ReadyCase;
use super::timing::Stopwatch;
use super::trial::{Batch, ReferenceRun, Trial};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::corpus::Record;
use crate::input::InputModel;
use crate::judge::InDoubt;
use crate::problem::{Origin, Patience, ReferenceKind, Rule, Workload};

pub(super) struct Round<'a> {
    pub plan: &'a Plan<'a>,
    pub schedule: Schedule<'a>,
    pub ledger: Mutex<Ledger>,
    pub folder: Option<&'a CampaignFolder>,
    pub emit: Emit<'a>,
    pub rules: Vec<Rule>,
    /// For each solver: it has failed, and the run does not keep going.
    retired: Vec<AtomicBool>,
    /// The solvers that have run cold from the first case on.
    cold: BTreeSet<String>,
    activity: Mutex<Activity>,
    /// When `--time` is up.
    deadline: Option<Instant>,
    /// For each solver, a token that is shared by whatever may yet become its first finding.
    unsettled: Vec<Arc<()>>,
    /// Whether the first hunt is over.
    pub has_hunted: AtomicBool,
    /// What the hunts make their inputs from, once that has been looked for.
    pub hunting_ground: Mutex<Option<Option<InputModel>>>,
    /// The worst runs of the hunts.
    pub hunted_runs: Mutex<Stopwatch>,
    /// How many workers are waiting for an instrumented build.
    compiling: AtomicUsize,
    pub seeds: Seeds,
    pub backlog: Mutex<Backlog>,
}

impl<'a> Round<'a> {
    pub fn new(
        plan: &'a Plan<'a>,
        mut ledger: Ledger,
        mut known: Vec<KeyedCase>,
        folder: Option<&'a CampaignFolder>,
        emit: Emit<'a>,
    ) -> Self {
        let rules = plan.problem.rule_list();
        for rule in rules.iter().filter(|_| !plan.is_exhaustive()) {
            ledger.coverage.entry(rule.name.to_owned()).or_default();
        }
        if let Some(derived) = plan.source.derived() {
            ledger.derived.get_or_insert_default().source = derived.source().to_owned();
            for bound in derived.bounds() {
                ledger.coverage.entry(bound).or_default();
            }
        }
        if ledger.cases > 0 {
            known.clear();
        }
        let is_retired =
            |name: &str| AtomicBool::new(!plan.keep_going && ledger.has_failed_for_good(name));
        Self {
            plan,
            schedule: Schedule {
                plan,
                known,
                resumed_after: ledger.cases,
            },
            folder,
            emit,
            rules,
            retired: plan
                .solvers
                .iter()
                .map(|solver| is_retired(solver.name()))
                .collect(),
            cold: ledger.cold.clone(),
            activity: Mutex::new(Activity::Cases),
            deadline: plan.deadline_after(ledger.seconds),
            unsettled: plan.solvers.iter().map(|_| Arc::default()).collect(),
            has_hunted: AtomicBool::new(ledger.hunted.is_some()),
            hunting_ground: Mutex::default(),
            hunted_runs: Mutex::new(Stopwatch::new(plan)),
            compiling: AtomicUsize::new(0),
            seeds: Seeds::default(),
            backlog: Mutex::new(Backlog::new(plan)),
            ledger: Mutex::new(ledger),
        }
    }

    pub fn is_retired(&self, solver: usize) -> bool {
        self.retired[solver].load(Ordering::Relaxed)
    }

    pub fn retire(&self, solver: usize) {
        self.retired[solver].store(true, Ordering::Relaxed);
    }

    pub fn solvers_under_test(&self) -> impl Iterator<Item = usize> {
        (0..self.retired.len()).filter(|&solver| !self.is_retired(solver))
    }

    pub fn has_solvers_left(&self) -> bool {
        self.solvers_under_test().next().is_some()
    }

    /// The solvers under test whose warm runs have been contradicted in this round.
    pub fn newly_cold(&self) -> impl Iterator<Item = &str> {
        self.solvers_under_test()
            .map(|solver| &self.plan.solvers[solver])
            .filter(|solver| {
                solver.were_warm_runs_contradicted() && !self.cold.contains(solver.name())
            })
            .map(|solver| solver.name())
    }

    /// Whether the solver is still tested only because its timeout was narrow. It then gets only
    /// small cases.
    pub fn is_known_to_be_slow(&self, solver: usize) -> bool {
        let solver = &self.plan.solvers[solver];
        !self.plan.keep_going
            && solver.as_program().is_some()
            && lock(&self.ledger).has_failed(solver.name())
    }

    /// Marks the time that `work` takes as not spent on new cases.
    pub fn while_busy<T>(&self, activity: Activity, work: impl FnOnce() -> T) -> T {
        *lock(&self.activity) = activity;
        let result = work();
        *lock(&self.activity) = Activity::Cases;
        result
    }

    /// Whether `--time` is up.
    pub fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn activity(&self) -> Activity {
        *lock(&self.activity)
    }

    /// While the result is held, the end of `--time` interrupts nothing, so no finding is lost to it.
    pub fn unsettle(&self, solver: usize) -> Arc<()> {
        Arc::clone(&self.unsettled[solver])
    }

    pub fn may_be_cut_short(&self) -> bool {
        let ledger = lock(&self.ledger);
        let mut solvers = self.plan.solvers.iter().zip(&self.unsettled);
        solvers.all(|(solver, token)| {
            Arc::strong_count(token) == 1 || ledger.has_failed(solver.name())
        })
    }

    /// Marks the time that `work` takes as spent on a build, and not on new cases.
    pub fn while_compiling<T>(&self, work: impl FnOnce() -> T) -> T {
        self.compiling.fetch_add(1, Ordering::Relaxed);
        let result = work();
        self.compiling.fetch_sub(1, Ordering::Relaxed);
        result
    }

    pub fn is_compiling(&self) -> bool {
        self.compiling.load(Ordering::Relaxed) > 0 || self.plan.problem.inputs.is_compiling()
    }

    pub fn ask_reference(&self, ready: &mut ReadyCase) -> Result<Option<Box<ReferenceRun>>> {
        let (problem, case) = (self.plan.problem, &mut ready.case);
        let patience = match ready.patience {
            _ if ready.is_proved => return Ok(None),
            Patience::Share { .. } if self.plan.waits_for_reference => Patience::UnlessHopeless,
            patience => patience,
        };
        case.ask_reference(problem, patience)?;
        let is_logged = match problem.oracle.reference_kind() {
            None | Some(ReferenceKind::BuiltIn) => false,
            Some(ReferenceKind::BruteForce) => case.origin != Origin::Given,
            Some(ReferenceKind::Accepted) => !case.origin.is_users(),
        };
        let tiny = is_logged.then(|| Workload::of(&case.input).if_tiny());
        let has_failed = case.doubt.is_some() && !case.rests_on_the_references(problem);
        Ok(tiny.flatten().map(|tiny| {
            Box::new(ReferenceRun {
                tiny,
                is_too_heavy: case.is_too_heavy(),
                is_answered: case.doubt.is_none(),
                failure: has_failed.then(|| case.clone()),
            })
        }))
    }

    /// Takes the lock once, so that a checkpoint holds all of a batch or none of it.
    pub fn enter_in_ledger(&self, mut batch: Batch, last: Option<(Trial, Vec<Entry>)>) {
        let mut ledger = lock(&self.ledger);
        ledger
            .counts
            .add_checked(batch.routine, &batch.fingerprints, batch.largest);
        if let Some((trial, failures)) = last {
            batch.count_rules(trial.rules);
            self.count_trial(&mut ledger, batch.positions.end - 1, trial);
            for failure in failures {
                ledger.count_failure(failure);
            }
        }
        let counts = self
            .rules
            .iter()
            .map(|rule| (rule.name, batch.rules[rule.bit.ilog2() as usize]));
        let exercised = counts.filter(|&(_, count)| count > 0);
        if let Some(known) = self.schedule.known_at(batch.positions.start) {
            ledger.known += 1;
            ledger.last_known = Some(known.key.clone());
            ledger
                .known_coverage
                .extend(exercised.map(|(name, _)| name.to_owned()));
            return;
        }
        ledger.cases += batch.positions.end - batch.positions.start;
        for (name, count) in exercised {
            if let Some(total) = ledger.coverage.get_mut(name) {
                *total += u64::from(count);
            }
        }
    }

    fn count_trial(&self, ledger: &mut Ledger, position: u64, trial: Trial) {
        if let Some(given_up) = trial.given_up {
            lock(&self.backlog).add(position, *given_up);
        }
        if let Some(observed) = trial.observed {
            self.learn_from(ledger, position, *observed);
        }
        ledger
            .counts
            .add(&trial.counted_as, trial.fingerprint, trial.size);
        if let Some(reference_run) = &trial.reference_run {
            ledger.reference.add(
                reference_run,
                self.record_of_tiny_failure(position, reference_run),
            );
        }
        let Some(bounds) = trial.bounds else { return };
        let tally = ledger.derived.get_or_insert_default();
        tally.cases += 1;
        if let CountedAs::Skipped(reason) = &trial.counted_as {
            return tally.skip(self.schedule.index_at(position), reason);
        }
        for bound in bounds {
            *ledger.coverage.entry(bound).or_default() += 1;
        }
    }

    fn record_of_tiny_failure(
        &self,
        position: u64,
        reference_run: &ReferenceRun,
    ) -> Option<Record> {
        let case = reference_run.failure.as_ref()?;
        let doubtful = InDoubt {
            doubt: case.doubt.clone()?,
            failure: None,
        };
        let record = Record::plain(
            self.plan.problem,
            self.schedule.id(position, case.origin),
            case,
        );
        Some(record.in_doubt(self.plan.solvers.first()?.as_ref(), case, &doubtful))
    }
}
