//! Derived cases: those that boardfuzz makes itself, from what is known of an input's bounds.

mod mix;

use std::sync::Arc;

use crate::base::digest::fingerprint;
use crate::base::error::Result;
use crate::input::description::{Description, Dimension, Mutation, Reach};
use crate::input::shapes::{Dictionary, STREAM_VERSION, Scale, Swarm};
use crate::input::{InputModel, Source};
use mix::Mix;

/// The name of the profile that has nothing but derived cases.
pub(crate) const PROFILE: &str = "derived";

/// A failure on an input that is like the samples is the likeliest to be real, so such inputs go
/// first. After this many, they are one in three.
const CLOSE_CASES: u64 = 120;

/// How far above their least the sizes and the numbers of a light input may be.
const FEW_ITEMS: u64 = 5;
const SMALL_NUMBER: u64 = 15;

/// The derived cases of one run: a pure function of the model, the sources and the seed.
pub(crate) struct Derived {
    model: Arc<InputModel>,
    dictionary: Dictionary,
    mix: Mix,
}

/// Which cases of a run are to be derived.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    All,
    BesideGenerators,
}

/// Everything that a derived case depends on, besides the run.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub scale: Scale,
    /// Whether a description that was inferred from samples keeps to all that they show.
    pub stays_close: bool,
}

pub(crate) struct DerivedCase {
    pub input: String,
    pub recipe: Recipe,
}

/// The reason for skipping an empty slot. Campaigns store this text.
pub(crate) const NO_INPUT: &str = "no legal input was found";

/// What the case with a given number is.
pub(crate) enum Slot {
    Derived(DerivedCase),
    ForGenerators,
    /// No swarm led to a legal input, and there is no generator to fall back on.
    Empty,
}

impl Derived {
    /// `sources` are the source texts of the programs under test, whose literals the cases will
    /// use.
    pub fn new<'a>(
        model: Arc<InputModel>,
        sources: impl IntoIterator<Item = &'a str>,
        part: Part,
    ) -> Self {
        Self {
            mix: Mix {
                has_generators: part == Part::BesideGenerators,
                largest_bytes: model.description().largest_bytes(),
                prelude: match model.source {
                    Source::Statement => mix::SMALL_FIRST,
                    _ => 0,
                },
            },
            dictionary: Dictionary::of(sources),
            model,
        }
    }

    pub fn model(&self) -> &InputModel {
        &self.model
    }

    /// How many cases come before any that is at the problem's limits.
    pub fn cases_before_the_largest(&self) -> u64 {
        self.mix.prelude + mix::FIRST_LARGEST
    }

    pub fn source(&self) -> &'static str {
        self.model.source.name()
    }

    /// Identifies the stream of cases, given the same programs and solvers.
    pub fn version(&self) -> String {
        format!("{STREAM_VERSION} {}", self.model.fingerprint())
    }

    /// Whether the case with this number has thousands of values or more.
    pub fn is_large(&self, seed: u64, index: u64) -> bool {
        (self.mix.scale_of(seed, index)).is_some_and(|(scale, _)| scale >= Scale::Medium)
    }

    pub fn slot(&self, seed: u64, index: u64) -> Result<Slot> {
        let Some((scale, mut rng)) = self.mix.scale_of(seed, index) else {
            return Ok(Slot::ForGenerators);
        };
        for scale in attempts(scale) {
            let recipe = Recipe {
                seed: rng.word(),
                scale,
                stays_close: index < CLOSE_CASES || index.is_multiple_of(3),
            };
            if let Some(input) = self.make(recipe, Swarm::WHOLE)? {
                return Ok(Slot::Derived(DerivedCase { input, recipe }));
            }
        }
        Ok(if self.mix.has_generators {
            Slot::ForGenerators
        } else {
            Slot::Empty
        })
    }

    /// Makes a recipe's case again, with every size cut to `share` parts of [`Swarm::WHOLE`].
    pub fn make(&self, recipe: Recipe, share: u32) -> Result<Option<String>> {
        let swarm = Swarm::new(recipe.seed, recipe.scale, &self.dictionary);
        (self.model).generate(&mut swarm.scaled_down(share), recipe.stays_close)
    }

    /// Up to `count` of them, which are the same in every run.
    pub fn tiny_inputs(&self, count: u64) -> impl Iterator<Item = String> {
        (0..count).filter_map(|seed| {
            let recipe = Recipe {
                seed,
                scale: Scale::Tiny,
                stays_close: true,
            };
            self.make(recipe, Swarm::WHOLE).ok().flatten()
        })
    }

    /// Makes a recipe's case again, within tighter bounds. The validator is not asked.
    pub fn make_under(&self, recipe: Recipe, description: &Description) -> Option<String> {
        description.generate(&mut Swarm::new(recipe.seed, recipe.scale, &self.dictionary))
    }

    /// A new input with few items and small numbers, to stand in for one that was too much work.
    pub fn lighter_than(&self, input: &str) -> Result<Option<String>> {
        let make = |description: &Description| {
            let cap = |own: &Dimension| {
                own.least.saturating_add(if own.is_a_size() {
                    FEW_ITEMS
                } else {
                    SMALL_NUMBER
                })
            };
            let light =
                description.capped(&Vec::from_iter(description.dimensions().iter().map(cap)))?;
            light.generate(&mut Swarm::new(
                fingerprint(input),
                Scale::Small,
                &self.dictionary,
            ))
        };
        (self.model).if_accepted(self.model.description_of(input).and_then(make))
    }

    /// A legal neighbour of an input, unless this seed's edits lead to none.
    pub fn mutate(&self, mutation: Mutation<'_>, seed: u64) -> Result<Option<String>> {
        let mut swarm = Swarm::new(seed, Scale::Small, &self.dictionary);
        self.model.mutate(mutation, &mut swarm)
    }

    /// Names every bound, such as "n at its most". Campaigns store these names.
    pub fn bounds(&self) -> Vec<String> {
        self.name_bounds(std::iter::repeat(Reach {
            least: true,
            most: true,
        }))
    }

    pub fn bounds_reached(&self, input: &str) -> Vec<String> {
        self.name_bounds(self.model.description().reach(input).unwrap_or_default())
    }

    pub fn most_of(variable: &str) -> String {
        format!("{variable} at its most")
    }

    fn name_bounds(&self, reaches: impl IntoIterator<Item = Reach>) -> Vec<String> {
        let mut names = Vec::new();
        for (variable, reach) in self.model.description().variables().iter().zip(reaches) {
            names.extend(reach.least.then(|| format!("{variable} at its least")));
            names.extend(reach.most.then(|| Self::most_of(variable)));
        }
        names
    }
}

/// The scales to try for one case: a few times the one that is wanted, then cheaper ones.
fn attempts(wanted: Scale) -> impl Iterator<Item = Scale> {
    [
        (wanted, 3),
        (wanted.min(Scale::Small), 3),
        (Scale::Tiny, 10),
    ]
    .into_iter()
    .flat_map(|(scale, times)| std::iter::repeat_n(scale, times))
}
