//! How a built-in puzzle's named profiles are listed, chosen and mixed.

use crate::base::rng::Rng;
use crate::problem::{Draw, Profile};

pub(super) struct WeightedProfile<Make> {
    pub name: &'static str,
    pub about: &'static str,
    /// The profile's share of the default mix.
    pub weight: usize,
    pub make: Make,
}

pub(super) fn list<Make>(profiles: &[WeightedProfile<Make>]) -> Vec<Profile> {
    let listed = |profile: &WeightedProfile<Make>| Profile {
        name: profile.name.to_owned(),
        about: profile.about.to_owned(),
    };
    profiles.iter().map(listed).collect()
}

/// The function of the draw's profile, and the random stream to call it with.
pub(super) fn choose<Make: Copy>(profiles: &[WeightedProfile<Make>], draw: Draw) -> (Make, Rng) {
    let mut rng = Rng::new(draw.seed, draw.index);
    let mixed = rng.weighted(profiles.iter().map(|profile| profile.weight));
    (profiles[draw.profile.unwrap_or(mixed)].make, rng)
}
