//! The guided search's part in a round: which cases are its own, and what it learns from each.

use std::sync::{Arc, OnceLock};

use super::event::Event;
use super::ledger::Ledger;
use super::round::Round;
use super::search::{GENERATION, Learned, Sighting, Subject, Target};
use super::source::ReadyCase;
use super::trial::Trial;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::input::description::LARGEST_MUTANT;
use crate::input::shapes::Scale;
use crate::judge::Case;
use crate::problem::Origin;
use crate::program::outcome::SanitizerReport;

/// This many generated cases go before the search. They show most mistakes, and need no further build.
pub(super) const UNGUIDED_CASES: u64 = 300;

/// What a worker needs for one case of the search.
pub(super) struct Guide {
    learned: Arc<Learned>,
    index: u64,
    /// How many cases of the search come before it.
    ordinal: u64,
}

/// What the search has seen of one case.
#[derive(Default)]
pub(super) struct Observed {
    pub is_mutant: bool,
    pub sightings: Vec<Sighting>,
    /// For each solver that has had no report yet, with its index.
    pub leads: Vec<(usize, Case, SanitizerReport)>,
}

/// The problem's small known inputs, which the search begins with.
#[derive(Default)]
pub(super) struct Seeds(OnceLock<Vec<String>>);

impl Round<'_> {
    /// How many cases of the search come before this position, if it is one of them.
    pub fn ordinal_in_search(&self, position: u64) -> Option<u64> {
        let ordinal = self.schedule.generated_before(position)?;
        ordinal
            .checked_sub(UNGUIDED_CASES)
            .filter(|_| self.plan.is_guided)
    }

    /// The last position that must be settled before this one can be made, if there is one.
    pub fn end_of_last_generation(&self, position: u64) -> Option<u64> {
        position.checked_sub(self.ordinal_in_search(position)? % GENERATION + 1)
    }

    pub fn guide_at(&self, position: u64) -> Option<Guide> {
        let ordinal = self.ordinal_in_search(position)?;
        let search = &lock(&self.ledger).search;
        Some(Guide {
            learned: (search.as_ref())
                .map_or_else(Arc::default, |search| Arc::clone(&search.learned)),
            index: self.schedule.index_at(position),
            ordinal,
        })
    }

    /// `None` if the case is to be a fresh one.
    pub fn guided_case(&self, guide: &Guide) -> Result<Option<ReadyCase>> {
        let (plan, problem) = (self.plan, self.plan.problem);
        if let Some(seed) = self.seeds().get(guide.ordinal as usize) {
            return Ok(Some(ReadyCase::new(Case::new(
                problem,
                seed.clone(),
                Origin::Mutated,
            ))));
        }
        let target = Target {
            problem,
            derived: plan.source.derived(),
            programs: &Vec::from_iter(plan.solvers.iter().map(|solver| solver.as_program())),
            seed: plan.seed,
        };
        let mutant = guide.learned.mutant(target, guide.index)?;
        Ok(mutant.map(|mutant| ReadyCase {
            aim: Some(mutant.aim),
            ..ReadyCase::new(Case::new(problem, mutant.input, Origin::Mutated))
        }))
    }

    /// A small case that the reference gives up has shown little, so a lighter one takes its place.
    pub fn stand_in_for(&self, trial: &Trial) -> Result<Option<ReadyCase>> {
        let derived = self.plan.source.derived().filter(|_| self.plan.is_guided);
        let (Some(derived), Some(given_up)) = (derived, &trial.given_up) else {
            return Ok(None);
        };
        Ok(derived
            .lighter_than(&given_up.case.input)?
            .map(|input| ReadyCase {
                scale: Some(Scale::Tiny),
                ..ReadyCase::new(Case::new(self.plan.problem, input, Origin::Mutated))
            }))
    }

    /// Names the case at `position` in an error about it.
    pub fn locate(&self, position: u64, error: Error) -> Error {
        match self.guide_at(position) {
            Some(guide) if !matches!(self.guided_case(&guide), Ok(None)) => error.at(format!(
                "guided case {} of seed {}",
                guide.index, self.plan.seed
            )),
            _ => self.schedule.locate(position, error),
        }
    }

    fn seeds(&self) -> &[String] {
        self.seeds.0.get_or_init(|| {
            let mut samples = self.plan.problem.inputs.samples();
            samples.retain(|input| self.plan.known && input.len() <= LARGEST_MUTANT);
            samples.sort_by_key(String::len);
            samples.truncate(GENERATION as usize / 2);
            samples
        })
    }

    /// Looks at a case that the solver has passed. A sanitizer's report on it makes it a lead.
    pub fn observe(
        &self,
        guide: &Guide,
        ready: &ReadyCase,
        (solver, output): (usize, &str),
        observed: &mut Observed,
    ) -> Result<()> {
        let program = self.plan.solvers[solver].as_program();
        let program =
            program.filter(|program| self.while_compiling(|| program.build_instrumented()));
        let subject = Subject {
            case: &ready.case,
            index: guide.index,
            aim: ready.aim,
        };
        let is_lead = || {
            let (under_test, input) = (&self.plan.solvers[solver], &ready.case.input);
            let is_lead = (under_test.as_program())
                .is_some_and(|program| program.trips_the_sanitizers(input));
            if is_lead
                && !lock(&self.ledger)
                    .undefined_behaviour
                    .contains_key(under_test.name())
            {
                let report = under_test.undefined_behaviour(input);
                observed
                    .leads
                    .extend(report.map(|report| (solver, ready.case.clone(), report)));
            }
            is_lead
        };
        let sighting = (guide.learned).observe(subject, (solver, program), output, is_lead)?;
        observed.sightings.extend(sighting);
        Ok(())
    }

    /// Enters the ledger's latest case in its search.
    pub fn learn_from(&self, ledger: &mut Ledger, position: u64, observed: Observed) {
        let Some(ordinal) = self.ordinal_in_search(position) else {
            return;
        };
        let search = ledger.search.get_or_insert_default();
        search.mutants += u64::from(observed.is_mutant);
        // A worker may have run a solver that an earlier case was about to retire.
        for sighting in observed.sightings {
            if !self.is_retired(sighting.solver) {
                search.note(sighting, ledger.seconds);
            }
        }
        if ordinal % GENERATION == GENERATION - 1 {
            search.learn();
            search.forget_solvers(|solver| self.is_retired(solver));
        }
    }

    /// Keeps a solver's first report for the summary, and warns of it.
    pub fn note_undefined_behaviour(
        &self,
        solver: usize,
        position: u64,
        case: &Case,
        report: &SanitizerReport,
    ) {
        let name = self.plan.solvers[solver].name();
        if lock(&self.ledger).note_undefined_behaviour(name, &case.input, report) {
            let id = &self.schedule.id(position, case.origin);
            (self.emit)(Event::UndefinedBehaviour(report, id, &case.input));
        }
    }
}
