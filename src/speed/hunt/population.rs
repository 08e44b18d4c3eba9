//! The families that a hunt breeds from: the costliest, and for each block of the program the one
//! that ran it most often. An inner loop may be on its way to a blow-up long before the total shows it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::rng::Rng;
use crate::input::Family;
use crate::input::shapes::Loci;
use crate::program::feedback::{Block, Site};

const COSTLIEST_KEPT: usize = 12;

pub(super) struct Scored {
    pub family: Family,
    pub loci: Loci,
    /// Steps or microseconds.
    pub cost: u64,
    pub blocks: Vec<Block>,
    /// It took more steps than are counted.
    pub is_off_the_scale: bool,
}

pub(super) fn loci_of(scores: &[Scored]) -> Loci {
    scores
        .iter()
        .flat_map(|scored| scored.loci.clone())
        .collect()
}

#[derive(Default)]
pub(super) struct Population {
    /// The costliest first.
    costliest: Vec<Arc<Scored>>,
    /// With the count.
    champions: BTreeMap<Site, (i64, Arc<Scored>)>,
}

impl Population {
    pub fn of(scores: Vec<Scored>) -> Self {
        let mut population = Self::default();
        population.admit(scores);
        population
    }

    /// Says whether any has beaten a record by a fifth, in a block that is among the busiest.
    pub fn admit(&mut self, scores: Vec<Scored>) -> bool {
        let busiest = self.champions.values().map(|(count, _)| *count).max();
        let mut has_gained = false;
        // The newer of two equals stays, so that genes which do nothing yet can drift.
        for scored in scores.into_iter().map(Arc::new) {
            for &Block { site, count } in &scored.blocks {
                let record = self.champions.get(&site).map_or(0, |(count, _)| *count);
                if count >= record {
                    has_gained |= 5 * count > 6 * record && Some(4 * count) > busiest;
                    self.champions.insert(site, (count, Arc::clone(&scored)));
                }
            }
            self.costliest.insert(0, scored);
        }
        self.costliest.sort_by_key(|scored| Reverse(scored.cost));
        (self.costliest).dedup_by(|one, other| one.cost == other.cost && !one.is_off_the_scale);
        self.costliest.truncate(COSTLIEST_KEPT);
        has_gained
    }

    pub fn is_off_the_scale(&self) -> bool {
        self.costliest
            .first()
            .is_some_and(|best| best.is_off_the_scale)
    }

    /// So many of the costliest families, and as many champions of the busiest blocks.
    pub fn best(&self, count: usize) -> Vec<Family> {
        let mut champions = Vec::from_iter(self.champions.values());
        champions.sort_by_key(|(count, _)| Reverse(*count));
        let mut best: Vec<Family> = Vec::new();
        let candidates = (self.costliest.iter().take(count))
            .chain(champions.iter().map(|(_, champion)| champion));
        for scored in candidates {
            if best.len() < 2 * count && !best.contains(&scored.family) {
                best.push(scored.family.clone());
            }
        }
        best
    }

    pub fn brood(&self, count: usize, rng: &mut Rng) -> Vec<Family> {
        let child = |_| {
            let (parent, donor) = (self.parent(rng)?, self.parent(rng)?);
            Some(parent.family.mutant(&donor.family, &parent.loci, rng))
        };
        (0..count).filter_map(child).collect()
    }

    fn parent(&self, rng: &mut Rng) -> Option<&Scored> {
        let counts = self.champions.values().map(|(count, _)| *count as usize);
        let champion = self.champions.values().nth(rng.weighted(counts));
        let rank = rng
            .below(self.costliest.len())
            .min(rng.below(self.costliest.len()));
        match champion.filter(|_| rng.percent(60)) {
            Some((_, champion)) => Some(champion),
            None => self.costliest.get(rank).map(Arc::as_ref),
        }
    }
}
