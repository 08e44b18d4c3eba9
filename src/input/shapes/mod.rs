//! Chooses the values of derived cases. Given what a value is for and its bounds, it picks one that
//! is likely to expose a mistake. It knows nothing of where the bounds come from.
//!
//! Uniform values expose little. So each case has its own [`Swarm`], as in swarm testing, which
//! gives every variable (a named place in the input, such as `n` or `a`) one shape for the whole
//! case.
//!
//! To add a shape, write its function and give it a row in the `SHAPES` table of `columns.rs`,
//! `grids.rs` or `words.rs`. Then raise [`STREAM_VERSION`].

mod collisions;
mod columns;
mod dictionary;
mod genes;
mod graphs;
mod grids;
mod numbers;
mod series;
mod sizes;
#[cfg(test)]
mod tests;
mod words;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::base::digest::digest;
use crate::base::rng::Rng;
pub(crate) use collisions::HashTable;
pub(crate) use dictionary::Dictionary;
pub(crate) use genes::{Genes, Loci, Locus};
pub(crate) use graphs::GraphRules;
pub(crate) use series::{Level, Series};
pub(crate) use sizes::Role;

/// Raise this whenever a seed gives other derived cases than before, so that a stored campaign does
/// not silently resume on different ones.
pub(super) const STREAM_VERSION: u32 = 1;

/// A shape, its weight in a small case, and its weight in a large one.
type Weighted<Shape> = (Shape, usize, usize);

/// The values that something may take. The range is never empty.
pub(crate) type Bounds = RangeInclusive<i128>;

/// How large a case is meant to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scale {
    /// A handful of values, so that coincidences are common.
    Tiny,
    Small,
    /// Thousands of values: past a recursion limit, and still cheap.
    Medium,
    /// At the problem's own limits. The number counts such cases from 0; the first few are the
    /// likeliest to expose a mistake.
    Largest(u64),
}

/// The random choices of one case. The same arguments and the same requests give the same answers.
pub(crate) struct Swarm<'a> {
    seed: u64,
    scale: Scale,
    /// How much of each size is kept, in parts of [`Self::WHOLE`].
    share: i128,
    dictionary: &'a Dictionary,
    /// The stream for choices that differ from one request to the next.
    rng: Rng,
    /// A cache for `fixed_rng`, which a long list calls for every item.
    fixed_rngs: RefCell<HashMap<String, Rng>>,
    /// Values that the case already holds, for later ones to collide with.
    seen: Vec<i128>,
    /// Whether the input has many tests, each of which must then be small.
    has_many_tests: bool,
    genes: Option<&'a Genes>,
    loci: Loci,
}

impl<'a> Swarm<'a> {
    pub const WHOLE: u32 = 1024;

    pub fn new(seed: u64, scale: Scale, dictionary: &'a Dictionary) -> Self {
        Self {
            seed,
            scale,
            share: Self::WHOLE.into(),
            dictionary,
            rng: Rng::new(seed, 0),
            fixed_rngs: RefCell::default(),
            seen: Vec::new(),
            has_many_tests: false,
            genes: None,
            loci: Loci::new(),
        }
    }

    /// The same shapes, with every size cut to `share` parts of [`Self::WHOLE`].
    pub fn scaled_down(self, share: u32) -> Self {
        Self {
            share: share.into(),
            ..self
        }
    }

    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The stream for a choice that no shape covers.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// A stream that starts anew each time that it is asked for with the same name. Choices drawn
    /// from it hold for the whole case, even when the case is scaled down.
    pub fn fixed_rng(&self, variable: &str) -> Rng {
        let mut fixed_rngs = self.fixed_rngs.borrow_mut();
        if let Some(rng) = fixed_rngs.get(variable) {
            return rng.clone();
        }
        let stream = u64::from_str_radix(&digest([variable]), 16).unwrap_or(1);
        let rng = Rng::new(self.seed, stream);
        fixed_rngs.insert(variable.to_owned(), rng.clone());
        rng
    }

    /// Draws one shape, by the weights for this case's scale.
    fn choose<Shape: Copy>(&self, rng: &mut Rng, shapes: &[Weighted<Shape>]) -> Shape {
        let weight =
            |&(_, small, large): &Weighted<Shape>| if self.is_large() { large } else { small };
        shapes[rng.weighted(shapes.iter().map(weight))].0
    }

    fn is_large(&self) -> bool {
        self.scale >= Scale::Medium
    }

    /// Whether this is one of the first largest cases, which have everything at its most.
    fn is_maximal(&self) -> bool {
        matches!(self.scale, Scale::Largest(0..=2))
    }
}

/// Any value in the bounds, each as likely as the next.
pub(crate) fn uniform(rng: &mut Rng, bounds: &Bounds) -> i128 {
    let span = bounds.end().abs_diff(*bounds.start());
    let offset = match usize::try_from(span) {
        Ok(span) if span < usize::MAX => rng.below(span + 1) as u128,
        _ => (u128::from(rng.word()) << 64 | u128::from(rng.word())) % span.saturating_add(1),
    };
    bounds.start().wrapping_add_unsigned(offset)
}

fn clamp(value: i128, bounds: &Bounds) -> i128 {
    value.clamp(*bounds.start(), *bounds.end())
}
