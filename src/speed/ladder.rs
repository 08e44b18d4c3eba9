//! Inputs of one shape at any smaller sizes.

use std::cell::RefCell;

use crate::input::Family;
use crate::input::derived::{Derived, Recipe};
use crate::input::description::{Description, Dimension, Sizes};

/// A rung of a given input is cut from one that is at most this many times as large, which is made
/// first. Cutting each from a huge input would take long.
const STRIDE: u64 = 4;
const BYTES_QUICK_TO_CUT: usize = 256 << 10;

/// Sizes are near each other if one is less than this many times the other.
const NEAR: u64 = 6;

/// What says how an input looks at another size.
#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Family(&'a Family),
    Derived(&'a Derived, Recipe),
    /// Only the input itself, which loses its last items.
    Given(&'a str),
}

#[derive(Clone)]
pub(crate) struct Rung {
    pub input: String,
    pub sizes: Sizes,
}

pub(crate) struct Ladder<'a> {
    description: &'a Description,
    shape: Shape<'a>,
    pub dimensions: Vec<Dimension>,
    /// The sizes of the top rung.
    pub top: Sizes,
    /// Smaller and smaller cuts of a given input.
    cuts: RefCell<Vec<Rung>>,
}

impl<'a> Ladder<'a> {
    pub fn new(description: &'a Description, shape: Shape<'a>, top: Sizes) -> Self {
        Self {
            dimensions: description.dimensions(),
            description,
            shape,
            top,
            cuts: RefCell::default(),
        }
    }

    /// Its sizes may be below their caps, since one can depend on another.
    pub fn rung(&self, caps: &[u64]) -> Option<Rung> {
        // A dimension that keeps its size also keeps its bounds, and so its values.
        let bounds = || {
            let of_each = self.dimensions.iter().zip(caps).zip(&self.top);
            let bound = |((dimension, &cap), &top): ((&Dimension, &u64), &u64)| {
                if cap < top || dimension.is_a_size() {
                    cap
                } else {
                    dimension.most
                }
            };
            self.description.capped(&Vec::from_iter(of_each.map(bound)))
        };
        self.measured(match self.shape {
            Shape::Family(family) => family.member(&bounds()?)?.0,
            Shape::Derived(derived, recipe) => derived.make_under(recipe, &bounds()?)?,
            Shape::Given(input) => self.cut(input, caps)?,
        })
    }

    fn measured(&self, input: String) -> Option<Rung> {
        let sizes = self.description.sizes_of(&input)?;
        Some(Rung { input, sizes })
    }

    fn cut(&self, whole: &str, caps: &[u64]) -> Option<String> {
        let mut cuts = self.cuts.borrow_mut();
        let (mut input, mut sizes) = (whole, &self.top);
        for depth in 0.. {
            let of_each = self.dimensions.iter().zip(sizes);
            let smaller = |(dimension, &size): (&Dimension, &u64)| match dimension.is_a_size() {
                true => (size / STRIDE).max(dimension.least),
                false => size,
            };
            let next: Sizes = of_each.map(smaller).collect();
            let is_too_small = next.iter().zip(caps).any(|(size, cap)| size < cap);
            if is_too_small || next == *sizes || input.len() <= BYTES_QUICK_TO_CUT {
                break;
            }
            if depth == cuts.len() {
                let cut = self.measured(self.description.cut_down(input, sizes, &next)?)?;
                cuts.push(cut);
            }
            (input, sizes) = (&cuts[depth].input, &cuts[depth].sizes);
        }
        self.description.cut_down(input, sizes, caps)
    }
}

/// The `top` sizes with the chosen ones lowered, so that the largest becomes `lead`. Those that are
/// near it keep their proportion. The others would come to nothing, so they keep their power of it.
pub(super) fn scaled(
    dimensions: &[Dimension],
    top: &[u64],
    is_chosen: impl Fn(&Dimension) -> bool,
    lead: u64,
) -> Sizes {
    let of_each = || dimensions.iter().zip(top);
    let chosen = of_each().filter(|(dimension, _)| is_chosen(dimension));
    let largest = chosen.map(|(_, &size)| size).max().unwrap_or(0);
    let scale = |(dimension, &size): (&Dimension, &u64)| {
        let lowered = match largest / size.max(1) {
            _ if !is_chosen(dimension) || lead >= largest => return size,
            ..NEAR => size as f64 * lead as f64 / largest as f64,
            _ => (size as f64).powf((lead.max(1) as f64).log(largest as f64)),
        };
        (lowered.round() as u64)
            .max(dimension.least.max(1))
            .min(size)
    };
    of_each().map(scale).collect()
}
