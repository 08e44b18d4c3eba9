//! Numbers that say how much input follows.

use super::{Bounds, Scale, Swarm, clamp, uniform};

/// The most items in one list of a case of each scale.
const TINY_ITEMS: i128 = 4;
const SMALL_ITEMS: i128 = 24;
const MEDIUM_ITEMS: i128 = 5000;

/// What a size counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Blocks that each have sizes of their own.
    Tests,
    /// One side of something with this many dimensions: 1 for a list or a word, and 2 for a grid.
    Side(u32),
    /// Pairs of indices among this many nodes.
    Pairs(i128),
}

impl Swarm<'_> {
    pub fn size(&mut self, variable: &str, bounds: &Bounds, role: Role) -> i128 {
        if let Some(size) = self.size_by_gene(variable, bounds, role) {
            return clamp(size, bounds);
        }
        let size = match role {
            Role::Tests => return self.tests(variable, bounds),
            Role::Side(dimensions) => self.items(variable, bounds, dimensions),
            Role::Pairs(nodes) => self.pairs(variable, bounds, nodes),
        };
        let size = clamp(size, bounds);
        self.remember(size);
        size
    }

    fn tests(&mut self, variable: &str, bounds: &Bounds) -> i128 {
        let mut fixed = self.fixed_rng(variable);
        self.has_many_tests = match self.scale {
            Scale::Largest(ordinal) => ordinal % 8 == 5,
            Scale::Medium => fixed.percent(8),
            Scale::Small | Scale::Tiny => false,
        };
        let tests = match self.scale {
            Scale::Largest(_) if self.has_many_tests => self.cut(*bounds.end()),
            _ if self.has_many_tests => self.cut(MEDIUM_ITEMS / SMALL_ITEMS),
            // A second test shows state that a program forgets to reset after the first.
            Scale::Medium => fixed.pick(&[1, 1, 1, 2]),
            Scale::Largest(_) => 1,
            Scale::Small | Scale::Tiny => fixed.pick(&[1, 1, 2, 2, 3, 5]),
        };
        clamp(tests, bounds)
    }

    fn items(&mut self, variable: &str, bounds: &Bounds, dimensions: u32) -> i128 {
        let scale = if self.has_many_tests {
            Scale::Tiny
        } else {
            self.scale
        };
        let least = (*bounds.start()).max(0);
        let room = match scale {
            Scale::Tiny => least.saturating_add(TINY_ITEMS),
            Scale::Small => least.saturating_add(SMALL_ITEMS / i128::from(dimensions)),
            Scale::Medium => (1..)
                .take_while(|side: &i128| side.pow(dimensions) <= MEDIUM_ITEMS)
                .last()
                .unwrap_or(1),
            Scale::Largest(_) => i128::MAX,
        };
        let (least, most) = (*bounds.start(), clamp(room, bounds));
        if scale < Scale::Medium {
            return match self.rng.below(10) {
                0 => least,
                1 => least + 1,
                2 => most,
                _ => uniform(&mut self.rng, &(least..=most)),
            };
        }
        let mut fixed = self.fixed_rng(variable);
        let size = match fixed.below(20) {
            _ if self.is_maximal() => most,
            0 => least,
            1 => least + 1,
            2 | 3 => most - 1,
            4 | 5 => self
                .size_in_source(variable, &(least..=most))
                .unwrap_or(most),
            6 => uniform(&mut fixed, &(least..=most)),
            _ => most,
        };
        self.cut(size)
    }

    /// The number of edges. It is often just enough for a tree, so that sparse graphs occur as well
    /// as dense ones.
    fn pairs(&mut self, variable: &str, bounds: &Bounds, nodes: i128) -> i128 {
        let choice = match self.scale {
            Scale::Largest(0) => 9,
            Scale::Largest(1 | 2) => 0,
            _ => self.fixed_rng(variable).below(10),
        };
        let as_any_list = self.items(variable, bounds, 1);
        match choice {
            _ if self.has_many_tests => as_any_list,
            0..=2 => nodes - 1,
            3 | 4 => nodes,
            // This leaves room for a chain, and for a few queries about its ends.
            5 | 6 => nodes + (nodes / 16).min(8) + 1,
            _ => as_any_list,
        }
    }

    /// A size next to a number in the program's source, which may be the length of one of its
    /// arrays.
    fn size_in_source(&self, variable: &str, bounds: &Bounds) -> Option<i128> {
        let fitting: Vec<i128> = self
            .dictionary
            .numbers
            .iter()
            .copied()
            .filter(|number| bounds.contains(number))
            .collect();
        let mut fixed = self.fixed_rng(&format!("{variable} in the source"));
        Some(fitting.get(fixed.below(fitting.len()))? + fixed.pick(&[-1, 0, 1]))
    }

    fn cut(&self, size: i128) -> i128 {
        size.saturating_mul(self.share) / i128::from(Self::WHOLE)
    }
}
