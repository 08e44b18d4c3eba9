//! How a built-in puzzle's named generators are listed, chosen and mixed.

use crate::dice::Dice;
use crate::puzzle::{Draw, Profile};

pub(super) struct Generator<Make> {
    pub name: &'static str,
    pub about: &'static str,
    /// Its share of the default mix.
    pub weight: usize,
    pub make: Make,
}

pub(super) fn list<Make>(generators: &[Generator<Make>]) -> Vec<Profile> {
    let profile = |generator: &Generator<Make>| Profile {
        name: generator.name.to_owned(),
        about: generator.about.to_owned(),
    };
    generators.iter().map(profile).collect()
}

/// The generator for a draw, and the dice to give it.
pub(super) fn choose<Make: Copy>(generators: &[Generator<Make>], draw: Draw) -> (Make, Dice) {
    let mut dice = Dice::new(draw.seed, draw.index);
    let mixed = dice.weighted(generators.iter().map(|generator| generator.weight));
    (generators[draw.profile.unwrap_or(mixed)].make, dice)
}
