//! Looks for the legal input on which a program is slowest. It breeds families of inputs for the
//! most steps at a small size, where runs are cheap. The best are then timed at a middle size, and
//! the best of those at the problem's limits.

mod population;
mod steps;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::gauge::is_near_the_limit;
use super::ladder::scaled;
use crate::base::digest::fingerprint;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::sync::parallel_map;
use crate::input::description::{Axis, Description, Dimension, Sizes};
use crate::input::shapes::{HashTable, Level, Loci, Series};
use crate::input::{Family, InputModel};
use crate::program::outcome::{Outcome, RunMode};
use crate::program::{Call, Program};
use population::{Population, Scored, loci_of};

const RANDOM_FAMILIES: usize = 12;

/// These are for breeding by time, where each run costs far more than a count of steps.
const TIMED_BROOD: usize = 6;
const TIMED_GENERATIONS: usize = 3;
const TIME_FOR_LONG_SHOTS: Duration = Duration::from_millis(1500);

/// Each input at a problem's limits may need hundreds of megabytes while it is made.
const MOST_THREADS: usize = 2;

/// Making and checking this much input takes about a second.
const BYTES_A_SECOND: f64 = 30e6;

/// One input, and how the program ran on it.
pub(crate) struct Specimen {
    pub family: Family,
    pub input: String,
    pub run: Outcome,
}

/// How a hunt keeps to the time that its run is given.
pub(crate) struct Timekeeper<'a> {
    /// No further run begins once this is true.
    pub is_late: &'a (dyn Fn() -> bool + Sync),
    /// While the result is held, the end of the time interrupts nothing.
    pub hold: &'a (dyn Fn() -> Arc<()> + Sync),
}

pub(crate) struct Hunt<'a> {
    program: &'a Program,
    model: &'a InputModel,
    dimensions: Vec<Dimension>,
    jobs: usize,
    timekeeper: Timekeeper<'a>,
    /// Kept while a failure waits to be confirmed, so that no finding is lost.
    hold: Option<Arc<()>>,
    rng: Rng,
    /// The fingerprints of the inputs that have been timed.
    timed: HashSet<u64>,
    /// The first on which the program failed, or else the slowest.
    pub worst: Option<Specimen>,
    /// The longest input that was timed.
    pub largest: Option<(usize, Sizes)>,
}

impl<'a> Hunt<'a> {
    pub fn new(
        program: &'a Program,
        model: &'a InputModel,
        rng: Rng,
        jobs: usize,
        timekeeper: Timekeeper<'a>,
    ) -> Self {
        Self {
            program,
            model,
            dimensions: model.description().dimensions(),
            jobs,
            timekeeper,
            hold: None,
            rng,
            timed: HashSet::new(),
            worst: None,
            largest: None,
        }
    }

    /// Times the problem's largest inputs, and those whose keys collide.
    pub fn try_the_largest(&mut self) -> Result<()> {
        let uniform = Family::largest(Some(Series::UNIFORM));
        let mut families = vec![uniform.clone(), Family::largest(None)];
        let colliding = |table| Family::largest(Some(Series::Colliding(table)));
        families.extend(HashTable::ALL.map(colliding));
        self.time(u64::MAX, families, 2 * self.program.time_limit())?;
        let families = self.in_other_proportions(&uniform);
        self.time(u64::MAX, families, self.program.time_limit())
            .map(drop)
    }

    pub fn search(&mut self) -> Result<()> {
        let plain: Vec<Family> = Series::plain()
            .into_iter()
            .map(Some)
            .map(Family::largest)
            .collect();
        let random: Vec<Family> = (0..RANDOM_FAMILIES)
            .map(|_| Family::random(&mut self.rng))
            .collect();
        let bred = self.breed_for_steps(&plain, &random)?;

        // Steps show neither the time in a library nor a steep growth that begins late.
        let (lead, limit) = (self.largest_size(), self.program.time_limit());
        let middle = (lead / 8).max((lead as f64).powf(0.8) as u64);
        let timed = self.time(middle, [&bred[..], &plain].concat(), 2 * limit)?;
        let neighbours = plain[0].neighbours(&loci_of(&timed));
        let mut ranked = Population::of(timed);
        ranked.admit(self.time(middle, [neighbours, random].concat(), TIME_FOR_LONG_SHOTS)?);
        for _ in (0..TIMED_GENERATIONS).filter(|_| bred.is_empty()) {
            let brood = ranked.brood(TIMED_BROOD, &mut self.rng);
            ranked.admit(self.time(middle, brood, TIME_FOR_LONG_SHOTS)?);
        }

        let finalists = [ranked.best(3), bred.into_iter().take(2).collect()].concat();
        let mut ranked = Population::of(self.time(u64::MAX, finalists, 2 * limit)?);
        for _ in 0..TIMED_GENERATIONS {
            let worst = self.worst.as_ref().map(|worst| worst.run.time);
            if worst.is_some_and(|worst| is_near_the_limit(worst, limit)) {
                let brood = ranked.brood(TIMED_BROOD, &mut self.rng);
                ranked.admit(self.time(u64::MAX, brood, 2 * limit)?);
            }
        }
        Ok(())
    }

    /// Where the sizes cannot all be at their most together, the first must not always win.
    fn in_other_proportions(&self, family: &Family) -> Vec<Family> {
        let sizes = self
            .dimensions
            .iter()
            .zip(self.largest.iter().flat_map(|(_, sizes)| sizes));
        let mut families = Vec::new();
        for (dimension, _) in sizes.filter(|(dimension, size)| **size < dimension.most) {
            let first = self
                .dimensions
                .iter()
                .find(|other| other.axis == Axis::Size);
            let with = |dimension: &Dimension, level| {
                family.with_gene(&dimension.name, Series::Constant(level))
            };
            match (dimension.axis, first) {
                (Axis::Tests, _) => families.push(with(dimension, Level::MOST)),
                (Axis::Size, Some(first)) => {
                    families
                        .extend([Level::SQUARE_ROOT, Level::Least].map(|level| with(first, level)));
                }
                _ => {}
            }
        }
        families
    }

    fn largest_size(&self) -> u64 {
        let sizes = self
            .dimensions
            .iter()
            .filter(|dimension| dimension.is_a_size());
        sizes.map(|dimension| dimension.most).max().unwrap_or(0)
    }

    /// The description with its sizes scaled so that the largest is `lead`.
    fn up_to(&self, lead: u64) -> Option<Description> {
        // A guessed bound is often the sum of the tests' sizes, which many tests would break.
        let most = |dimension: &Dimension| match dimension.axis {
            Axis::Tests if self.model.is_guessed() => dimension.least.max(1),
            _ => dimension.most,
        };
        let top: Sizes = self.dimensions.iter().map(most).collect();
        let caps = scaled(&self.dimensions, &top, Dimension::is_a_size, lead);
        self.model.description().capped(&caps)
    }

    fn legal_member(
        &self,
        family: &Family,
        description: &Description,
    ) -> Result<Option<(String, Loci)>> {
        let (input, loci) = family.member(description).unzip();
        Ok(self.model.if_accepted(input)?.zip(loci))
    }

    fn has_failed(&self) -> bool {
        (self.worst.as_ref()).is_some_and(|worst| worst.run.fault.is_some())
    }

    fn is_over(&self) -> bool {
        self.has_failed() || (self.timekeeper.is_late)()
    }

    /// Times the families in their order, until they have taken the budget.
    fn time(&mut self, size: u64, families: Vec<Family>, budget: Duration) -> Result<Vec<Scored>> {
        let (mut scores, mut spent) = (Vec::new(), Duration::ZERO);
        let description = self.up_to(size);
        for chunk in families.chunks(self.jobs.min(MOST_THREADS)) {
            let Some(description) = description
                .as_ref()
                .filter(|_| !self.is_over() && spent < budget)
            else {
                break;
            };
            let members = parallel_map(chunk, chunk.len(), |family| {
                self.legal_member(family, description)
            });
            let mut entrants = Vec::new();
            for (family, member) in chunk.iter().zip(members) {
                let Some((input, loci)) = member? else {
                    continue;
                };
                spent += Duration::from_secs_f64(input.len() as f64 / BYTES_A_SECOND);
                if self.timed.insert(fingerprint(&input)) {
                    entrants.push((family.clone(), input, loci));
                }
            }
            let hold = (self.timekeeper.hold)();
            let runs = parallel_map(&entrants, chunk.len(), |(_, input, _)| {
                self.program.call(Call::reading(input), RunMode::Cold)
            });
            for ((family, input, loci), run) in entrants.into_iter().zip(runs) {
                let run = run?;
                spent += run.time;
                scores.push(Scored {
                    family: family.clone(),
                    loci,
                    cost: run.time.as_micros() as u64,
                    blocks: Vec::new(),
                    is_off_the_scale: false,
                });
                self.note(Specimen { family, input, run });
            }
            self.hold = self.has_failed().then_some(hold);
        }
        Ok(scores)
    }

    fn note(&mut self, specimen: Specimen) {
        let bytes = specimen.input.len();
        if self.largest.as_ref().is_none_or(|(most, _)| bytes > *most) {
            self.largest =
                (self.model.description().sizes_of(&specimen.input)).map(|sizes| (bytes, sizes));
        }
        let is_worse = |worst: &Specimen| {
            worst.run.fault.is_none()
                && (specimen.run.fault.is_some() || specimen.run.time > worst.run.time)
        };
        if self.worst.as_ref().is_none_or(is_worse) {
            self.worst = Some(specimen);
        }
    }
}
