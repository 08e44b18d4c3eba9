//! Finds out, by running a generator, where it takes its seed and whether it needs one.

use super::command::{GeneratorCommand, SeedPlace};
use crate::digest::digest;
use crate::error::{Error, Result};
use crate::folder::helper::Helper;
use crate::outcome::RunMode;
use crate::program::{Argument, Call};

/// Runs that must all give the same input before a generator is said to have only one.
pub(super) const RUNS_TO_DIFFER: u64 = 30;

/// If a generator takes these for a size or a bound, the second lot shows it and does no harm.
const SMALL_SEEDS: [u64; 4] = [5, 6, 7, 8];
const LARGER_SEEDS: [u64; 4] = [1009, 1013, 1019, 1021];
const TELLING_GROWTH: f64 = 16.0;

pub(super) struct Habit {
    pub place: SeedPlace,
    pub variety: Variety,
    /// The build to run in place of the plain one.
    pub stirred: Option<Helper>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Variety {
    /// The input is a function of the seed.
    Seeded,
    /// The same arguments give ever new inputs.
    Random,
    /// It gave the same input in runs that followed each other.
    Constant,
}

/// A generator with its seed in one place.
#[derive(Clone, Copy)]
pub(super) struct Invocation<'a> {
    pub helper: &'a Helper,
    pub command: &'a GeneratorCommand,
    pub place: SeedPlace,
}

impl Invocation<'_> {
    pub fn run(self, seed: u64, mode: RunMode) -> Result<String> {
        let words = self.command.seeded(self.place, seed).arguments;
        let is_plain = |word: &String| !word.is_empty() && !word.contains(char::is_whitespace);
        let mode = if words.iter().all(is_plain) {
            mode
        } else {
            RunMode::Cold
        };
        let arguments: Vec<Argument<'_>> = words.iter().map(|word| Argument::Word(word)).collect();
        self.helper.output(
            Call {
                input: "",
                arguments: &arguments,
            },
            mode,
        )
    }

    /// The digest of what the first trial seed gives, or one that is `later`.
    pub fn probe(self, later: u64) -> Result<String> {
        let first = if self.command.arguments.is_empty() {
            0
        } else {
            SMALL_SEEDS[0]
        };
        self.run(first + later, RunMode::Cold)
            .map(|input| digest([input]))
            .map_err(|error| match self.place {
                SeedPlace::Nowhere => error,
                _ => error.at(format!("in a trial with seed {}", first + later)),
            })
    }

    fn variety(self) -> Result<Variety> {
        let first = self.probe(0)?;
        let mut again = self.probe(0)?;
        if again == first {
            if self.place == SeedPlace::Nowhere || !self.ever_differs_from(&first)? {
                return Ok(Variety::Constant);
            }
            // What made the difference may have been the clock.
            again = self.probe(0)?;
            if again == first {
                return Ok(Variety::Seeded);
            }
        }
        Ok(if self.probe(0)? == again {
            Variety::Constant
        } else {
            Variety::Random
        })
    }

    fn ever_differs_from(self, first: &str) -> Result<bool> {
        for later in 1..RUNS_TO_DIFFER {
            if self.probe(later)? != first {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether what is meant as the seed decides how large the input is, or its numbers.
    fn takes_seed_for_a_bound(self) -> Result<bool> {
        let extent = |seeds: [u64; 4]| -> Result<(f64, f64)> {
            let (mut bytes, mut largest) = (1.0, 1.0_f64);
            for seed in seeds {
                let input = self.run(seed, RunMode::Cold)?;
                let numbers = input.split_ascii_whitespace().flat_map(str::parse::<i64>);
                bytes += input.len() as f64;
                largest = numbers.fold(largest, |largest, number| {
                    largest.max(number.unsigned_abs() as f64)
                });
            }
            Ok((bytes, largest))
        };
        let (small, larger) = (extent(SMALL_SEEDS)?, extent(LARGER_SEEDS)?);
        Ok(larger.0 > TELLING_GROWTH * small.0 || larger.1 > TELLING_GROWTH * small.1)
    }

    /// `None` if this is no place for the seed.
    fn variety_if_apt(self, is_only_place: bool) -> Result<Option<Variety>> {
        let variety = self.variety()?;
        let is_misread =
            !is_only_place && variety != Variety::Constant && self.takes_seed_for_a_bound()?;
        Ok((!is_misread).then_some(variety))
    }
}

impl Habit {
    pub fn of(helper: &Helper, command: &GeneratorCommand) -> Result<Self> {
        let (place, variety) = place_and_variety(helper, command)?;
        let mut habit = Self {
            place,
            variety,
            stirred: None,
        };
        if variety == Variety::Constant {
            let stirred = helper.stirred()?;
            let invocation = Invocation {
                helper: &stirred,
                command,
                place,
            };
            if invocation.ever_differs_from(&invocation.probe(0)?)? {
                (habit.variety, habit.stirred) = (Variety::Random, Some(stirred));
            }
        }
        Ok(habit)
    }
}

/// A seed that does not decide the input is left out, unless the generator fails without it.
fn place_and_variety(helper: &Helper, command: &GeneratorCommand) -> Result<(SeedPlace, Variety)> {
    let places = command.seed_places();
    let at = |place| Invocation {
        helper,
        command,
        place,
    };
    let mut with_seed = Vec::new();
    for &place in places {
        match at(place).variety_if_apt(places.len() == 1) {
            Ok(Some(Variety::Seeded)) => return Ok((place, Variety::Seeded)),
            Ok(Some(variety)) => with_seed.push(Ok((place, variety))),
            Ok(None) => {}
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => with_seed.push(Err(error)),
        }
    }
    with_seed.sort_by_key(Result::is_err);
    match with_seed.into_iter().next() {
        Some(marked) if places == [SeedPlace::Marked] => marked,
        with_seed => match at(SeedPlace::Nowhere).variety() {
            Ok(variety) => Ok((SeedPlace::Nowhere, variety)),
            Err(Error::Interrupted) => Err(Error::Interrupted),
            Err(error) => with_seed.unwrap_or(Err(error)),
        },
    }
}
