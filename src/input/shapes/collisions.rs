//! Whole numbers that collide in the hash tables of the usual libraries. No search would find them.

use std::collections::HashSet;

use super::Bounds;

/// The numbers of buckets that libstdc++'s `unordered_map` and `unordered_set` go through as they grow.
const BUCKET_COUNTS: [i128; 12] = [
    257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061, 712_697,
];

/// The sizes that CPython's `set` goes through.
const SET_SIZES: [i128; 9] = [
    1 << 7,
    1 << 9,
    1 << 11,
    1 << 13,
    1 << 15,
    1 << 17,
    1 << 18,
    1 << 19,
    1 << 20,
];

/// A `set` looks at this many slots after each that it jumps to.
const LINEAR_PROBES: i128 = 9;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum HashTable {
    Libstdcxx,
    PythonDict,
    PythonSet,
}

impl HashTable {
    pub const ALL: [Self; 3] = [Self::Libstdcxx, Self::PythonDict, Self::PythonSet];

    /// `None` if the list is too short, or its bounds too narrow, for collisions to matter.
    pub(super) fn colliding_keys(self, count: usize, bounds: &Bounds) -> Option<Vec<i128>> {
        let (least, most) = ((*bounds.start()).max(0), *bounds.end());
        let count = count as i128;
        let has_room = |&(size, fillers): &(i128, i128)| {
            3 * fillers <= 2 * count && least < size && 2 * size <= most
        };
        // Each table is given just so many keys that it grows to the size that they are made for.
        let (size, fillers, linear_probes) = match self {
            Self::Libstdcxx => return in_one_bucket(count, least, most),
            Self::PythonDict => {
                let sizes = (7..=22).map(|bits| (1 << bits, (1 << bits) / 3 + 2));
                let (size, fillers) = sizes.rev().find(has_room)?;
                (size, fillers, 0)
            }
            Self::PythonSet => {
                let sizes = SET_SIZES.into_iter().map(|size| (size, size * 3 / 10 + 2));
                let (size, fillers) = sizes.rev().find(has_room)?;
                (size, fillers, LINEAR_PROBES)
            }
        };
        let mut keys = along_the_probes_of(least, size, fillers as usize, linear_probes);
        keys.resize(count as usize, least);
        Some(keys)
    }
}

/// A number is its own hash there, so the multiples of the bucket count share a bucket. There must
/// be so many that the table grows to that count, and no further.
fn in_one_bucket(count: i128, least: i128, most: i128) -> Option<Vec<i128>> {
    let multiples = |buckets: i128| ((most - least) / buckets).min(buckets).min(count);
    let mut growth = BUCKET_COUNTS.windows(2).rev();
    let buckets = growth.find(|step| multiples(step[1]) * 10 > step[0] * 11)?[1];
    let key = |position: i128| least + position % multiples(buckets) * buckets;
    Some((0..count).map(key).collect())
}

/// Keys that take the slots at which CPython looks for `sought`, so that each search for it passes
/// them all.
fn along_the_probes_of(sought: i128, size: i128, count: usize, linear_probes: i128) -> Vec<i128> {
    let (mut keys, mut taken) = (Vec::new(), HashSet::new());
    let (mut slot, mut perturb) = (sought % size, sought);
    while keys.len() < count {
        let neighbours = if slot + linear_probes < size {
            linear_probes
        } else {
            0
        };
        let free = (slot..=slot + neighbours).filter(|&slot| taken.insert(slot));
        keys.extend(free.map(|slot| if slot > sought { slot } else { slot + size }));
        perturb >>= 5;
        slot = (5 * slot + 1 + perturb) % size;
    }
    keys.truncate(count);
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_to_their_bounds_or_are_not_made() {
        for table in HashTable::ALL {
            for bounds in [1..=1_000_000_000, -1_000_000..=1_000_000, 500..=1 << 60] {
                let keys = table.colliding_keys(200_000, &bounds).unwrap();
                assert_eq!(keys.len(), 200_000);
                assert!(keys.iter().all(|key| bounds.contains(key)));
            }
            assert_eq!(table.colliding_keys(200_000, &(1..=100)), None);
            assert_eq!(table.colliding_keys(20, &(1..=1 << 60)), None);
        }
    }
}
