//! Measures how a cost grows. It climbs a ladder until the cost is plain to see. From that rung it
//! lowers one dimension at a time, to see which of them the cost follows, and how steeply.

use super::fit::{self, Point};
use super::gauge::{Gauge, Reading};
use super::ladder::{Ladder, Rung, scaled};
use crate::base::error::Result;
use crate::corpus::{Factor, Growth, Law};
use crate::input::description::{Axis, Dimension};

const MOST_RUNGS: usize = 64;

/// Each of these costs all the time that the gauge waits.
const MOST_OVERSHOOTS: usize = 3;

/// Below this size the cost may well be exponential, so the rungs are close together.
const SMALL_SIZE: u64 = 64;

/// A flatter slope may be noise, or a logarithm.
const LEAST_EXPONENT: f64 = 0.38;

/// Each costs a run, and the first ones are the likeliest.
const MOST_DIMENSIONS_TRIED: usize = 8;

const MOST_CODES: u64 = 9;

/// Steps are counted at these sizes, which an instrumented run gets through.
const COUNTED_SIZES: [u64; 4] = [32, 128, 512, 2048];

pub(crate) struct Measured {
    pub growth: Growth,
    /// The largest input that ran to its end.
    pub input: String,
}

/// `None` if even the smallest input costs too much, or crashes.
pub(crate) fn measure(ladder: &Ladder<'_>, gauge: &dyn Gauge) -> Result<Option<Measured>> {
    let Some(startup) = startup(ladder, gauge)? else {
        return Ok(None);
    };
    let survey = Survey {
        ladder,
        gauge,
        startup,
    };
    // Lowering the numbers changes an input's shape, so that is done only if the sizes do not help.
    let by_sizes = survey.climb(Dimension::is_a_size)?;
    let climb = match by_sizes.filter(|climb| climb.points.len() > 1) {
        None => survey.climb(|_| true)?,
        by_sizes => by_sizes,
    };
    let Some(mut climb) = climb else {
        return Ok(None);
    };
    climb.cost = climb
        .cost
        .min(survey.cost(&climb.rung)?.unwrap_or(climb.cost));
    let mut estimate = climb.cost;
    let mut factors = Vec::new();
    for (dimension, factor) in survey.factors(&climb)? {
        estimate *= factor.ratio(climb.rung.sizes[dimension], factor.size);
        factors.push(factor);
    }
    factors.sort_by(|one, other| other.exponent.total_cmp(&one.exponent));
    let points = climb
        .points
        .iter()
        .map(|&(size, cost)| (size, startup + cost));
    Ok(Some(Measured {
        growth: Growth {
            factors,
            // JSON has no infinity.
            estimate: (startup + estimate).min(f64::MAX),
            along: ladder.dimensions[climb.lead].name.clone(),
            points: points.collect(),
            crashes_from: climb.crashes_from,
        },
        input: climb.rung.input,
    }))
}

/// The cost of the smallest input that can be made.
fn startup(ladder: &Ladder<'_>, gauge: &dyn Gauge) -> Result<Option<f64>> {
    let rung = |bits: u32| {
        ladder.rung(&scaled(
            &ladder.dimensions,
            &ladder.top,
            |_| true,
            1 << bits,
        ))
    };
    let mut costs = Vec::new();
    for rung in (0..32).filter_map(rung).take(4) {
        match gauge.read(&rung.input)? {
            Reading::Cost(cost) => costs.push(cost),
            Reading::TooMuch => break,
            Reading::Crashed => {}
        }
    }
    Ok(costs.into_iter().reduce(f64::min))
}

struct Survey<'a> {
    ladder: &'a Ladder<'a>,
    gauge: &'a dyn Gauge,
    /// What any run costs. The costs below are without it.
    startup: f64,
}

/// The way up to the highest rung that was measured.
struct Climb {
    /// The largest of the dimensions that rose.
    lead: usize,
    points: Vec<Point>,
    crashes_from: Option<u64>,
    rung: Rung,
    cost: f64,
}

impl Survey<'_> {
    fn cost(&self, rung: &Rung) -> Result<Option<f64>> {
        Ok(match self.gauge.read(&rung.input)? {
            Reading::Cost(cost) => Some((cost - self.startup).max(0.0)),
            Reading::TooMuch | Reading::Crashed => None,
        })
    }

    fn noise(&self) -> f64 {
        self.gauge.resolution().max(self.startup / 8.0)
    }

    fn climb(&self, rises: fn(&Dimension) -> bool) -> Result<Option<Climb>> {
        let Ladder {
            dimensions, top, ..
        } = self.ladder;
        let rising = || (0..top.len()).filter(|&at| rises(&dimensions[at]) && top[at] > 1);
        let Some(lead) = rising().rev().max_by_key(|&at| top[at]) else {
            return Ok(None);
        };
        let enough = self.gauge.enough(self.startup);
        // The product of all that rises grows as this power of the lead.
        let degree: f64 = rising()
            .map(|at| (top[at] as f64).log(top[lead] as f64))
            .sum();
        let (mut points, mut highest, mut crashes) = (Vec::new(), None, Vec::new());
        let (mut size, mut passed, mut overshoots) = (dimensions[lead].least.max(2), 0, Vec::new());
        for _ in 0..MOST_RUNGS {
            let rung = self.ladder.rung(&scaled(dimensions, top, rises, size));
            let reading = rung.as_ref().map(|rung| self.gauge.read(&rung.input));
            match (rung, reading.transpose()?) {
                (_, Some(Reading::TooMuch)) => overshoots.push(size),
                (Some(rung), Some(Reading::Cost(cost))) => {
                    let cost = (cost - self.startup).max(0.0);
                    points.push((rung.sizes[lead], cost));
                    crashes.clear();
                    (passed, highest) = (size, Some((rung, cost)));
                    if cost >= enough {
                        break;
                    }
                }
                (Some(rung), Some(Reading::Crashed)) => {
                    crashes.push(rung.sizes[lead]);
                    passed = size;
                }
                _ => passed = size,
            }
            let wanted = passed as f64 * self.stride(&points, passed, degree, enough);
            size = (wanted as u64).max(passed + 1).min(top[lead]);
            if let Some(&ceiling) = overshoots.last() {
                size = size.min((passed as f64 * ceiling as f64).sqrt().round() as u64);
            }
            if size <= passed || overshoots.contains(&size) || overshoots.len() > MOST_OVERSHOOTS {
                break;
            }
        }
        Ok(highest.map(|(rung, cost)| Climb {
            lead,
            points,
            crashes_from: crashes.first().copied(),
            rung,
            cost,
        }))
    }

    /// By what factor to raise the size, so as not to overshoot `enough` by much.
    fn stride(&self, points: &[Point], size: u64, degree: f64, enough: f64) -> f64 {
        let blind = if size < SMALL_SIZE {
            1.3
        } else {
            3_f64.powf(1.0 / degree.min(2.0))
        };
        match *points {
            [.., before, last] if last.1 > self.noise() && before.0 < last.0 => {
                let (slope, _) = fit::law_of(&[(before.0, before.1.max(self.noise() / 8.0)), last]);
                let growth = (1.3 * enough / last.1).min(4.0);
                growth.powf(1.0 / slope.max(0.1)).clamp(1.0, blind)
            }
            _ => blind,
        }
    }

    /// Each comes with the index of its dimension.
    fn factors(&self, climb: &Climb) -> Result<Vec<(usize, Factor)>> {
        let Ladder {
            dimensions, top, ..
        } = self.ladder;
        let mut untried: Vec<usize> = (0..top.len())
            .filter(|_| climb.cost > self.noise())
            .collect();
        untried.retain(|&at| climb.rung.sizes[at] > dimensions[at].least.max(1));
        // A list of a few small values holds codes, and not amounts.
        untried
            .retain(|&at| dimensions[at].axis != Axis::Values || climb.rung.sizes[at] > MOST_CODES);
        untried.sort_by_key(|&at| dimensions[at].axis);
        let mut factors: Vec<(usize, Factor)> = Vec::new();
        for _ in 0..MOST_DIMENSIONS_TRIED {
            let Some(&at) = untried.first() else { break };
            // Lowering a list's values may undo what makes it slow, and that would be no growth.
            let is_explained = factors.iter().any(|(_, factor)| factor.exponent > 1.5);
            if dimensions[at].axis == Axis::Values && is_explained {
                break;
            }
            let (points, followers) = self.descend(climb, at)?;
            // What falls with this dimension, such as the edges of a tree, is a part of its factor.
            untried.retain(|other| *other != at && !followers.contains(other));
            if points.len() < 2 {
                continue;
            }
            let (exponent, law) = fit::law_of(&points);
            let (name, size) = (dimensions[at].name.clone(), top[at]);
            factors.extend((exponent >= LEAST_EXPONENT).then_some((
                at,
                Factor {
                    name,
                    size,
                    exponent,
                    law,
                },
            )));
        }
        self.merge_if_alternatives(climb, &mut factors)?;
        factors.retain(|(_, factor)| {
            factor.law != Law::Power || factor.exponent <= fit::STEEPEST_POWER
        });
        if let [(at, only)] = &mut factors[..]
            && (0.85..1.4).contains(&only.exponent)
            && fit::is_n_log_n(&self.steps_along(*at)?)
        {
            only.law = Law::NLogN;
        }
        Ok(factors)
    }

    /// A cost may follow whichever of two sizes is the smaller, as the length of a chain follows
    /// both the nodes and the edges. Lowering both then saves no more than lowering one.
    fn merge_if_alternatives(
        &self,
        climb: &Climb,
        factors: &mut Vec<(usize, Factor)>,
    ) -> Result<()> {
        let are_powers = factors.iter().all(|(_, factor)| factor.law == Law::Power);
        if factors.len() < 2 || !are_powers {
            return Ok(());
        }
        let (first, base) = (factors[0].0, &climb.rung.sizes);
        let mut caps = base.clone();
        for &(at, _) in factors.iter() {
            caps[at] = (base[at] / 2).max(self.ladder.dimensions[at].least);
        }
        let Some(rung) = self.ladder.rung(&caps) else {
            return Ok(());
        };
        let Some(cost) = self.cost(&rung)?.filter(|&cost| cost > 0.0) else {
            return Ok(());
        };
        let ratio = |(at, factor): &(usize, Factor)| factor.ratio(base[*at], rung.sizes[*at]);
        let as_a_product: f64 = climb.cost * factors.iter().map(ratio).product::<f64>();
        if cost > 1.7 * as_a_product && rung.sizes[first] < base[first] {
            factors.truncate(1);
            (factors[0].1.exponent, _) =
                fit::law_of(&[(base[first], climb.cost), (rung.sizes[first], cost)]);
        }
        Ok(())
    }

    /// The costs at the top of the climb and at lower values of one dimension, and the other
    /// dimensions that fell with it.
    fn descend(&self, climb: &Climb, at: usize) -> Result<(Vec<Point>, Vec<usize>)> {
        let base = &climb.rung.sizes;
        let (mut points, mut followers) = (vec![(base[at], climb.cost)], Vec::new());
        let mut share: f64 = 0.5;
        for _ in 0..8 {
            let mut caps = base.clone();
            caps[at] = ((base[at] as f64 * share).round() as u64).min(base[at] - 1);
            caps[at] = caps[at].max(self.ladder.dimensions[at].least);
            let Some(rung) = self.ladder.rung(&caps) else {
                break;
            };
            let size = rung.sizes[at];
            if size == 0 || points.iter().any(|point| point.0 == size) {
                break;
            }
            let Some(cost) = self.cost(&rung)? else { break };
            let has_fallen =
                |other: &usize| (rung.sizes[*other] as f64) < base[*other] as f64 * share.sqrt();
            followers.extend((0..base.len()).filter(has_fallen));
            let drop = climb.cost / cost;
            if points.len() == 1
                && drop.ln() < LEAST_EXPONENT * (base[at] as f64 / size as f64).ln()
            {
                break;
            }
            if cost < climb.cost / 30.0 && size + 1 < base[at] {
                share = share.sqrt();
                continue;
            }
            // A busy machine only ever adds to a cost, so the lesser of two is the better.
            let cost = cost.min(self.cost(&rung)?.unwrap_or(cost));
            points.extend((cost > self.noise() / 8.0).then_some((size, cost)));
            if points.len() > 2 {
                break;
            }
            share = if drop < 3.0 {
                share * share
            } else {
                share.sqrt()
            };
        }
        Ok((points, followers))
    }

    fn steps_along(&self, at: usize) -> Result<Vec<Point>> {
        let Ladder {
            dimensions, top, ..
        } = self.ladder;
        let mut points = Vec::new();
        for size in COUNTED_SIZES {
            let caps = scaled(dimensions, top, Dimension::is_a_size, size);
            let Some(rung) = self.ladder.rung(&caps) else {
                break;
            };
            let Some(steps) = self.gauge.steps(&rung.input)? else {
                break;
            };
            points.push((rung.sizes[at], steps));
        }
        Ok(points)
    }
}
