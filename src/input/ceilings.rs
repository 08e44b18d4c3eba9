//! Finds how large a validator lets each size be, where only examples show the input's layout.

use std::sync::Arc;

use super::description::{Axis, Description, Sizes};
use super::shapes::Series;
use super::{Family, InputModel, infer_scalable};
use crate::base::error::Result;

/// The bounds that statements give. A size that may pass them all is taken to be unchecked.
const ROUND_NUMBERS: [u64; 26] = [
    10, 12, 15, 18, 20, 25, 30, 40, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 30_000,
    50_000, 100_000, 200_000, 300_000, 500_000, 1_000_000, 1_100_000,
];
const TOO_LARGE: u64 = ROUND_NUMBERS[ROUND_NUMBERS.len() - 1];

impl InputModel {
    /// The examples' shape, with each size up to the largest round number that the validator takes.
    /// `None` if that is nowhere more than the examples suggest.
    pub fn up_to_the_validators_limits(&self, examples: &[String]) -> Result<Option<Self>> {
        let Some(open) = self
            .has_validator()
            .then(|| infer_scalable(examples, TOO_LARGE))
            .flatten()
        else {
            return Ok(None);
        };
        let dimensions = open.dimensions();
        let small: Sizes = (dimensions.iter())
            .map(|dimension| match dimension.is_a_size() {
                true => dimension.least.max(ROUND_NUMBERS[0]),
                false => dimension.most,
            })
            .collect();
        let mut ceilings = small.clone();
        for at in (0..small.len()).filter(|&at| dimensions[at].axis == Axis::Size) {
            let (mut taken, mut refused) = (0, ROUND_NUMBERS.len());
            while refused - taken > 1 {
                let middle = taken.midpoint(refused);
                let size = ROUND_NUMBERS[middle];
                // The others are kept small if they may be, since that makes a shorter input.
                let alongside = (0..small.len()).map(|other| match dimensions[other].axis {
                    Axis::Size if other < at => ceilings[other].min(size),
                    Axis::Size => size,
                    _ => small[other],
                });
                match self.takes(&open, small.clone(), at, size)?
                    || self.takes(&open, alongside.collect(), at, size)?
                {
                    true => taken = middle,
                    false => refused = middle,
                }
            }
            if refused < ROUND_NUMBERS.len() {
                ceilings[at] = ceilings[at].max(ROUND_NUMBERS[taken]);
            }
        }
        let description = open.capped(&ceilings).filter(|_| ceilings != small);
        Ok(description.map(|description| self.with_description(Arc::new(description))))
    }

    /// Whether the validator takes an input that has exactly this size in one dimension.
    fn takes(&self, open: &Description, mut caps: Sizes, at: usize, size: u64) -> Result<bool> {
        caps[at] = size;
        let family = Family::largest(Some(Series::UNIFORM));
        let input = open
            .capped(&caps)
            .and_then(|capped| Some(family.member(&capped)?.0));
        let has_the_size =
            |input: &String| open.sizes_of(input).is_some_and(|sizes| sizes[at] == size);
        Ok(self.if_accepted(input.filter(has_the_size))?.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Filter;

    struct AtMost(u64);

    impl Filter for AtMost {
        fn accepts(&self, input: &str) -> Result<bool> {
            Ok(input.lines().next().unwrap().parse::<u64>().unwrap() <= self.0)
        }
    }

    #[test]
    fn a_size_goes_as_far_as_the_validator_checks_it_and_an_unchecked_one_stays_small() {
        let examples = ["3\n5 9 5\n".to_owned(), "4\n2 7 1 1\n".to_owned()];
        let ceiling = |most| {
            let model = InputModel::inferred(&examples, Some(Arc::new(AtMost(most))), true);
            let model = model
                .unwrap()
                .up_to_the_validators_limits(&examples)
                .unwrap()?;
            Some(model.description().dimensions()[0].most)
        };
        let bounds = [8, 20, 7000, 200_000, u64::MAX];
        assert_eq!(
            bounds.map(ceiling),
            [None, Some(20), Some(5000), Some(200_000), None]
        );
    }
}
