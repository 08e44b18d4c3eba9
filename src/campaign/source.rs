//! Where a run's cases come from, once the known ones are done. A fresh case depends only on
//! the source, the seed and its number.

use serde::{Deserialize, Serialize};

use super::search::Aim;
use crate::base::error::{Error, Result};
use crate::base::text::{clip, counted};
use crate::input::Enumeration;
use crate::input::derived::{self, Derived, Slot};
use crate::input::shapes::Scale;
use crate::judge::Case;
use crate::problem::{Draw, Origin, Patience, Problem};
use crate::program::outcome::{LARGEST_SHORT_LIMITED, RunMode};

pub(crate) enum CaseSource {
    /// It will be `Mixed`, once a validator has been lifted. Only the known cases can run meanwhile.
    Pending,
    /// All the problem's generators, with derived cases among them if there are any.
    Mixed(Option<Derived>),
    /// One of the problem's profiles, by its index.
    Profile(usize),
    Derived(Derived),
    /// Every input up to a size.
    Exhaustive(Box<dyn Enumeration>),
}

/// A case that is ready to run.
pub(crate) struct ReadyCase {
    pub case: Case,
    /// The size that a derived case was made at.
    pub scale: Option<Scale>,
    /// For an edit of a kept input, what the search hopes for.
    pub(super) aim: Option<Aim>,
    pub(super) must_run_cold: bool,
    pub(super) patience: Patience,
    /// It comes with the answer of a proved algorithm, which is quicker than the reference.
    pub(super) is_proved: bool,
}

impl ReadyCase {
    pub(super) fn new(case: Case) -> Self {
        Self {
            case,
            scale: None,
            aim: None,
            must_run_cold: false,
            patience: Patience::Share {
                is_at_the_bounds: false,
            },
            is_proved: false,
        }
    }

    /// A heavy case runs cold, since a warm run would hide what it costs.
    pub(super) fn run_mode(&self) -> RunMode {
        if self.must_run_cold {
            RunMode::Cold
        } else if self.case.input.len() <= LARGEST_SHORT_LIMITED {
            RunMode::ShortLimitUnlessSlow
        } else {
            RunMode::Warm
        }
    }
}

/// The size up to which every input has run. Checkpoints store it, for their own shard.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub size: u32,
    /// Such as "maze with at most 4 walls (637,393 boards)".
    pub scope: String,
}

impl Extent {
    pub(super) fn new(inputs: &dyn Enumeration, size: u32) -> Self {
        let count = counted(inputs.count_up_to(size), inputs.noun());
        Self {
            size,
            scope: format!("{} ({count})", inputs.scope(size)),
        }
    }
}

impl CaseSource {
    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Pending)
    }

    pub fn derived(&self) -> Option<&Derived> {
        match self {
            Self::Mixed(Some(derived)) | Self::Derived(derived) => Some(derived),
            _ => None,
        }
    }

    pub fn enumeration(&self) -> Option<&dyn Enumeration> {
        match self {
            Self::Exhaustive(inputs) => Some(inputs.as_ref()),
            _ => None,
        }
    }

    /// Saved cases and checkpoints store it.
    pub(super) fn profile_name(&self, problem: &Problem) -> String {
        match self {
            Self::Pending | Self::Mixed(_) => problem.inputs.profile_name(None),
            Self::Profile(index) => problem.inputs.profile_name(Some(*index)),
            Self::Derived(_) => derived::PROFILE.to_owned(),
            Self::Exhaustive(_) => "exhaustive".to_owned(),
        }
    }

    pub(super) fn draw(&self, seed: u64, index: u64) -> Draw {
        let profile = match self {
            Self::Profile(profile) => Some(*profile),
            _ => None,
        };
        Draw {
            profile,
            seed,
            index,
        }
    }

    /// `None` if no legal input was found.
    pub fn make(&self, problem: &Problem, seed: u64, index: u64) -> Result<Option<ReadyCase>> {
        let case = |input: String, origin: Origin| Case::new(problem, input, origin);
        if let Self::Exhaustive(inputs) = self {
            let listed = case(input_of(inputs.as_ref(), index), Origin::Listed);
            return Ok(Some(match inputs.proved_answer(index) {
                Some(answer) => ReadyCase {
                    is_proved: true,
                    ..ReadyCase::new(listed.expecting(answer))
                },
                None => ReadyCase {
                    patience: Patience::UnlessHopeless,
                    ..ReadyCase::new(listed)
                },
            }));
        }
        Ok(match self.slot(seed, index)? {
            Slot::Derived(derived) => {
                let is_at_the_bounds = matches!(derived.recipe.scale, Scale::Largest(_));
                Some(ReadyCase {
                    scale: Some(derived.recipe.scale),
                    must_run_cold: is_at_the_bounds,
                    patience: Patience::Share { is_at_the_bounds },
                    ..ReadyCase::new(case(derived.input, Origin::Derived))
                })
            }
            Slot::ForGenerators => {
                let input = problem.inputs.generate_or_skip(self.draw(seed, index))?;
                input.map(|input| ReadyCase::new(case(input, Origin::Generated)))
            }
            Slot::Empty => None,
        })
    }

    fn slot(&self, seed: u64, index: u64) -> Result<Slot> {
        self.derived()
            .map_or(Ok(Slot::ForGenerators), |derived| derived.slot(seed, index))
    }

    /// Names a case in an error about it.
    pub fn locate(&self, problem: &Problem, seed: u64, index: u64, error: Error) -> Error {
        error.at(match (self.enumeration(), self.slot(seed, index)) {
            (Some(inputs), _) => format!("on the input {:?}", clip(&input_of(inputs, index), 200)),
            (None, Ok(Slot::ForGenerators)) => problem.inputs.describe_draw(self.draw(seed, index)),
            (None, _) => format!("derived case {index} of seed {seed}"),
        })
    }
}

fn input_of(inputs: &dyn Enumeration, index: u64) -> String {
    let mut input = String::new();
    inputs.write(index, &mut input);
    input
}
