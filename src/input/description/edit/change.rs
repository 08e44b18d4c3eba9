//! One way to change an input.

use std::ops::Range;

use crate::input::description::expression::{Id, Span};

pub(crate) const EVERY_VALUE: Range<usize> = 0..usize::MAX;

pub(crate) struct Edit<'a> {
    pub variable: Id,
    /// Which of the variable's values change, counted through the whole input.
    pub values: Range<usize>,
    pub change: Change<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Change<'a> {
    /// Drops some of what a size counts, or some of a word's letters.
    Cut(Part),
    /// Turns some of a word's letters into the first of their class.
    Blank(Part),
    Lower(Lowering),
    /// Follows some of what a size counts with a copy of it, in which `shift` is added to each number
    /// that is neither a size nor an index.
    Repeat {
        part: Part,
        shift: i128,
    },
    /// These hold all of the variable's values, in their order.
    SetNumbers(&'a [i128]),
    SetWords(&'a [Vec<u8>]),
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Piece { index: usize, of: usize },
    Last(usize),
    Run { start: usize, items: usize },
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
            Self::Run { start, items } => start.min(length)..(start + items).min(length),
        }
    }
}

/// A move towards the simplest value, which is the one nearest to zero.
#[derive(Clone, Copy)]
pub(crate) enum Lowering {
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

/// Some of the things that a size counts, which the input is losing or repeating.
#[derive(Clone)]
pub(super) struct Resize {
    pub size: Id,
    /// They count from 0.
    pub items: Range<usize>,
    /// If they are repeated, what is added to the numbers in their copy.
    pub shift: Option<i128>,
}

impl Resize {
    pub fn is_growth(&self) -> bool {
        self.shift.is_some()
    }

    /// The new number of an item. A lost item gets its neighbour's, and a copy names copies.
    pub fn renumber(&self, item: i128, is_in_copy: bool) -> i128 {
        let (start, end) = (self.items.start as i128, self.items.end as i128);
        match item {
            _ if item < start => item,
            _ if self.is_growth() && item < end && !is_in_copy => item,
            _ if self.is_growth() => item + (end - start),
            _ if item < end => (start - 1).max(0),
            _ => item - (end - start),
        }
    }
}
