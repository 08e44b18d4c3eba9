//! Chooses among the candidate rules. One is kept only if it holds in every legal input that has
//! been seen, and the validator rejects inputs without it.

use std::collections::BTreeSet;

use super::draft::{Draft, Rule};
use super::harness::Harness;
use super::trace::{Key, LAYOUT, Trace};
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

type Sample = (String, Trace);

struct Candidate {
    rule: Rule,
    /// The draft with this rule alone. `None` once a legal input has broken the rule.
    checker: Option<Description>,
}

impl Candidate {
    fn is_broken_by(&self, input: &str) -> bool {
        (self.checker.as_ref()).is_some_and(|checker| checker.check(input).is_err())
    }
}

/// A candidate, and the check that it stands for. A limit has none.
type Choice = (usize, Option<Key>);

struct Search<'a> {
    harness: &'a Harness,
    draft: &'a Draft,
    candidates: Vec<Candidate>,
    kept: Vec<Choice>,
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
    search.kept = Vec::from_iter((0..search.candidates.len()).map(|index| (index, None)));
    let mut has_proposed = false;
    for _ in 0..MOST_ROUNDS {
        let samples = search.sample(&search.kept.clone(), SAMPLES, None)?;
        let failing = BTreeSet::from_iter(samples.iter().flat_map(|(_, it)| it.failed.clone()));
        if !failing.is_empty() && !std::mem::replace(&mut has_proposed, true) {
            search.propose(candidates::all(harness, draft)?);
        }
        if let Some(best) = search.best(samples, &failing)? {
            search.kept.push(best);
        } else if !search.prune()? {
            // A rule that only makes its check fail less often is not what the check wants.
            let is_met = |check| check == LAYOUT || !failing.contains(&check);
            search.kept.retain(|(_, check)| check.is_none_or(is_met));
            break;
        }
    }
    Ok(search.rules(&search.kept).into_iter().cloned().collect())
}

/// In how many of 100 runs that come to the check it fails. All, if none comes to it.
fn share(samples: &[Sample], check: Key) -> usize {
    let count = |is: &dyn Fn(&Trace) -> bool| samples.iter().filter(|(_, it)| is(it)).count();
    let reached = count(&|trace| check == LAYOUT || trace.reached.contains(&check));
    (100 * count(&|trace| trace.failed.contains(&check)))
        .checked_div(reached)
        .unwrap_or(100)
}

impl Search<'_> {
    fn rules(&self, choices: &[Choice]) -> Vec<&Rule> {
        Vec::from_iter(choices.iter().map(|&(it, _)| &self.candidates[it].rule))
    }

    fn propose(&mut self, rules: Vec<Rule>) {
        for rule in rules.into_iter().take(MOST_CANDIDATES) {
            let checker = Description::checker(&self.draft.widest_text(&[&rule]));
            let candidate = Candidate { rule, checker };
            let is_broken = self.legal.iter().any(|input| candidate.is_broken_by(input));
            self.candidates
                .extend((candidate.checker.is_some() && !is_broken).then_some(candidate));
        }
    }

    /// Runs inputs that are made under these rules, or only those that break the candidate
    /// `breaking`. Each legal one rules out the candidates that it breaks.
    fn sample(
        &mut self,
        rules: &[Choice],
        count: u64,
        breaking: Option<usize>,
    ) -> Result<Vec<Sample>> {
        let Ok(description) = Description::parse(NAME, &self.draft.widest_text(&self.rules(rules)))
        else {
            return Ok(Vec::new());
        };
        let mut samples = Vec::new();
        self.next_seed += count;
        for input in made_by(
            &description,
            self.next_seed - count..self.next_seed,
            self.harness,
        ) {
            if breaking.is_some_and(|index| !self.candidates[index].is_broken_by(&input)) {
                continue;
            }
            let trace = self.harness.read(&input, 0)?;
            if trace.failed.is_empty() {
                let broken = self
                    .candidates
                    .iter_mut()
                    .filter(|it| it.is_broken_by(&input));
                broken.for_each(|candidate| candidate.checker = None);
                self.legal.push(input.clone());
            }
            samples.push((input, trace));
        }
        self.kept
            .retain(|&(it, _)| self.candidates[it].checker.is_some());
        Ok(samples)
    }

    /// Those of the checks that fail whenever the candidate is broken, and how often that is.
    fn blamed(
        &self,
        index: usize,
        samples: &[Sample],
        checks: &BTreeSet<Key>,
    ) -> (BTreeSet<Key>, usize) {
        let (mut checks, mut breaches) = (checks.clone(), 0);
        for (input, trace) in samples {
            if !checks.is_empty() && self.candidates[index].is_broken_by(input) {
                (checks, breaches) = (&checks & &trace.failed, breaches + 1);
            }
        }
        checks.retain(|_| breaches > 0);
        (checks, breaches)
    }

    /// The candidate under which a check fails the least, if that is clearly less than now.
    fn best(
        &mut self,
        mut samples: Vec<Sample>,
        failing: &BTreeSet<Key>,
    ) -> Result<Option<Choice>> {
        // Those that account for the largest share of a check's failures are tried first.
        let suspect = |index| {
            let (checks, breaches) = self.blamed(index, &samples, failing);
            let failures = |check| {
                samples
                    .iter()
                    .filter(|(_, it)| it.failed.contains(check))
                    .count()
            };
            Some((
                1000 - 1000 * breaches / checks.iter().map(failures).min()?,
                index,
            ))
        };
        let suspects = BTreeSet::from_iter((0..self.candidates.len()).filter_map(suspect));
        let (mut helpful, mut trials, count) = (BTreeSet::new(), 0, samples.len());
        for (_, index) in suspects {
            let (checks, _) = self.blamed(index, &samples, failing);
            if checks.is_empty() {
                continue;
            }
            let trial = self.sample(
                &[&self.kept[..], &[(index, None)]].concat(),
                TRIAL_SAMPLES,
                None,
            )?;
            if trial.is_empty() {
                self.candidates[index].checker = None;
            }
            for check in checks {
                let (before, after) = (share(&samples[..count], check), share(&trial, check));
                helpful.extend((4 * after <= 3 * before).then_some((after, index, check)));
            }
            samples.extend(trial);
            helpful.retain(|&(_, index, check)| {
                self.blamed(index, &samples, failing).0.contains(&check)
            });
            trials += 1;
            if trials == MOST_TRIALS || helpful.first().is_some_and(|&(after, ..)| after == 0) {
                break;
            }
        }
        Ok(helpful
            .first()
            .map(|&(_, index, check)| (index, Some(check))))
    }

    /// Tries to do without each rule, and says whether a legal input broke one. A rule that the
    /// others imply is dropped too, but not a limit, which small inputs never break.
    fn prune(&mut self) -> Result<bool> {
        for choice @ (index, check) in self.kept.clone() {
            let known = self.kept.len();
            let others = Vec::from_iter(self.kept.iter().copied().filter(|&it| it != choice));
            let breaches = self.sample(&others, 2 * SAMPLES, Some(index))?;
            if self.kept.len() < known {
                return Ok(true);
            } else if breaches.is_empty() && check.is_some() {
                self.kept = others;
            }
        }
        Ok(false)
    }
}
