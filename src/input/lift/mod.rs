//! Lifts a testlib validator: makes legal inputs from the bounds in the validator's own code.
//!
//! The validator is built into a harness whose reads make values. Each place that reads is a
//! *site*. The harness follows a *script* of values for each site, and reports what was read and
//! which `ensure`s failed. `roles` and `learner` find out from such runs what the sites are for and
//! what the `ensure`s want; a `Draft` then has a swarm write the script.

mod draft;
mod guesses;
mod harness;
mod learner;
mod limits;
mod literals;
mod numbers;
mod repair;
mod report;
mod roles;
mod rules;
mod script;
mod sizes;
mod words;

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::input::derived::{InputModel, Reach};
use crate::input::shapes::{Dictionary, Role, Scale, Swarm};
use crate::program::Settings;
use draft::{Ceiling, Draft, MOST_BYTES, Plan};
use harness::Harness;
use learner::Learner;
use report::{End, Kind, OPEN, Report};
use roles::Part;
use script::{Key, Mode, Script};

/// An own case that is longer teaches no more, and is slow to reshape.
const LONGEST_OWN_CASE: usize = 1 << 16;
/// If none of so many small cases comes out, the validator is given up.
const FIRST_CASES: u64 = 24;

/// Leaves the harness in the cache. Whatever is wrong with it is told when it is needed.
pub(crate) fn compile_ahead(validator: &Path, settings: &Settings) {
    let _ = Harness::build(validator, settings);
}

pub(crate) struct LiftedValidator {
    harness: Harness,
    plan: Plan,
    /// Of the folder's own cases.
    traces: Vec<Report>,
    /// Each name, with the sites that have it.
    variables: Vec<(String, Vec<Key>)>,
    largest_bytes: u64,
}

impl LiftedValidator {
    /// `own_cases` are a few legal inputs.
    pub fn learn(validator: &Path, own_cases: &[String], settings: &Settings) -> Result<Self> {
        let harness = Harness::build(validator, settings)?;
        let mut traces = Vec::new();
        for case in own_cases
            .iter()
            .filter(|case| case.len() <= LONGEST_OWN_CASE)
        {
            let trace = harness.run(&Script::new(MOST_BYTES), Mode::Trace(case))?;
            traces.extend(trace.is_accepted().then_some(trace));
        }
        let plan = Learner::learn(&harness, &traces)?;
        let mut lifted = Self {
            variables: variables(&plan),
            harness,
            plan,
            traces,
            largest_bytes: 0,
        };
        let dictionary = Dictionary::default();
        for seed in 0..FIRST_CASES {
            let scale = [Scale::Tiny, Scale::Small][seed as usize % 2];
            if lifted
                .make(&mut Swarm::new(seed, scale, &dictionary))?
                .is_some()
            {
                lifted.largest_bytes = lifted.estimate_largest()?;
                return Ok(lifted);
            }
        }
        Err(Error::CannotDerive(
            "the validator accepts no input that was made from its bounds".to_owned(),
        ))
    }

    /// Sketches an input with every size at its most, which is much quicker than making one.
    fn estimate_largest(&self) -> Result<u64> {
        const SKETCH_BYTES: usize = 1 << 21;
        let rules = &self.plan.rules;
        let mut script = rules.blank_script(SKETCH_BYTES, rules.most_rounds() as usize);
        for part in &self.plan.roles.parts {
            let most = match part.size {
                Some(Role::Tests) => 1,
                _ => *rules.narrow(part.site.key, &(0..=OPEN)).end(),
            };
            if part.size.is_some() && rules.sentinel(part.site.key).is_none() {
                script.track(part.site.key).values = vec![script::Value::Number(most)];
            }
        }
        let sketch = self.harness.run(&script, Mode::Sketch)?;
        let widest = |site: &report::Site| {
            let most = *rules.narrow(site.key, &site.bounds()).end();
            let width = match site.is_word() {
                true if most >= OPEN - 1 => 1,
                true => most as u64,
                false => most.to_string().len() as u64,
            };
            (width + 1).saturating_mul(site.count() as u64)
        };
        let bytes = sketch.sites.iter().map(widest).fold(0, u64::saturating_add);
        Ok(match sketch.end {
            End::Overflow => MOST_BYTES as u64,
            _ => bytes.clamp(1, MOST_BYTES as u64),
        })
    }

    /// Not every size can be at its most at once: a product or a sum may have a limit of its own.
    fn ceilings(&self, swarm: &Swarm<'_>) -> Vec<Ceiling> {
        let mut ceilings = vec![Ceiling::NONE];
        if swarm.scale() >= Scale::Medium {
            let has_own_length = |part: &Part| {
                let bounds = part.site.bounds();
                part.site.is_word() && bounds.start() < bounds.end()
            };
            let is_size = |part: &&Part| match part.size {
                Some(role) => role != Role::Tests,
                None => has_own_length(part),
            };
            let sizes = self.plan.roles.parts.iter().filter(is_size);
            let mut sizes: Vec<Key> = sizes.map(|part| part.site.key).collect();
            swarm
                .fixed_rng("the size that stays large")
                .shuffle(&mut sizes);
            let alone = |&key: &Key| Ceiling {
                most: 1,
                except: Some(key),
            };
            if sizes.len() > 1 {
                ceilings.extend(sizes.iter().take(2).map(alone));
            }
        }
        ceilings
    }

    fn draw(&self, swarm: &mut Swarm<'_>, ceiling: Ceiling) -> Result<Report> {
        let mut draft = Draft::new(&self.harness, &self.plan, swarm, ceiling);
        draft.draw()?;
        draft.repair()?;
        Ok(draft.report)
    }
}

impl InputModel for LiftedValidator {
    fn source(&self) -> &'static str {
        "the validator's bounds"
    }

    fn make(&self, swarm: &mut Swarm<'_>) -> Result<Option<String>> {
        let mut has_overflowed = false;
        for ceiling in self.ceilings(swarm) {
            let report = self.draw(swarm, ceiling)?;
            if report.is_accepted() {
                return Ok(Some(report.input));
            }
            has_overflowed |= report.end == End::Overflow;
        }
        // The problem's limits are beyond ours, so this is as large as it gets.
        for most in [1_000_000, 1000, 16].into_iter().filter(|_| has_overflowed) {
            let report = self.draw(swarm, Ceiling::of(most))?;
            if report.end != End::Overflow {
                return Ok(report.is_accepted().then_some(report.input));
            }
        }
        let Some(trace) = self.traces.get(swarm.rng().below(self.traces.len())) else {
            return Ok(None);
        };
        if swarm.scale() >= Scale::Medium {
            return Ok(None);
        }
        let mut draft = Draft::new(&self.harness, &self.plan, swarm, Ceiling::NONE);
        Ok(draft.reshape(trace)?.then_some(draft.report.input))
    }

    fn largest_bytes(&self) -> u64 {
        self.largest_bytes
    }

    fn variables(&self) -> Vec<String> {
        self.variables
            .iter()
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn reach(&self, input: &str) -> Result<Vec<Reach>> {
        let script = Script::new(input.len().max(MOST_BYTES));
        let report = self.harness.run(&script, Mode::Measure(input))?;
        let reach = |(_, keys): &(String, Vec<Key>)| {
            let sites = || keys.iter().filter_map(|&key| report.site(key));
            Reach {
                least: sites().any(|site| site.reach.least),
                most: sites().any(|site| site.reach.most),
            }
        };
        Ok(self.variables.iter().map(reach).collect())
    }
}

fn variables(plan: &Plan) -> Vec<(String, Vec<Key>)> {
    let mut variables: Vec<(String, Vec<Key>)> = Vec::new();
    for site in plan.roles.parts.iter().map(|part| &part.site) {
        let bounds = site.bounds();
        let name = match site.kind {
            Kind::Number => site.name.clone(),
            Kind::Word if bounds.start() < bounds.end() && *bounds.end() < OPEN => {
                format!("the length of {}", site.name)
            }
            _ => continue,
        };
        match variables.iter_mut().find(|(known, _)| *known == name) {
            Some((_, keys)) => keys.push(site.key),
            None => variables.push((name, vec![site.key])),
        }
    }
    variables
}
