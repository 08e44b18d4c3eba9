//! The order of a run: the known cases, then the generated ones. Each has a position in it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::known::KeyedCase;
use super::plan::Plan;
use crate::corpus::CaseId;
use crate::derived::Slot;
use crate::error::{Error, Result};
use crate::problem::Draw;
use crate::text::clip;

pub(super) struct Schedule<'a> {
    pub plan: &'a Plan<'a>,
    pub known: Vec<KeyedCase>,
    /// How many cases were generated before the campaign resumed.
    pub first_ordinal: u64,
    /// For each solver: it has failed, and the run does not keep going.
    pub retired: Vec<AtomicBool>,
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
    pub fn own_input_at(&self, position: u64) -> Result<String> {
        match (self.known_at(position), &self.plan.exhaustive) {
            (Some(known), _) => Ok(known.case.input.clone()),
            (None, None) => self.plan.problem.inputs.generate(self.draw_at(position)),
            (None, Some(inputs)) => {
                let mut input = String::new();
                inputs.write(self.draw_at(position).index, &mut input);
                Ok(input)
            }
        }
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

    pub fn id(&self, position: u64, is_derived: bool) -> CaseId {
        let name = self.known_at(position).map(|known| known.case.name.clone());
        CaseId {
            seed: self.plan.exhaustive.is_none().then_some(self.plan.seed),
            profile: Some(self.plan.profile_name()),
            index: name.is_none().then(|| self.draw_at(position).index),
            name,
            derived_from: self
                .plan
                .derived
                .as_ref()
                .filter(|_| is_derived)
                .map(|derived| derived.source().to_owned()),
            ..CaseId::default()
        }
    }

    /// Names the case at `position` in an error about it.
    pub fn locate(&self, position: u64, error: Error) -> Error {
        match self.known_at(position) {
            Some(known) => error.at(&known.case.name),
            None if self.plan.exhaustive.is_some() => {
                let input = self.own_input_at(position).unwrap_or_default();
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
    pub fn id_of_finding(&self, position: u64, is_derived: bool, input: &str) -> Result<CaseId> {
        let mut id = self.id(position, is_derived);
        if !is_derived && self.known_at(position).is_none() && self.plan.exhaustive.is_none() {
            id.provenance = self
                .plan
                .problem
                .inputs
                .provenance(self.draw_at(position), input)?;
        }
        Ok(id)
    }

    pub fn is_retired(&self, solver: usize) -> bool {
        self.retired[solver].load(Ordering::Relaxed)
    }

    pub fn all_are_retired(&self) -> bool {
        (0..self.retired.len()).all(|solver| self.is_retired(solver))
    }
}
