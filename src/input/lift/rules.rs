//! Chooses among the candidate rules. One is kept only if it holds in every legal input that has
//! been seen, and the validator rejects inputs without it.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, Rule};
use super::harness::Harness;
use super::trace::Key;
use super::{NAME, candidates, made_by};
use crate::base::error::Result;
use crate::input::description::Description;

/// Inputs from which the failing checks are found, and with which a rule is shown to be needed.
const SAMPLES: u64 = 48;
/// Inputs with which one candidate is tried.
const TRIAL_SAMPLES: u64 = 12;
const MOST_TRIALS: usize = 24;
const MOST_ROUNDS: usize = 24;
const MOST_CANDIDATES: usize = 2000;
/// The limit of an open length while the rules are sought.
const LONGEST: i128 = 1_000_000;

struct Sample {
    input: String,
    failed: BTreeSet<Key>,
}

struct Candidate {
    rule: Rule,
    /// The draft with this rule alone. `None` once a legal input has broken the rule.
    checker: Option<Description>,
}

impl Candidate {
    fn is_broken_by(&self, input: &str) -> bool {
        self.checker
            .as_ref()
            .is_some_and(|checker| checker.check(input).is_err())
    }
}

struct Search<'a> {
    harness: &'a Harness,
    draft: &'a Draft,
    candidates: Vec<Candidate>,
    kept: Vec<usize>,
    legal: Vec<String>,
    next_seed: u64,
}

/// `limits` are taken as they are, unless a legal input breaks them.
pub(super) fn choose(
    harness: &Harness,
    draft: &Draft,
    limits: Vec<Rule>,
    examples: &[String],
) -> Result<Vec<Rule>> {
    let mut search = Search {
        harness,
        draft,
        candidates: Vec::new(),
        kept: Vec::new(),
        legal: examples.to_vec(),
        next_seed: 0,
    };
    search.propose(limits);
    let limits = search.candidates.len();
    search.kept.extend(0..limits);
    let (mut has_proposed, mut pruned) = (false, Vec::new());
    for _ in 0..MOST_ROUNDS {
        let kept = search.kept.clone();
        let samples = search.sample(&kept, SAMPLES, |_| true)?;
        if !has_proposed && samples.iter().any(|sample| !sample.failed.is_empty()) {
            has_proposed = true;
            search.propose(candidates::all(harness, draft)?);
        }
        if let Some(best) = search.best(samples)? {
            search.kept.push(best);
        } else if search.kept == pruned || !search.prune(limits)? {
            break;
        } else {
            pruned = search.kept.clone();
        }
    }
    Ok(search
        .kept
        .iter()
        .map(|&index| search.candidates[index].rule.clone())
        .collect())
}

impl Search<'_> {
    fn propose(&mut self, rules: Vec<Rule>) {
        for rule in rules.into_iter().take(MOST_CANDIDATES) {
            let checker = Description::parse(NAME, &self.draft.text(&[&rule], |_| LONGEST)).ok();
            let candidate = Candidate { rule, checker };
            if candidate.checker.is_some()
                && !self.legal.iter().any(|input| candidate.is_broken_by(input))
            {
                self.candidates.push(candidate);
            }
        }
    }

    /// Makes inputs under these rules, and runs the wanted ones. Each legal one rules out the
    /// candidates that it breaks.
    fn sample(
        &mut self,
        rules: &[usize],
        count: u64,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Sample>> {
        let rules = Vec::from_iter(rules.iter().map(|&index| &self.candidates[index].rule));
        let Ok(description) = Description::parse(NAME, &self.draft.text(&rules, |_| LONGEST))
        else {
            return Ok(Vec::new());
        };
        let seeds = self.next_seed..self.next_seed + count;
        self.next_seed += count;
        let mut samples = Vec::new();
        for input in made_by(&description, seeds, self.harness).filter(|input| is_wanted(input)) {
            let failed = self.harness.read(&input, 0)?.failed;
            if failed.is_empty() {
                for candidate in self
                    .candidates
                    .iter_mut()
                    .filter(|own| own.is_broken_by(&input))
                {
                    candidate.checker = None;
                }
                self.legal.push(input.clone());
            }
            samples.push(Sample { input, failed });
        }
        self.kept
            .retain(|&index| self.candidates[index].checker.is_some());
        Ok(samples)
    }

    /// The candidates whose breach always fails one check, each with that check. Those that account
    /// for the largest share of its failures come first.
    fn suspects(&self, samples: &[Sample]) -> Vec<(usize, Key)> {
        let mut failures: BTreeMap<Key, usize> = BTreeMap::new();
        for &check in samples.iter().flat_map(|sample| &sample.failed) {
            *failures.entry(check).or_default() += 1;
        }
        let mut suspects = Vec::new();
        for (index, candidate) in self
            .candidates
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.kept.contains(index))
        {
            let (mut checks, mut breaches) = (Vec::from_iter(failures.keys().copied()), 0);
            for sample in samples {
                if !checks.is_empty() && candidate.is_broken_by(&sample.input) {
                    checks.retain(|check| sample.failed.contains(check));
                    breaches += 1;
                }
            }
            let shares = checks
                .into_iter()
                .map(|check| (1000 - 1000 * breaches / failures[&check], index, check));
            suspects.extend(shares.filter(|_| breaches > 0));
        }
        suspects.sort_unstable();
        suspects
            .into_iter()
            .map(|(_, index, check)| (index, check))
            .collect()
    }

    /// The suspect under which its check fails the least, if that is clearly less than now.
    fn best(&mut self, mut samples: Vec<Sample>) -> Result<Option<usize>> {
        let share = |samples: &[Sample], check| {
            let failing = samples
                .iter()
                .filter(|sample| sample.failed.contains(&check));
            (100 * failing.count())
                .checked_div(samples.len())
                .unwrap_or(100)
        };
        let (mut best, count) = (Vec::new(), samples.len());
        for (index, check) in self.suspects(&samples).into_iter().take(MOST_TRIALS) {
            let holds_up = |search: &Self, samples: &[Sample], index: usize, check| {
                let candidate = &search.candidates[index];
                let mut passing = samples
                    .iter()
                    .filter(|sample| !sample.failed.contains(&check));
                candidate.checker.is_some()
                    && !passing.any(|sample| candidate.is_broken_by(&sample.input))
            };
            if !holds_up(self, &samples, index, check) {
                continue;
            }
            let trial = self.sample(&[&self.kept[..], &[index]].concat(), TRIAL_SAMPLES, |_| {
                true
            })?;
            let (before, after) = (share(&samples[..count], check), share(&trial, check));
            samples.extend(trial);
            if 4 * after <= 3 * before {
                best.push((after, index, check));
            }
            best.retain(|&(_, index, check)| holds_up(self, &samples, index, check));
            if best.iter().any(|&(after, ..)| after == 0) {
                break;
            }
        }
        Ok(best.into_iter().min().map(|(_, index, _)| index))
    }

    /// Tries to do without each rule, and says whether a legal input broke one. A rule that the
    /// others imply is dropped too, but not one of the `limits`, which small inputs never break.
    fn prune(&mut self, limits: usize) -> Result<bool> {
        let mut has_refuted = false;
        for index in self.kept.clone() {
            let others = Vec::from_iter(self.kept.iter().copied().filter(|&other| other != index));
            let text = self
                .draft
                .text(&[&self.candidates[index].rule], |_| LONGEST);
            let checker = Description::parse(NAME, &text)?;
            let known = self.kept.len();
            let breaches =
                self.sample(&others, 2 * SAMPLES, |input| checker.check(input).is_err())?;
            has_refuted |= self.kept.len() < known;
            if breaches.is_empty() && index >= limits {
                self.kept.retain(|&other| other != index);
            }
        }
        Ok(has_refuted)
    }
}
