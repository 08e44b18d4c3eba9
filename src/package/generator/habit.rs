//! Finds out, by running a generator, where it takes its seed and whether it needs one.

use super::command::{GeneratorCommand, SEED_MARK, SeedPlace};
use crate::base::digest::digest;
use crate::base::error::{Error, Result};
use crate::package::helper::Helper;
use crate::program::outcome::RunMode;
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
        self.helper.output(Call::with(&arguments), mode)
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
            .map_err(|error| match error {
                Error::Broken { culprit, cause } if self.place != SeedPlace::Nowhere => {
                    Error::Broken {
                        culprit,
                        cause: format!("in a trial with seed {}: {cause}", first + later),
                    }
                }
                error => error,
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

    /// Whether it prints its one argument as a count, and then that many things. A seed may well
    /// decide the size in a smaller way.
    fn takes_seed_for_the_size(self) -> Result<bool> {
        for seed in [1009, 20_011, 1_000_003] {
            let input = match self.run(seed, RunMode::Cold) {
                Err(Error::TooLarge { .. }) => break,
                Err(Error::Broken { .. }) => return Ok(false),
                input => input?,
            };
            let begins_with_it = input.split_ascii_whitespace().next() == Some(&seed.to_string());
            if !begins_with_it || (input.len() as u64) < seed {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// With the seed in front, that means that the user's own arguments began with one.
    fn ignores_last_argument(self) -> Result<bool> {
        let mut shorter = self.command.clone();
        shorter.arguments.pop();
        let without = Invocation {
            command: &shorter,
            ..self
        };
        for seed in SMALL_SEEDS {
            if without.run(seed, RunMode::Cold).ok() != Some(self.run(seed, RunMode::Cold)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` if it takes the seed there for something else.
    fn study(self) -> Result<Option<(SeedPlace, Variety)>> {
        let variety = self.variety()?;
        let is_a_guess = self.command.seed_places().len() > 1;
        if is_a_guess && variety != Variety::Constant && self.takes_seed_for_a_bound()? {
            return Ok(None);
        }
        if self.command.arguments.is_empty() && self.takes_seed_for_the_size()? {
            return Ok(None);
        }
        let had_a_seed = is_a_guess
            && (self.place, variety) == (SeedPlace::First, Variety::Seeded)
            && self.ignores_last_argument()?;
        Ok(Some((
            if had_a_seed {
                SeedPlace::InsteadOfFirst
            } else {
                self.place
            },
            variety,
        )))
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
        match at(place).study() {
            Ok(Some(found @ (_, Variety::Seeded))) => return Ok(found),
            Ok(Some(found)) => with_seed.push(Ok(found)),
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
            Err(error) => with_seed
                .unwrap_or(Err(error))
                .map_err(|error| with_advice(error, command)),
        },
    }
}

fn with_advice(error: Error, command: &GeneratorCommand) -> Error {
    let Error::Broken { culprit, cause } = error else {
        return error;
    };
    let file = command.path.display();
    Error::Broken {
        culprit,
        cause: format!(
            "{cause}\nIf it wants arguments, give them, as in --generator '{file} {SEED_MARK} 10'"
        ),
    }
}
