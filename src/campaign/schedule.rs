//! The order of a round: the known cases, then the generated ones. Each has a position in it.

use super::known::KeyedCase;
use super::plan::Plan;
use super::source::ReadyCase;
use crate::base::error::{Error, Result};
use crate::corpus::CaseId;
use crate::judge::Case;
use crate::problem::Origin;

pub(super) struct Schedule<'a> {
    pub plan: &'a Plan<'a>,
    pub known: Vec<KeyedCase>,
    /// How many cases were generated before the campaign resumed.
    pub resumed_after: u64,
}

impl Schedule<'_> {
    pub fn known_at(&self, position: u64) -> Option<&KeyedCase> {
        self.known.get(usize::try_from(position).ok()?)
    }

    /// How many cases this shard generates before that one. `None` for a known case.
    pub fn generated_before(&self, position: u64) -> Option<u64> {
        Some(self.resumed_after + position.checked_sub(self.known.len() as u64)?)
    }

    /// The number of the generated case at a position past the known ones.
    pub fn index_at(&self, position: u64) -> u64 {
        self.plan
            .index_after(self.generated_before(position).unwrap_or(0))
    }

    pub fn case_at(&self, position: u64) -> Result<Option<ReadyCase>> {
        let plan = self.plan;
        match self.known_at(position) {
            Some(known) => known.ready(plan.problem).map(Some),
            None => plan
                .source
                .make(plan.problem, plan.seed, self.index_at(position)),
        }
    }

    /// The position after the last, if the run has a set number of cases.
    pub fn end(&self) -> Option<u64> {
        let to_generate = self.plan.quota()?.saturating_sub(self.resumed_after);
        Some(to_generate.saturating_add(self.known.len() as u64))
    }

    pub fn id(&self, position: u64, origin: Origin) -> CaseId {
        let plan = self.plan;
        let mut id = CaseId {
            seed: (!plan.is_exhaustive()).then_some(plan.seed),
            profile: Some(plan.profile_name()),
            ..CaseId::default()
        };
        if let Some(known) = self.known_at(position) {
            id.name = Some(known.name.clone());
        } else {
            let derived = plan
                .source
                .derived()
                .filter(|_| matches!(origin, Origin::Derived | Origin::Mutated));
            id.derived_from = derived.map(|derived| derived.source().to_owned());
            id.is_mutant = origin == Origin::Mutated;
            id.index = Some(self.index_at(position));
        }
        id
    }

    /// A finding also says which generator made its input, and whether that will make it again.
    pub fn id_of_finding(&self, position: u64, case: &Case) -> Result<CaseId> {
        let (plan, mut id) = (self.plan, self.id(position, case.origin));
        if let (Origin::Generated, Some(index)) = (case.origin, id.index) {
            let draw = plan.source.draw(plan.seed, index);
            id.provenance = plan.problem.inputs.provenance(draw, &case.input)?;
        }
        Ok(id)
    }

    /// Names the case at `position` in an error about it.
    pub fn locate(&self, position: u64, error: Error) -> Error {
        let plan = self.plan;
        match self.known_at(position) {
            Some(known) => error.at(&known.name),
            None => plan
                .source
                .locate(plan.problem, plan.seed, self.index_at(position), error),
        }
    }
}
