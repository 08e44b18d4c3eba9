//! Seeded random choices that are the same on every platform and in every release.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// Only raw words are taken from the generator, since `rand`'s distributions may change.
#[derive(Clone)]
pub(crate) struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// One of a seed's independent streams.
    pub fn new(seed: u64, stream: u64) -> Self {
        let scrambled = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(scrambled ^ stream))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// An index, drawn in proportion to its weight.
    pub fn weighted(&mut self, mut weights: impl Iterator<Item = usize> + Clone) -> usize {
        let ticket = self.below(weights.clone().sum());
        let mut passed = 0;
        let drawn = weights.position(|weight| {
            passed += weight;
            ticket < passed
        });
        drawn.unwrap_or(0)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
