//! What can be said of the time of programs that have passed, once the run is over.

use super::plan::{Budget, Plan};
use super::summary::Summary;
use crate::base::error::Result;
use crate::corpus::Growth;
use crate::input::description::{Axis, Description, Sizes};
use crate::input::shapes::Series;
use crate::input::{Family, Source, infer_scalable};
use crate::problem::MANY_EXAMPLES;
use crate::speed::{self, Ladder, ProgramGauge, Resource, Shape};

/// Few problems allow more.
const FORECAST_SIZE: u64 = 200_000;
const MOST_FORECAST_BYTES: u64 = 12 << 20;

const MOST_EXAMPLE_BYTES: usize = 1 << 20;

/// The first inputs of a run.
#[derive(Default)]
pub(super) struct Examples {
    inputs: Vec<String>,
    bytes: usize,
}

impl Examples {
    pub fn add(&mut self, input: &str) {
        if self.bytes < MOST_EXAMPLE_BYTES {
            self.bytes += input.len() + 1;
            self.inputs.push(input.to_owned());
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.inputs.extend(other.inputs);
    }
}

/// How far the cases went, where nothing states how large an input may be.
pub(crate) struct Forecast {
    /// The most that any case had of each size.
    pub reached: Vec<(String, u64)>,
    /// How many cases that speaks of, if not of all.
    pub of_only: Option<u64>,
}

/// Sets the summary's `growths` and its `forecast`.
pub(super) fn add_to(summary: &mut Summary, plan: &Plan<'_>, mut examples: Examples) -> Result<()> {
    let of_finding = |solver: &str| {
        let mut own = summary
            .findings
            .iter()
            .filter(|finding| finding.key.solver == solver);
        own.find_map(|finding| finding.record.time_growth().cloned())
    };
    summary.growths = plan
        .solvers
        .iter()
        .map(|solver| of_finding(solver.name()))
        .collect();
    let passed = |solver: &usize| !summary.has_failed(plan.solvers[*solver].name());
    let passed: Vec<usize> = (0..plan.solvers.len()).filter(passed).collect();
    let is_a_glance = matches!(plan.budget, Budget::Cases(cases) if cases < Budget::BRIEF_CASES);
    if passed.is_empty() || is_a_glance || summary.error.is_some() || summary.no_verdict.is_some() {
        return Ok(());
    }
    let model = plan.source.derived().map(|derived| derived.model());
    match model.filter(|model| model.source != Source::Examples) {
        Some(model) if plan.solvers.len() > 1 => {
            for solver in passed {
                let Some(timing) = &summary.timings[solver] else {
                    continue;
                };
                let (description, input) = (model.description(), &timing.slowest_input);
                if let Some(top) = description.sizes_of(input) {
                    summary.growths[solver] =
                        growth(plan, solver, description, Shape::Given(input), top)?;
                }
            }
        }
        None if summary.ledger.largest.is_none() && !plan.is_exhaustive() => {
            // The threads' order must not decide which examples are taken.
            examples.inputs.sort_unstable();
            let stride = examples
                .inputs
                .len()
                .div_ceil(MANY_EXAMPLES as usize)
                .max(1);
            let some: Vec<String> = examples.inputs.iter().step_by(stride).cloned().collect();
            let Some(description) = infer_scalable(&some, FORECAST_SIZE) else {
                return Ok(());
            };
            summary.forecast = reached(
                &description,
                &examples,
                summary.ledger.cases + summary.ledger.known,
            );
            let family = Family::largest(Some(Series::UNIFORM));
            for solver in passed.into_iter().filter(|_| summary.forecast.is_some()) {
                let top = forecast_sizes(&description);
                summary.growths[solver] =
                    growth(plan, solver, &description, Shape::Family(&family), top)?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn growth(
    plan: &Plan<'_>,
    solver: usize,
    description: &Description,
    shape: Shape<'_>,
    top: Sizes,
) -> Result<Option<Growth>> {
    let Some(program) = plan.solvers[solver].as_program() else {
        return Ok(None);
    };
    let gauge = ProgramGauge {
        program,
        resource: Resource::Time,
    };
    let measured = speed::measure(&Ladder::new(description, shape, top), &gauge)?;
    Ok(measured.map(|measured| measured.growth))
}

/// `None` if the input has no size.
fn reached(description: &Description, examples: &Examples, cases: u64) -> Option<Forecast> {
    let all: Vec<Sizes> = examples
        .inputs
        .iter()
        .filter_map(|input| description.sizes_of(input))
        .collect();
    let dimensions = description.dimensions().into_iter().enumerate();
    let sizes = dimensions.filter(|(_, dimension)| dimension.axis == Axis::Size);
    let most = |at: usize| all.iter().map(|sizes| sizes[at]).max();
    let reached: Vec<(String, u64)> = sizes
        .filter_map(|(at, dimension)| Some((dimension.name, most(at)?)))
        .collect();
    let of_only = Some(all.len() as u64).filter(|&count| count < cases);
    (!reached.is_empty()).then_some(Forecast { reached, of_only })
}

/// One test, with its sizes as large as makes an input of a usual length.
fn forecast_sizes(description: &Description) -> Sizes {
    let dimensions = description.dimensions();
    let with_sizes = |size: u64| -> Sizes {
        let of_each = dimensions.iter().map(|dimension| match dimension.axis {
            Axis::Size => size.clamp(dimension.least, dimension.most),
            Axis::Tests => dimension.least.max(1),
            Axis::Number | Axis::Values => dimension.most,
        });
        of_each.collect()
    };
    let is_usual = |sizes: &Sizes| {
        let bytes = description
            .capped(sizes)
            .map(|capped| capped.largest_bytes());
        bytes.is_some_and(|bytes| bytes <= MOST_FORECAST_BYTES)
    };
    let usual = [FORECAST_SIZE, 1000, 100]
        .map(with_sizes)
        .into_iter()
        .find(is_usual);
    usual.unwrap_or_else(|| with_sizes(30))
}
