//! Where a set of tests stops short of what is legal. Each gap is shown by an input that the
//! validator accepts, so it does not matter how that is written.

use super::shapes::{Dictionary, Scale, Series, Swarm};
use super::{Family, InputModel};
use crate::base::error::Result;
use crate::base::rng::Rng;

const SMALL_WITNESSES: u64 = 200;
const LARGE_WITNESSES: usize = 8;

/// For each variable, its least and its most value.
type Extremes = Vec<Option<[i128; 2]>>;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub variable: String,
    /// No test goes beyond this value.
    pub tested: i128,
    /// A legal input has this one, which lies beyond it.
    pub legal: i128,
}

pub(crate) struct TestedRanges {
    model: InputModel,
    extremes: Extremes,
}

impl TestedRanges {
    pub fn new(model: InputModel) -> Self {
        let extremes = vec![None; model.description().variables().len()];
        Self { model, extremes }
    }

    /// `None` if the description cannot read the test, which may then reach any bound.
    pub fn with(mut self, test: &str) -> Option<Self> {
        let own = self.model.description().extremes(test).ok()?;
        self.extremes = joined(&self.extremes, &own);
        Some(self)
    }

    pub fn gaps(&self) -> Result<Vec<Gap>> {
        let (description, dictionary) = (self.model.description(), Dictionary::default());
        let small = (0..SMALL_WITNESSES).map(|seed| {
            let scale = [Scale::Tiny, Scale::Small][seed as usize % 2];
            description.generate(&mut Swarm::new(seed, scale, &dictionary))
        });
        let mut rng = Rng::new(0, 0);
        let families = std::iter::once(Family::largest(Some(Series::UNIFORM)))
            .chain(std::iter::repeat_with(|| Family::random(&mut rng)));
        let large = families.take(LARGE_WITNESSES);
        let large = large.map(|family| Some(family.member(description)?.0));

        let mut legal = self.extremes.clone();
        for input in small.chain(large).flatten() {
            let wider = joined(&legal, &description.extremes(&input).unwrap_or_default());
            if wider != legal && self.model.if_accepted(Some(input))?.is_some() {
                legal = wider;
            }
        }
        let mut gaps = Vec::new();
        let ranges = self.extremes.iter().zip(legal);
        for (variable, (tested, legal)) in description.variables().iter().zip(ranges) {
            let ends = tested.iter().flatten().zip(legal.into_iter().flatten());
            gaps.extend(
                ends.filter(|(tested, legal)| *tested != legal)
                    .map(|(&tested, legal)| Gap {
                        variable: variable.clone(),
                        tested,
                        legal,
                    }),
            );
        }
        Ok(gaps)
    }
}

fn joined(known: &Extremes, new: &Extremes) -> Extremes {
    let join = |(position, own): (usize, &Option<[i128; 2]>)| {
        let both = own.iter().chain(new.get(position).into_iter().flatten());
        both.copied().reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
    };
    known.iter().enumerate().map(join).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::input::description::Description;
    use crate::input::{Filter, Source};

    struct NotNegative;

    impl Filter for NotNegative {
        fn accepts(&self, input: &str) -> Result<bool> {
            Ok(!input.contains('-'))
        }
    }

    #[test]
    fn a_gap_is_one_that_the_validator_confirms() {
        let description = Description::parse("", "a b\n---\n1 <= a <= 9\n-5 <= b <= 5\n").unwrap();
        let model = InputModel::new(Source::Statement, Arc::new(description));
        let ranges = TestedRanges::new(model.filtered_by(Some(Arc::new(NotNegative))));
        let ranges = ranges.with("1 0\n").unwrap().with("7 5\n").unwrap();
        let gap = Gap {
            variable: "a".to_owned(),
            tested: 7,
            legal: 9,
        };
        assert_eq!(ranges.gaps().unwrap(), [gap]);
        assert!(ranges.with("1\n").is_none());
    }
}
