//! Single numbers: at their bounds, at the edges of machine types, and in step with earlier ones.

use super::{Bounds, Scale, Swarm, clamp, uniform};

/// The limits of `int`, `double` and `long long`, and the numbers that programs use for infinity.
const THRESHOLDS: [i128; 7] = [
    1 << 31,
    1 << 32,
    1 << 53,
    1 << 63,
    1_000_000_000,
    1_000_000_007,
    1_000_000_000_000_000_000,
];

/// How many earlier values are kept for later ones to collide with.
const MEMORY: usize = 32;

impl Swarm<'_> {
    /// A value that stands alone and is not a size.
    pub fn number(&mut self, variable: &str, bounds: &Bounds) -> i128 {
        if let Some(number) = self.number_by_gene(variable, bounds) {
            return number;
        }
        let (least, most) = (*bounds.start(), *bounds.end());
        // Now and then all of a case's numbers are at one edge together.
        let together = self.fixed_rng("every number").below(16);
        let number = match self.rng.below(20) {
            _ if self.is_large() => self.number_in_large_case(variable, bounds),
            _ if together == 0 => least,
            _ if together == 1 => most,
            _ if together <= 5 => self.near_zero(bounds),
            0..=3 => self.edge(bounds),
            4..=7 => self.near_zero(bounds),
            8..=10 => self.near_earlier(bounds),
            11..=13 => self.complement(bounds),
            14 | 15 => self.notable(bounds),
            16 | 17 => self.any_magnitude(bounds),
            _ => uniform(&mut self.rng, bounds),
        };
        self.remember(number);
        number
    }

    /// In a large case a single number is often an index, so the first and the last are the most
    /// useful.
    fn number_in_large_case(&mut self, variable: &str, bounds: &Bounds) -> i128 {
        let mut fixed = self.fixed_rng(variable);
        match fixed.below(10) {
            _ if self.scale == Scale::Largest(0) => *bounds.end(),
            0..=3 => *bounds.start(),
            4..=7 => *bounds.end(),
            8 => self.near_earlier(bounds),
            _ => uniform(&mut fixed, bounds),
        }
    }

    pub(super) fn remember(&mut self, value: i128) {
        if self.seen.len() < MEMORY {
            self.seen.push(value);
        } else {
            self.seen[self.rng.below(MEMORY)] = value;
        }
    }

    pub(super) fn edge(&mut self, bounds: &Bounds) -> i128 {
        let (least, most) = (*bounds.start(), *bounds.end());
        let edges = [
            least,
            least,
            most,
            most,
            least.saturating_add(1),
            most.saturating_sub(1),
            0,
        ];
        clamp(self.rng.pick(&edges), bounds)
    }

    /// One of the few values nearest to zero.
    pub(super) fn near_zero(&mut self, bounds: &Bounds) -> i128 {
        let reach = if self.fixed_rng("plain numbers").percent(50) {
            3
        } else {
            12
        };
        uniform(&mut self.rng, &around_zero(bounds, reach))
    }

    /// A value that is as likely to have 2 digits as 9.
    pub(super) fn any_magnitude(&mut self, bounds: &Bounds) -> i128 {
        let span = bounds.end().abs_diff(*bounds.start());
        let bits = self.rng.below(span.max(1).ilog2() as usize + 1).min(125);
        uniform(&mut self.rng, &around_zero(bounds, 2 << bits))
    }

    /// A value of one of the other kinds.
    pub(super) fn any_kind(&mut self, bounds: &Bounds) -> i128 {
        match self.rng.below(5) {
            0 => self.edge(bounds),
            1 => self.near_zero(bounds),
            2 => self.notable(bounds),
            3 => self.near_earlier(bounds),
            _ => uniform(&mut self.rng, bounds),
        }
    }

    /// An earlier value, or next to one.
    pub(super) fn near_earlier(&mut self, bounds: &Bounds) -> i128 {
        let earlier = self.earlier();
        let value = earlier.saturating_add(self.rng.pick(&[0, 0, 0, 0, 1, -1]));
        if bounds.contains(&value) {
            value
        } else {
            self.near_zero(bounds)
        }
    }

    /// What an earlier value lacks, as a term or as a factor, to come to a threshold.
    fn complement(&mut self, bounds: &Bounds) -> i128 {
        for _ in 0..8 {
            let (target, earlier) = (self.threshold(), self.earlier());
            let value = match self.rng.below(4) {
                0 | 1 => target.saturating_sub(earlier),
                2 => target.checked_div(earlier).unwrap_or(target),
                _ => earlier.saturating_sub(target),
            };
            if bounds.contains(&value) {
                return value;
            }
        }
        self.notable(bounds)
    }

    /// A threshold itself, its root, or a round share of it.
    pub(super) fn notable(&mut self, bounds: &Bounds) -> i128 {
        for _ in 0..8 {
            let target = self.threshold();
            let value = match self.rng.below(8) {
                0 => target.abs().isqrt() + self.rng.pick(&[0, 1]),
                1 => target / self.rng.pick(&[2, 4, 10, 1000]),
                2 => -target,
                _ => target,
            };
            if bounds.contains(&value) {
                return value;
            }
        }
        self.edge(bounds)
    }

    /// A number at which some program changes its behaviour, or one next to it.
    pub(super) fn threshold(&mut self) -> i128 {
        let numbers = &self.dictionary.numbers;
        let own = numbers
            .get(self.rng.below(numbers.len()))
            .filter(|_| self.rng.percent(70));
        let target = own.copied().unwrap_or_else(|| self.rng.pick(&THRESHOLDS));
        target.saturating_add(self.rng.pick(&[0, 0, 0, 1, -1]))
    }

    fn earlier(&mut self) -> i128 {
        let latest = self.seen.last().copied().filter(|_| self.rng.percent(50));
        latest
            .or_else(|| self.seen.get(self.rng.below(self.seen.len())).copied())
            .unwrap_or(0)
    }
}

/// The part of the bounds that is within `reach` of their value nearest to zero.
fn around_zero(bounds: &Bounds, reach: i128) -> Bounds {
    let centre = clamp(0, bounds);
    clamp(centre.saturating_sub(reach), bounds)..=clamp(centre.saturating_add(reach), bounds)
}
