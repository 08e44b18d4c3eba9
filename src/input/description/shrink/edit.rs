//! One way to make an input simpler.

use std::ops::Range;

use crate::input::description::expression::{Id, Span};

pub(super) struct Edit {
    pub variable: Id,
    /// Which of the variable's values change, counted through the whole input.
    pub values: Range<usize>,
    pub change: Change,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    /// Drops some of what a size counts, or some of a word's letters.
    Cut(Part),
    /// Turns some of a word's letters into the first of their class.
    Blank(Part),
    Lower(Lowering),
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Piece { index: usize, of: usize },
    Last(usize),
}

impl Part {
    pub const WHOLE: Self = Self::Piece { index: 0, of: 1 };

    pub fn of(self, length: usize) -> Range<usize> {
        match self {
            Self::Piece { index, of } => {
                let edge = |index: usize| (length as u128 * index as u128 / of as u128) as usize;
                edge(index)..edge(index + 1)
            }
            Self::Last(items) => length.saturating_sub(items)..length,
        }
    }
}

/// A move towards the simplest value, which is the one nearest to zero.
#[derive(Clone, Copy)]
pub(super) enum Lowering {
    /// Moves to this distance from the simplest value.
    Near(i128),
    /// Moves by the distance to the simplest value, halved this many times.
    Share(u32),
    ByOne,
}

impl Lowering {
    pub fn apply(self, value: i128, span: Span) -> i128 {
        let distance = value - span.nearest(0);
        let step = match self {
            Self::Near(left) => (distance.abs() - left).max(0),
            Self::Share(halvings) => distance.abs() >> halvings,
            Self::ByOne => 1,
        };
        value - distance.signum() * step
    }
}

/// Some of the things that a size counts, which the input is losing.
#[derive(Clone)]
pub(super) struct Gap {
    pub size: Id,
    /// The lost items, counting from 0.
    pub items: Range<usize>,
}

impl Gap {
    /// The new number of an item. A lost item gets its neighbour's.
    pub fn renumber(&self, item: i128) -> i128 {
        let (start, end) = (self.items.start as i128, self.items.end as i128);
        match item {
            _ if item < start => item,
            _ if item < end => (start - 1).max(0),
            _ => item - (end - start),
        }
    }
}
