//! Numbers the ways to choose some of a board's cells, for puzzles that list every input by how
//! many cells are chosen.

use std::sync::LazyLock;

use crate::input::EnumerationError;

/// At ten million inputs a second, this many take over a day.
const MOST_INPUTS: u64 = 1_000_000_000_000;

/// `BINOMIALS[chosen][cells]`
static BINOMIALS: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    table[0] = [1; 64];
    let mut chosen = 1;
    while chosen < 64 {
        let mut cells = 1;
        while cells < 64 {
            table[chosen][cells] = table[chosen][cells - 1] + table[chosen - 1][cells - 1];
            cells += 1;
        }
        chosen += 1;
    }
    table
};

/// Every choice of three cells, by rank.
static TRIPLES: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut triples = Vec::new();
    for high in 0..63 {
        for middle in 0..high {
            triples.extend((0..middle).map(|low| 1 << high | 1 << middle | 1 << low));
        }
    }
    triples
});

/// In how many ways some of up to 63 cells can be chosen.
pub(super) fn binomial(cells: u32, chosen: u32) -> u64 {
    BINOMIALS[chosen as usize][cells as usize]
}

/// Among the numbers with `chosen` of their low `cells` bits set, the one that has `rank` smaller
/// ones.
pub(super) fn subset(cells: u32, chosen: u32, mut rank: u64) -> u64 {
    let (mut bits, mut highest) = (0, cells as usize);
    for left in (1..=chosen as usize).rev() {
        // Neighbouring ranks differ in their lowest cells, where a scan would mispredict its
        // branches, so the last three cells come from a table.
        if left == 3 {
            return bits | TRIPLES[rank as usize];
        }
        let ways = &BINOMIALS[left];
        highest -= 1;
        while ways[highest] > rank {
            highest -= 1;
        }
        rank -= ways[highest];
        bits |= 1 << highest;
    }
    bits
}

/// For each size from 0, how many inputs have at most that size.
pub(super) struct Totals(Vec<u64>);

impl Totals {
    /// `counts` gives the number of inputs of each size, from 0.
    pub fn up_to(size: u32, counts: impl Iterator<Item = u64>) -> Result<Self, EnumerationError> {
        let mut totals: Vec<u64> = Vec::new();
        for (reached, count) in (0..=size).zip(counts) {
            let total = totals.last().unwrap_or(&0) + count;
            if total > MOST_INPUTS {
                return Err(EnumerationError::TooMany {
                    size,
                    limit: MOST_INPUTS,
                    fits: reached.checked_sub(1),
                });
            }
            totals.push(total);
        }
        Ok(Self(totals))
    }

    pub fn largest_size(&self) -> u32 {
        self.0.len() as u32 - 1
    }

    pub fn at(&self, size: u32) -> u64 {
        self.0[size as usize]
    }

    /// An input's size, and its rank among the inputs of that size.
    pub fn locate(&self, index: u64) -> (u32, u64) {
        let size = self.0.partition_point(|&total| total <= index);
        assert!(size < self.0.len(), "there is no input number {index}");
        (size as u32, index - self.0[..size].last().unwrap_or(&0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_give_every_subset_in_ascending_order() {
        for chosen in 0..=10 {
            let ranked = (0..binomial(10, chosen)).map(|rank| subset(10, chosen, rank));
            assert!(ranked.eq((0..1 << 10).filter(|bits: &u64| bits.count_ones() == chosen)));
        }
    }
}
