//! Explains a case that exceeds the limit of time or of memory: how the cost grows, and where the
//! time goes. A smaller input would hardly show either, so such a case is shrunk only if its size
//! does not explain it.

use std::time::Duration;

use super::Triage;
use super::shrink::SmallerSizes;
use crate::base::error::Result;
use crate::corpus::{Cost, Record};
use crate::input::description::Description;
use crate::input::shapes::Scale;
use crate::input::{Family, InputModel, Source, infer_scalable};
use crate::problem::Workload;
use crate::program::outcome::Kind;
use crate::speed::{self, Ladder, Measured, ProgramGauge, Resource, Shape};

/// Growth that comes to less than this share of the limit is not why the limit was passed.
const LEAST_SHARE_EXPLAINED: f64 = 0.2;

/// A timeout that no growth explains is run once with this much more time, to see whether it ends.
const MORE_TIME: Duration = Duration::from_secs(3);

impl Triage<'_> {
    /// Sets the record's cost, and shrinks it if that is of use. Returns what `shrink` does.
    pub fn measure_cost(
        &mut self,
        record: &mut Record,
        kind: Kind,
        family: Option<&(Family, InputModel)>,
    ) -> Result<bool> {
        let Some(program) = self.judge.solver.as_program() else {
            return self.shrink(record, kind);
        };
        let resource = if kind == Kind::Memory {
            Resource::Memory
        } else {
            Resource::Time
        };
        let gauge = ProgramGauge { program, resource };
        let measured = self.growth(record, family, &gauge)?;
        let (growth, rung) = measured
            .map(|measured| (measured.growth, measured.input))
            .filter(|(growth, _)| {
                !growth.factors.is_empty()
                    && growth.estimate >= LEAST_SHARE_EXPLAINED * gauge.limit()
            })
            .unzip();
        let was_cut_short = growth.is_none() && self.shrink(record, kind)?;

        let smallest = &record.smallest().input;
        let is_timeout = kind == Kind::Timeout;
        // A built-in problem has one size, on which a search may just as well explode.
        let is_unexplained = is_timeout && growth.is_none() && self.judge.problem.rules.is_none();
        let longer_limit = program.time_limit() + MORE_TIME;
        let measured = is_unexplained.then(|| program.time_within(smallest, longer_limit));
        let measured = measured.transpose()?.flatten();
        record.cost = Some(Cost {
            limit: gauge.limit(),
            measured: measured.map(|time| time.as_secs_f64()),
            is_endless: is_unexplained
                && measured.is_none()
                && Workload::of(smallest).is_trifling(),
            growth,
            hot_lines: match is_timeout {
                true => speed::hot_lines(program, rung.as_ref().unwrap_or(smallest)),
                false => Vec::new(),
            },
        });
        self.stop.check().map(|()| was_cut_short)
    }

    fn growth(
        &self,
        record: &Record,
        family: Option<&(Family, InputModel)>,
        gauge: &ProgramGauge<'_>,
    ) -> Result<Option<Measured>> {
        let (inputs, input) = (&self.judge.problem.inputs, &record.original.input);
        let measure =
            |description: &Description, shape: Shape<'_>| match description.sizes_of(input) {
                Some(top) => speed::measure(&Ladder::new(description, shape, top), gauge),
                None => Ok(None),
            };
        if let Some((family, model)) = family {
            return measure(model.description(), Shape::Family(family));
        }
        let Some(model) = inputs.model_of(input) else {
            return Ok(None);
        };
        if model.source == Source::Examples {
            // A generator may always print the same sizes, which the model then takes for fixed.
            let examples = [inputs.samples(), vec![input.clone()]].concat();
            let inferred = infer_scalable(&examples, 1);
            return measure(
                inferred.as_ref().unwrap_or(model.description()),
                Shape::Given(input),
            );
        }
        let recipe = SmallerSizes::of(self.derived, &record.id)?.map(|pass| pass.recipe);
        // A small case draws its sizes at random, so it would not follow a ladder.
        let shape = match self.derived.zip(recipe) {
            Some((derived, recipe)) if recipe.scale >= Scale::Medium => {
                Shape::Derived(derived, recipe)
            }
            _ => Shape::Given(input),
        };
        measure(model.description(), shape)
    }
}
