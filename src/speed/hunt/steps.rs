//! Breeds families for the most steps, at a size where a run is cheap.

use super::Hunt;
use super::population::{Population, Scored, loci_of};
use crate::base::error::Result;
use crate::base::sync::parallel_map;
use crate::input::Family;
use crate::program::outcome::RunCost;

/// Steps are counted at these sizes, where n^2 stands well clear of n log n. An instrumented run of
/// compiled code gets through more of them.
const COMPILED_COUNTING_SIZE: u64 = 1200;
const COUNTING_SIZE: u64 = 400;
const COUNTING_BYTES_AN_ITEM: usize = 30;

const MOST_NEIGHBOURS: usize = 96;
const BROOD: usize = 32;
const MOST_GENERATIONS: usize = 24;

/// Breeding ends after this many generations that gain nothing.
const PATIENCE: usize = 5;

impl Hunt<'_> {
    /// The costliest first. Empty if steps cannot be counted, or say nothing.
    pub(super) fn breed_for_steps(
        &mut self,
        plain: &[Family],
        random: &[Family],
    ) -> Result<Vec<Family>> {
        let size = self.counting_size(&plain[0]);
        let Some(mut size) = size.filter(|_| !self.is_over() && self.program.build_instrumented())
        else {
            return Ok(Vec::new());
        };
        // A program that begins by filling a large table is off the scale on every input.
        let smallest = self.count_steps(2, [plain, &random[..2]].concat())?;
        if !smallest.is_empty() && smallest.iter().all(|scored| scored.is_off_the_scale) {
            return Ok(Vec::new());
        }
        let mut founders = self.count_steps(size, [plain, random].concat())?;
        let loci = loci_of(&founders);
        let mut neighbours =
            Vec::from_iter(plain.iter().flat_map(|family| family.neighbours(&loci)));
        // Those of the uniform family come first. The others are too many to try them all.
        let of_the_first = neighbours.len() / plain.len();
        self.rng.shuffle(&mut neighbours[of_the_first..]);
        neighbours.truncate(MOST_NEIGHBOURS);
        founders.extend(self.count_steps(size, neighbours)?);
        let (mut population, mut idle) = (Population::of(founders), 0);
        // Breeding may drift towards a flatter growth with a larger constant, so these stay in the race.
        let mut best = population.best(2);
        for _ in 0..MOST_GENERATIONS {
            if idle == PATIENCE || self.is_over() || population.is_off_the_scale() && size < 8 {
                break;
            } else if population.is_off_the_scale() {
                size /= 2;
                population = Population::of(self.count_steps(size, population.best(8))?);
            } else {
                let brood = population.brood(BROOD, &mut self.rng);
                let has_gained = population.admit(self.count_steps(size, brood)?);
                idle = if has_gained { 0 } else { idle + 1 };
            }
        }
        best.splice(..0, population.best(3));
        Ok(best)
    }

    fn counting_size(&self, family: &Family) -> Option<u64> {
        let most = match self.program.cost() {
            RunCost::Native => COMPILED_COUNTING_SIZE,
            _ => COUNTING_SIZE,
        };
        let smaller = |size: &u64| Some(size * 2 / 3).filter(|&size| size > 1);
        let is_cheap = |&size: &u64| {
            let member = self
                .up_to(size)
                .and_then(|description| family.member(&description));
            member.is_some_and(|(input, _)| input.len() <= COUNTING_BYTES_AN_ITEM * most as usize)
        };
        std::iter::successors(Some(self.largest_size().min(most)), smaller).find(is_cheap)
    }

    fn count_steps(&self, size: u64, families: Vec<Family>) -> Result<Vec<Scored>> {
        let Some(description) = self.up_to(size) else {
            return Ok(Vec::new());
        };
        let score = |family: &Family| {
            let Some((input, loci)) = self.legal_member(family, &description)? else {
                return Ok(None);
            };
            Ok(self.program.feedback(&input)?.map(|feedback| Scored {
                family: family.clone(),
                loci,
                cost: feedback.steps as u64,
                is_off_the_scale: feedback.was_cut_short(),
                blocks: feedback.blocks,
            }))
        };
        let scores = parallel_map(&families, self.jobs, score);
        scores.into_iter().filter_map(Result::transpose).collect()
    }
}
