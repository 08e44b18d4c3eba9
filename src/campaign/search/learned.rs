//! The best input for each key, as of the end of a generation.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::choice::Choices;
use super::features::{Feature, Key, Score};
use super::{Counted, Sighting};
use crate::base::digest::fingerprint;
use crate::program::feedback::Site;

/// Past this many bytes of kept inputs, the largest are dropped. Their scores stay, to be beaten.
const MOST_KEPT_BYTES: usize = 1 << 20;

/// The same edit of the same input is common, so about this many inputs are not run again.
const INPUTS_REMEMBERED: usize = 4096;

/// A gap that has narrowed this often, and then not for this many generations, is at a local best.
const RISES_OF_A_CLIMB: u32 = 4;
const PATIENCE: u64 = 12;

/// Counting is given up once it has been in vain on this many more cases than it has worked on.
const MOST_IN_VAIN: u64 = 48;

/// The share of cases that are edits, in percent, is never outside these.
const SHARES: [u64; 2] = [40, 90];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Learned {
    pub(super) generation: u64,
    /// In the order of the keys.
    pub(super) best: Vec<(Key, Best)>,
    /// In the order of their cases.
    pub(super) kept: Vec<Kept>,
    /// Of fresh cases, and of mutants.
    yields: [Yield; 2],
    counted_runs: Vec<CountedRuns>,
    /// A part of the fingerprint of each of the latest inputs, at the place that the rest gives.
    lately_run: Vec<u16>,
    #[serde(skip)]
    pub(super) choices: OnceLock<Choices>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Best {
    pub score: Score,
    /// The number of the case that holds it, and the length of that input.
    pub index: u64,
    bytes: usize,
    /// The generation in which the score last rose.
    pub since: u64,
    rises: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Kept {
    index: u64,
    pub input: String,
    pub steps: Counted,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Gain {
    key: Key,
    score: Score,
    /// False if it only equals the best, with an input that is as short or shorter.
    is_progress: bool,
}

impl Gain {
    pub fn is_progress(&self) -> bool {
        self.is_progress
    }
}

/// What has come of one solver's instrumented runs.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct CountedRuns {
    solver: usize,
    whole: u64,
    in_vain: u64,
}

/// What one kind of case has lately found. Each generation forgets an eighth of it.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Yield {
    cases: u32,
    finds: u32,
}

impl Yield {
    /// What one case adds, so that an eighth of it is still a whole number.
    const UNIT: u32 = 1 << 10;

    /// Finds in a million cases, as if there had been half a find more.
    fn rate(self) -> u64 {
        let [finds, cases, unit] = [self.finds, self.cases, Self::UNIT].map(u64::from);
        1_000_000 * (finds + unit / 2) / (cases + unit)
    }
}

impl Learned {
    /// The blocks of a solver that any case has reached.
    pub fn blocks(&self, solver: usize) -> impl Iterator<Item = Site> {
        self.best
            .iter()
            .filter_map(move |(key, _)| match key.feature {
                Feature::Block(site, _) if key.solver == solver => Some(site),
                _ => None,
            })
    }

    /// False for a program that counting costs much and tells little, such as one that begins by
    /// filling a large table.
    pub fn is_worth_counting(&self, solver: usize) -> bool {
        let runs = self.counted_runs(solver);
        runs.in_vain.saturating_sub(runs.whole) < MOST_IN_VAIN
    }

    /// How many instrumented runs of the solver have gone to their end.
    pub fn whole_runs(&self, solver: usize) -> u64 {
        self.counted_runs(solver).whole
    }

    fn counted_runs(&self, solver: usize) -> CountedRuns {
        let found = self.counted_runs.iter().find(|runs| runs.solver == solver);
        found.copied().unwrap_or(CountedRuns {
            solver,
            ..CountedRuns::default()
        })
    }

    pub(super) fn has_a_lead(&self) -> bool {
        self.best.iter().any(|(key, _)| key.is_lead)
    }

    /// In percent.
    pub(super) fn share_of_mutants(&self) -> usize {
        let [fresh, mutants] = self.yields.map(Yield::rate);
        // Edits need many tries before they find anything, so they count double.
        (200 * mutants / (2 * mutants + fresh).max(1)).clamp(SHARES[0], SHARES[1]) as usize
    }

    /// Now and then it says so of a new input, which only costs another edit.
    pub(super) fn has_lately_run(&self, input: &str) -> bool {
        let (place, part) = split(fingerprint(input));
        self.lately_run.get(place) == Some(&part)
    }

    pub(super) fn kept_input(&self, index: u64) -> Option<&Kept> {
        let position = self.kept.binary_search_by_key(&index, |kept| kept.index);
        self.kept.get(position.ok()?)
    }

    fn position(&self, key: Key) -> Result<usize, usize> {
        self.best.binary_search_by_key(&key, |&(key, _)| key)
    }

    /// The scores that beat the best. The one that the case aimed at need only equal it, which lets
    /// the search walk across a plateau.
    pub(super) fn gains(
        &self,
        solver: usize,
        is_lead: bool,
        scores: &[(Feature, Score)],
        bytes: usize,
        aim: Option<Key>,
    ) -> Vec<Gain> {
        let gain = |&(feature, score): &(Feature, Score)| {
            let key = Key {
                solver,
                is_lead,
                feature,
            };
            let best = self.position(key).ok().map(|at| self.best[at].1);
            let is_progress = best.is_none_or(|best| score.value > best.score.value);
            let most_bytes =
                |best: Best| best.bytes - usize::from(aim != Some(key)).min(best.bytes);
            let is_as_good =
                |best: Best| score.value == best.score.value && bytes <= most_bytes(best);
            (is_progress || best.is_some_and(is_as_good)).then_some(Gain {
                key,
                score,
                is_progress,
            })
        };
        scores.iter().filter_map(gain).collect()
    }

    /// Whether it shows a behaviour that is neither learned, nor in an earlier sighting.
    pub(super) fn is_new_behaviour(&self, sighting: &Sighting, earlier: &[Sighting]) -> bool {
        let is_new = |gain: &&Gain| gain.is_progress && gain.key.feature.is_a_behaviour();
        let earlier = || earlier.iter().flat_map(|sighting| &sighting.gains);
        let mut new = sighting.gains.iter().filter(is_new);
        new.any(|gain| !gain.key.is_lead && earlier().all(|other| other.key != gain.key))
    }

    pub(super) fn absorb(&mut self, generation: Vec<Sighting>) {
        self.generation += 1;
        self.choices.take();
        for Yield { cases, finds } in &mut self.yields {
            (*cases, *finds) = (*cases / 8 * 7, *finds / 8 * 7);
        }
        for sighting in generation {
            let mut is_a_find = false;
            for gain in &sighting.gains {
                is_a_find |= self.offer(gain, sighting.index, sighting.input.len());
            }
            self.count(&sighting, is_a_find);
            if !sighting.gains.is_empty() && self.kept_input(sighting.index).is_none() {
                let Sighting {
                    index,
                    input,
                    steps,
                    ..
                } = sighting;
                self.kept.push(Kept {
                    index,
                    input,
                    steps,
                });
            }
        }
        self.restart_stuck_climbs();
        self.drop_spare_inputs();
    }

    /// Says whether the score has risen. An earlier case of the generation may have beaten it.
    fn offer(&mut self, &Gain { key, score, .. }: &Gain, index: u64, bytes: usize) -> bool {
        let mut new = Best {
            score,
            index,
            bytes,
            since: self.generation,
            rises: 0,
        };
        let old = match self.position(key) {
            Ok(at) => &mut self.best[at].1,
            Err(at) => {
                self.best.insert(at, (key, new));
                return true;
            }
        };
        let has_risen = score.value > old.score.value;
        new.rises = old.rises.saturating_add(has_risen.into());
        if !has_risen {
            new.since = old.since;
        }
        if has_risen || score.value == old.score.value && bytes <= old.bytes {
            *old = new;
        }
        has_risen
    }

    fn count(&mut self, sighting: &Sighting, is_a_find: bool) {
        let own = &mut self.yields[usize::from(sighting.is_mutant)];
        own.cases += Yield::UNIT;
        own.finds += Yield::UNIT * u32::from(is_a_find);
        let (place, part) = split(sighting.fingerprint);
        self.lately_run.resize(INPUTS_REMEMBERED, 0);
        self.lately_run[place] = part;
        let mut runs = self.counted_runs(sighting.solver);
        match sighting.steps {
            Counted::NotRun => return,
            Counted::Whole { .. } => runs.whole = runs.whole.saturating_add(1),
            Counted::InVain => runs.in_vain = runs.in_vain.saturating_add(1),
        }
        self.counted_runs
            .retain(|other| other.solver != runs.solver);
        self.counted_runs.push(runs);
    }

    /// Forgets the nearest input, so that the next case begins the climb from somewhere else.
    fn restart_stuck_climbs(&mut self) {
        let is_stuck = |&&(key, best): &&(Key, Best)| {
            !self.missing_differences(key).is_empty()
                && best.rises >= RISES_OF_A_CLIMB
                && best.since < self.generation.saturating_sub(PATIENCE)
        };
        let stuck: BTreeSet<Key> = self
            .best
            .iter()
            .filter(is_stuck)
            .map(|(key, _)| *key)
            .collect();
        self.best.retain(|(key, _)| !stuck.contains(key));
    }

    fn drop_spare_inputs(&mut self) {
        let holders: BTreeSet<u64> = self.best.iter().map(|(_, best)| best.index).collect();
        self.kept.retain(|kept| holders.contains(&kept.index));
        self.kept.sort_by_key(|kept| kept.input.len());
        let mut total = 0;
        self.kept.retain(|kept| {
            total += kept.input.len();
            total <= MOST_KEPT_BYTES
        });
        self.kept.sort_by_key(|kept| kept.index);
    }
}

fn split(fingerprint: u64) -> (usize, u16) {
    (
        (fingerprint >> 16) as usize % INPUTS_REMEMBERED,
        fingerprint as u16,
    )
}
