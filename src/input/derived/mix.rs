//! Which cases of a run are derived, and how large each is. Small ones come first.

use crate::base::rng::Rng;
use crate::input::shapes::Scale;

/// Mixed into the seed, so that these draws differ from those that choose a generator and its seed.
const SALT: u64 = 0xde71_7ed0_ca5e;

/// Beside a statement lies a brute force, and a large case may cost its whole time limit. So this
/// many small cases go before all the others.
pub(super) const SMALL_FIRST: u64 = 128;

const FIRST_MEDIUM: u64 = 16;
pub(super) const FIRST_LARGEST: u64 = 32;

/// Early in a run, one case in this many is a largest one, so that a short run has some too.
const OPENING_PERIOD: u64 = 16;
const OPENING_BYTES: u64 = 32 << 20;

/// This much input costs about as much as starting a small case. Later on, the largest cases come
/// so seldom that they cost about half as much as all the others.
const BYTES_LIKE_A_SMALL_CASE: u64 = 8 << 10;

pub(super) struct Mix {
    /// Whether some of the cases are left to the problem's generators.
    pub has_generators: bool,
    pub largest_bytes: u64,
    /// How many small cases come before the usual order begins.
    pub prelude: u64,
}

impl Mix {
    /// The scale of a case, and the random stream to make it from. `None` if the case is left to
    /// the generators.
    pub fn scale_of(&self, seed: u64, index: u64) -> Option<(Scale, Rng)> {
        let mut rng = Rng::new(seed ^ SALT, index);
        if let Some(ordinal) = self.ordinal_among_largest(seed, index) {
            return Some((Scale::Largest(ordinal), rng));
        }
        if self.has_generators && rng.percent(40) {
            return None;
        }
        let scale = match rng.below(10) {
            0..=3 => Scale::Tiny,
            4..=7 => Scale::Small,
            _ if index < self.prelude + FIRST_MEDIUM => Scale::Tiny,
            _ => Scale::Medium,
        };
        Some((scale, rng))
    }

    /// How many largest cases come before this case, if it is one. Each period has one at a random
    /// place, so that every shard gets its share of them.
    fn ordinal_among_largest(&self, seed: u64, index: u64) -> Option<u64> {
        let opening = (OPENING_BYTES / self.largest_bytes.max(1)).clamp(3, 16);
        let index = index.checked_sub(self.prelude + FIRST_LARGEST)?;
        let (period, earlier, index) = match index.checked_sub(opening * OPENING_PERIOD) {
            None => (OPENING_PERIOD, 0, index),
            Some(later) => {
                let period = 2 * self.largest_bytes / BYTES_LIKE_A_SMALL_CASE;
                (period.max(OPENING_PERIOD), opening, later)
            }
        };
        let ordinal = earlier + index / period;
        let place = Rng::new(!seed ^ SALT, ordinal).word() % period;
        (index % period == place).then_some(ordinal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scales(largest_bytes: u64, cases: u64) -> Vec<Option<Scale>> {
        let mix = Mix {
            has_generators: true,
            largest_bytes,
            prelude: 0,
        };
        (0..cases)
            .map(|index| mix.scale_of(7, index).map(|(scale, _)| scale))
            .collect()
    }

    fn largest(scales: &[Option<Scale>]) -> Vec<u64> {
        let ordinal = |scale: &Option<Scale>| match scale {
            Some(Scale::Largest(ordinal)) => Some(*ordinal),
            _ => None,
        };
        scales.iter().filter_map(ordinal).collect()
    }

    #[test]
    fn small_cases_come_first_and_a_default_run_has_the_most_telling_large_ones() {
        let scales = scales(60 << 20, 200);
        assert!(
            scales[..16]
                .iter()
                .all(|&scale| scale < Some(Scale::Medium))
        );
        assert!(scales.contains(&None) && scales.contains(&Some(Scale::Medium)));
        assert_eq!(largest(&scales)[..3], [0, 1, 2]);
    }

    #[test]
    fn the_largest_cases_have_the_same_share_of_the_cost_whatever_their_size() {
        for bytes in [200 << 10, 2 << 20, 8 << 20] {
            let cost = largest(&scales(bytes, 400_000)).len() as u64 * bytes;
            let small_cases = cost / BYTES_LIKE_A_SMALL_CASE;
            assert!(
                (190_000..215_000).contains(&small_cases),
                "{bytes}: {small_cases}"
            );
        }
    }
}
