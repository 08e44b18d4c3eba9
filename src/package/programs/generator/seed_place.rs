//! Finds out by trial runs where a generator takes its seed, if the user has not marked the place.
//!
//! A seed that is taken for a size would make illegal inputs, and one that is ignored would make the
//! same input every time.

use super::invocation::{Invocation, Variety};
use crate::base::error::{Error, Result};
use crate::package::generator_command::{GeneratorCommand, SEED_MARK, SeedPlace};
use crate::package::programs::jury;
use crate::program::Program;
use crate::program::outcome::RunMode;

/// If a generator takes its seed for a size or a bound, the larger seeds show that and do no harm.
const SMALL_SEEDS: [u64; 4] = [5, 6, 7, 8];
const LARGER_SEEDS: [u64; 4] = [1009, 1013, 1019, 1021];
const TELLING_GROWTH: f64 = 16.0;

/// A seed that does not decide the input is left out, unless the generator fails without it.
pub(super) fn find(program: &Program, command: &GeneratorCommand) -> Result<(SeedPlace, Variety)> {
    let at = |place| Invocation {
        program,
        command,
        place,
    };
    let places = command.seed_places();
    if places == [SeedPlace::Marked] {
        return Ok((SeedPlace::Marked, at(SeedPlace::Marked).variety()?));
    }
    let (mut unseeded, mut first_error) = (None, None);
    for &place in places {
        match try_place(at(place)) {
            Ok(Some(found @ (_, Variety::Seeded))) => return Ok(found),
            Ok(found) => unseeded = unseeded.or(found),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    match at(SeedPlace::Nowhere).variety() {
        Ok(variety) => Ok((SeedPlace::Nowhere, variety)),
        Err(Error::Interrupted) => Err(Error::Interrupted),
        Err(error) => unseeded.ok_or_else(|| match first_error.unwrap_or(error) {
            Error::Broken { cause, .. } => {
                let example = format!("--generator '{} {SEED_MARK} 10'", command.path.display());
                let advice = format!("If it wants arguments, give them, as in {example}");
                jury::broken(program, format!("{cause}\n{advice}"))
            }
            error => error,
        }),
    }
}

/// `None` if the generator takes a number in that place for something other than a seed.
fn try_place(invocation: Invocation<'_>) -> Result<Option<(SeedPlace, Variety)>> {
    let (place, variety) = (invocation.place, invocation.variety()?);
    if invocation.command.arguments.is_empty() {
        return Ok((!takes_seed_for_the_size(invocation)?).then_some((place, variety)));
    }
    if variety != Variety::Constant && takes_seed_for_a_bound(invocation)? {
        return Ok(None);
    }
    // If a seed in front pushes the last argument out, the user's arguments began with a seed.
    if (place, variety) == (SeedPlace::First, Variety::Seeded) && ignores_last_argument(invocation)?
    {
        return Ok(Some((SeedPlace::InsteadOfFirst, variety)));
    }
    Ok(Some((place, variety)))
}

/// Whether the input, or its largest number, grows with the seed.
fn takes_seed_for_a_bound(invocation: Invocation<'_>) -> Result<bool> {
    let extent = |seeds: [u64; 4]| -> Result<(f64, f64)> {
        let (mut bytes, mut largest) = (1.0, 1.0_f64);
        for seed in seeds {
            let input = invocation.run(seed, RunMode::Cold)?;
            bytes += input.len() as f64;
            for number in input.split_ascii_whitespace().flat_map(str::parse::<i64>) {
                largest = largest.max(number.unsigned_abs() as f64);
            }
        }
        Ok((bytes, largest))
    };
    let (small, larger) = (extent(SMALL_SEEDS)?, extent(LARGER_SEEDS)?);
    Ok(larger.0 > TELLING_GROWTH * small.0 || larger.1 > TELLING_GROWTH * small.1)
}

/// Whether the generator prints its one argument as a count, and then that many things. This asks
/// for more than growth, since a true seed may well decide the size in a smaller way.
fn takes_seed_for_the_size(invocation: Invocation<'_>) -> Result<bool> {
    for seed in [1009, 20_011, 1_000_003] {
        let input = match invocation.run(seed, RunMode::Cold) {
            Err(Error::TooLarge { .. }) => break,
            Err(Error::Broken { .. }) => return Ok(false),
            input => input?,
        };
        let begins_with_seed = input.split_ascii_whitespace().next() == Some(&seed.to_string());
        if !begins_with_seed || (input.len() as u64) < seed {
            return Ok(false);
        }
    }
    Ok(true)
}

fn ignores_last_argument(invocation: Invocation<'_>) -> Result<bool> {
    let mut command = invocation.command.clone();
    command.arguments.pop();
    let shorter = Invocation {
        command: &command,
        ..invocation
    };
    for seed in SMALL_SEEDS {
        if shorter.run(seed, RunMode::Cold).ok() != Some(invocation.run(seed, RunMode::Cold)?) {
            return Ok(false);
        }
    }
    Ok(true)
}
