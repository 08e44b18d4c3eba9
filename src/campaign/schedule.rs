//! The order of a run: the known cases, then the generated ones. Each has a position in it.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::known::KeyedCase;
use super::plan::Plan;
use crate::base::error::{Error, Result};
use crate::base::text::clip;
use crate::corpus::CaseId;
use crate::input::derived::Slot;
use crate::judge::Case;
use crate::problem::{Draw, Origin};

pub(super) struct Schedule<'a> {
    pub plan: &'a Plan<'a>,
    pub known: Vec<KeyedCase>,
    /// How many cases were generated before the campaign resumed.
    pub first_ordinal: u64,
    /// For each solver: it has failed, and the run does not keep going.
    pub retired: Vec<AtomicBool>,
    /// The solvers that have run cold from the first case on.
    pub cold: BTreeSet<String>,
    /// A finding is being shrunk and explained.
    pub explaining: AtomicBool,
}

impl Schedule<'_> {
    pub fn known_at(&self, position: u64) -> Option<&KeyedCase> {
        self.known.get(usize::try_from(position).ok()?)
    }

    /// For a position past the known cases.
    pub fn draw_at(&self, position: u64) -> Draw {
        self.plan
            .draw(self.first_ordinal + (position - self.known.len() as u64))
    }

    /// `ForGenerators` also stands for a known case.
    pub fn slot_at(&self, position: u64) -> Result<Slot> {
        match (&self.plan.derived, self.known_at(position)) {
            (Some(derived), None) => derived.slot(self.plan.seed, self.draw_at(position).index),
            _ => Ok(Slot::ForGenerators),
        }
    }

    /// For a case that is not derived.
    pub fn own_case_at(&self, position: u64) -> Result<Case> {
        let problem = self.plan.problem;
        Ok(match (self.known_at(position), &self.plan.exhaustive) {
            (Some(known), _) => known.case.clone(),
            (None, None) => Case::new(
                problem,
                problem.inputs.generate(self.draw_at(position))?,
                Origin::Generated,
            ),
            (None, Some(inputs)) => {
                let mut input = String::new();
                inputs.write(self.draw_at(position).index, &mut input);
                Case::new(problem, input, Origin::Listed)
            }
        })
    }

    pub fn proved_answer_at(&self, position: u64) -> Option<String> {
        self.plan
            .exhaustive
            .as_ref()?
            .proved_answer(self.draw_at(position).index)
    }

    /// The position after the last, if the run has a set number of cases.
    pub fn end(&self) -> Option<u64> {
        let to_generate = self.plan.quota()?.saturating_sub(self.first_ordinal);
        Some(to_generate.saturating_add(self.known.len() as u64))
    }

    pub fn id(&self, position: u64, origin: Origin) -> CaseId {
        let name = self.known_at(position).map(|known| known.name.clone());
        CaseId {
            seed: self.plan.exhaustive.is_none().then_some(self.plan.seed),
            profile: Some(self.plan.profile_name()),
            index: name.is_none().then(|| self.draw_at(position).index),
            derived_from: self
                .plan
                .derived
                .as_ref()
                .filter(|_| origin == Origin::Derived && name.is_none())
                .map(|derived| derived.source().to_owned()),
            name,
            ..CaseId::default()
        }
    }

    /// Names the case at `position` in an error about it.
    pub fn locate(&self, position: u64, error: Error) -> Error {
        match self.known_at(position) {
            Some(known) => error.at(&known.name),
            None if self.plan.exhaustive.is_some() => {
                let input = self
                    .own_case_at(position)
                    .map_or(String::new(), |case| case.input);
                error.at(format!("on the input {:?}", clip(&input, 200)))
            }
            None if !matches!(self.slot_at(position), Ok(Slot::ForGenerators)) => {
                let Draw { seed, index, .. } = self.draw_at(position);
                error.at(format!("derived case {index} of seed {seed}"))
            }
            None => error.at(self
                .plan
                .problem
                .inputs
                .describe_draw(self.draw_at(position))),
        }
    }

    /// A finding also says which program made its input, and whether that will do so again.
    pub fn id_of_finding(&self, position: u64, case: &Case) -> Result<CaseId> {
        let mut id = self.id(position, case.origin);
        if case.origin == Origin::Generated && self.known_at(position).is_none() {
            id.provenance = self
                .plan
                .problem
                .inputs
                .provenance(self.draw_at(position), &case.input)?;
        }
        Ok(id)
    }

    /// The solvers still under test whose warm runs have been contradicted since the run began.
    pub fn newly_cold(&self) -> impl Iterator<Item = &str> {
        let solvers = self.plan.solvers.iter().enumerate();
        solvers
            .filter(|(index, solver)| {
                solver.were_warm_runs_contradicted() && !self.is_retired(*index)
            })
            .map(|(_, solver)| solver.name())
            .filter(|name| !self.cold.contains(*name))
    }

    pub fn is_retired(&self, solver: usize) -> bool {
        self.retired[solver].load(Ordering::Relaxed)
    }

    pub fn all_are_retired(&self) -> bool {
        (0..self.retired.len()).all(|solver| self.is_retired(solver))
    }
}
