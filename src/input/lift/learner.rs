//! Finds the rules that a validator wants, by trying guesses on a fixed set of small cases.

use std::collections::BTreeSet;

use super::draft::{Ceiling, Draft, Plan};
use super::guesses::{Guess, Guesser};
use super::harness::Harness;
use super::limits;
use super::literals::Literals;
use super::report::{End, Kind, Report};
use super::roles::Roles;
use super::rules::{Rule, Rules};
use super::script::Value;
use crate::base::error::Result;
use crate::input::shapes::{Dictionary, Scale, Swarm};

/// In runs of a small case.
const BUDGET: usize = 4000;
const TRIALS: usize = 16;
/// Large enough that no rule holds by luck.
const TRIAL_CEILING: Ceiling = Ceiling::of(30);

/// What keeps a trial from being accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    Ensure(u32),
    Crash,
    Runaway,
}

pub(super) struct Learner<'a> {
    harness: &'a Harness,
    traces: &'a [Report],
    literals: Literals,
    plan: Plan,
    /// How the plan does.
    trials: Vec<Report>,
    spent: usize,
}

impl<'a> Learner<'a> {
    pub fn learn(harness: &'a Harness, traces: &'a [Report]) -> Result<Plan> {
        let mut learner = Self {
            harness,
            traces,
            literals: Literals::of(&harness.source),
            plan: Plan::default(),
            trials: Vec::new(),
            spent: 0,
        };
        learner.plan = learner.plan_for(Rules::default(), true)?;
        learner.trials = learner.try_all(&learner.plan.clone())?;
        let mut hopeless = BTreeSet::new();
        while let Some(obstacle) = learner.next_obstacle(&hopeless) {
            if !learner.overcome(obstacle)? {
                hopeless.insert(obstacle);
            }
        }
        learner.plan.rules = limits::add(harness, &learner.literals, &learner.plan)?;
        Ok(learner.plan)
    }

    /// A runaway hides all else, and an early `ensure` may be why later ones fail.
    fn next_obstacle(&self, hopeless: &BTreeSet<Obstacle>) -> Option<Obstacle> {
        let open =
            |report: &Report| obstacles(report).find(|obstacle| !hopeless.contains(obstacle));
        let firsts: Vec<Obstacle> = self.trials.iter().filter_map(open).collect();
        let commonest = firsts
            .iter()
            .max_by_key(|&one| firsts.iter().filter(|&other| other == one).count());
        commonest.copied().filter(|_| self.spent < BUDGET)
    }

    fn overcome(&mut self, obstacle: Obstacle) -> Result<bool> {
        let meets = |report: &Report| obstacles(report).any(|met| met == obstacle);
        let failing: Vec<usize> = (0..TRIALS)
            .filter(|&trial| meets(&self.trials[trial]))
            .collect();
        let example = &self.trials[failing[0]];
        let guesser = Guesser {
            plan: &self.plan,
            literals: &self.literals,
            traces: self.traces,
        };
        let guesses = match obstacle {
            Obstacle::Runaway => guesser.endings(example),
            Obstacle::Crash => guesser.guesses(None),
            Obstacle::Ensure(line) => guesser.guesses(example.failure_at(line)),
        };
        // A guess that does not clear the obstacle everywhere is kept in case none does.
        let mut best: Option<(Plan, Vec<Report>)> = None;
        let standing = |trials: &[Report]| {
            (
                trials.iter().filter(|trial| meets(trial)).count(),
                trouble(trials),
            )
        };
        for guess in guesses {
            if self.spent >= BUDGET {
                break;
            }
            let plan = self.plan_with(guess)?;
            if !self.looks_promising(&plan, &failing, &meets)? {
                continue;
            }
            let trials = self.try_all(&plan)?;
            let (left, trouble_left) = standing(&trials);
            let is_better = match &best {
                Some((_, best)) => (left, trouble_left) < standing(best),
                None => 2 * left <= failing.len() && (left == 0 || failing.len() > 3),
            };
            if is_better && trouble_left < trouble(&self.trials) {
                best = Some((plan, trials));
                if left == 0 && (obstacle != Obstacle::Runaway || trouble_left == 0) {
                    break;
                }
            }
        }
        let has_helped = best.is_some();
        if let Some(best) = best {
            (self.plan, self.trials) = best;
        }
        Ok(has_helped)
    }

    /// Most guesses are wrong, and two trials show that.
    fn looks_promising(
        &mut self,
        plan: &Plan,
        failing: &[usize],
        meets: &dyn Fn(&Report) -> bool,
    ) -> Result<bool> {
        let mut misses = 0;
        for &trial in failing.iter().take(4) {
            misses += usize::from(meets(&self.try_one(plan, trial)?));
            if misses >= failing.len().div_ceil(4).min(2) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn plan_with(&mut self, guess: Guess) -> Result<Plan> {
        let steers = guess.iter().any(|(_, rule)| rule.steers());
        self.plan_for(Rules([self.plan.rules.0.clone(), guess].concat()), steers)
    }

    fn plan_for(&mut self, mut rules: Rules, has_new_roles: bool) -> Result<Plan> {
        if !has_new_roles {
            let roles = self.plan.roles.clone();
            return Ok(Plan { rules, roles });
        }
        let roles = Roles::find(self.harness, &rules)?;
        self.spent += roles.cost;
        for part in roles
            .parts
            .iter()
            .filter(|part| part.site.kind == Kind::End)
        {
            if rules.sentinel(part.site.key).is_none() {
                rules
                    .0
                    .push((part.site.key, Rule::Sentinel(Value::Number(1))));
            }
        }
        Ok(Plan { rules, roles })
    }

    fn try_all(&mut self, plan: &Plan) -> Result<Vec<Report>> {
        let mut reports = Vec::new();
        for trial in 0..TRIALS {
            let is_affordable = self.spent < 2 * BUDGET;
            reports.push(if is_affordable {
                self.try_one(plan, trial)?
            } else {
                Report::default()
            });
        }
        Ok(reports)
    }

    fn try_one(&mut self, plan: &Plan, trial: usize) -> Result<Report> {
        let scale = [Scale::Small, Scale::Medium, Scale::Small, Scale::Tiny][trial % 4];
        let dictionary = Dictionary::default();
        let mut swarm = Swarm::new(trial as u64, scale, &dictionary);
        let mut draft = Draft::new(self.harness, plan, &mut swarm, TRIAL_CEILING);
        draft.script.most_bytes = 1 << 15;
        draft.draw()?;
        self.spent += draft.cost;
        Ok(draft.report)
    }
}

fn obstacles(report: &Report) -> impl Iterator<Item = Obstacle> {
    let runaway = (report.end == End::Overflow).then_some(Obstacle::Runaway);
    let crash = matches!(report.end, End::Crashed | End::Stuck).then_some(Obstacle::Crash);
    let ensures = report
        .failures
        .iter()
        .map(|failure| Obstacle::Ensure(failure.line));
    runaway.into_iter().chain(ensures).chain(crash)
}

/// A run that is cut short hides the `ensure`s that it would have failed, so it weighs more.
fn trouble(trials: &[Report]) -> usize {
    let weight = |obstacle| match obstacle {
        Obstacle::Ensure(_) => 1,
        Obstacle::Crash => 8,
        Obstacle::Runaway => 32,
    };
    trials.iter().flat_map(obstacles).map(weight).sum()
}
