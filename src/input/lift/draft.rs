//! One input in the making: its sites are filled in the order in which they are read.

use std::collections::BTreeSet;

use super::harness::Harness;
use super::report::{Block, End, Kind, Report, Site};
use super::roles::Roles;
use super::rules::Rules;
use super::script::{Key, Mode, Script, Value};
use crate::base::error::Result;
use crate::input::shapes::{Role, Scale, Swarm};

pub(super) const MOST_BYTES: usize = 16 << 20;
const MOST_SMALL_BYTES: usize = 1 << 20;

/// All that is known of a validator.
#[derive(Clone, Default)]
pub(super) struct Plan {
    pub rules: Rules,
    pub roles: Roles,
}

/// Holds sizes down, as far as their bounds allow.
#[derive(Clone, Copy)]
pub(super) struct Ceiling {
    pub most: i128,
    pub except: Option<Key>,
}

impl Ceiling {
    pub const NONE: Self = Self::of(MOST_BYTES as i128);

    pub const fn of(most: i128) -> Self {
        Self { most, except: None }
    }
}

pub(super) struct Draft<'a, 'dictionary> {
    harness: &'a Harness,
    pub plan: &'a Plan,
    pub swarm: &'a mut Swarm<'dictionary>,
    pub ceiling: Ceiling,
    pub script: Script,
    /// The latest run.
    pub report: Report,
    pub cost: usize,
    /// Goes into the variables' names, so that a second draw has other shapes.
    pub redraws: usize,
    /// How often the loops that a sentinel ends go round.
    rounds: usize,
}

impl<'a, 'dictionary> Draft<'a, 'dictionary> {
    pub fn new(
        harness: &'a Harness,
        plan: &'a Plan,
        swarm: &'a mut Swarm<'dictionary>,
        ceiling: Ceiling,
    ) -> Self {
        let most_bytes = match swarm.scale() {
            Scale::Largest(_) => MOST_BYTES,
            _ => MOST_SMALL_BYTES,
        };
        let mut draft = Self {
            harness,
            plan,
            swarm,
            ceiling,
            script: Script::new(most_bytes),
            report: Report::default(),
            cost: 0,
            redraws: 0,
            rounds: 0,
        };
        draft.rounds = draft.choose_rounds();
        draft.script = plan.rules.blank_script(most_bytes, draft.rounds);
        for part in plan.roles.parts.iter().filter(|part| part.size.is_some()) {
            draft.script.track(part.site.key).is_size = true;
        }
        draft
    }

    /// Leaves the outcome in `report`.
    pub fn draw(&mut self) -> Result<()> {
        let mut filled = BTreeSet::new();
        self.run(Mode::Sketch)?;
        while !matches!(self.report.end, End::Overflow | End::Stuck) {
            let mut sites = self.report.sites.iter();
            let Some(site) = sites.find(|site| !filled.contains(&site.key)).cloned() else {
                return self.run(Mode::Write);
            };
            let keys = self.fill(&site);
            // The second of a pair has its values already, whatever the first does to its bounds.
            let steers = keys.len() == 1
                && self
                    .plan
                    .roles
                    .part(site.key)
                    .is_none_or(|part| part.steers);
            filled.extend(keys);
            if steers {
                self.run(Mode::Sketch)?;
            }
        }
        Ok(())
    }

    pub fn run(&mut self, mode: Mode<'_>) -> Result<()> {
        self.report = self.harness.run(&self.script, mode)?;
        self.cost += self.report.cost();
        Ok(())
    }

    /// Gives the site new values, and its partner too. Says which sites that was.
    pub fn fill(&mut self, site: &Site) -> Vec<Key> {
        if site.kind == Kind::End {
            return vec![site.key];
        }
        if let Some(partner) = self.fill_pairs(site) {
            return vec![site.key, partner];
        }
        let mut values = match self.plan.roles.size(site.key) {
            _ if self.plan.rules.among(site.key).is_some() => self.listed(site),
            _ if site.is_word() => self.words(site),
            Some(role) => self.sizes(site, role),
            None => self.numbers(site),
        };
        self.keep_rows_distinct(site, &mut values);
        self.set(site, values);
        vec![site.key]
    }

    pub fn set(&mut self, site: &Site, mut values: Vec<Value>) {
        if let Some(sentinel) = self.plan.rules.sentinel(site.key) {
            // A site that is read only until the sentinel comes has one value fewer.
            values.resize(values.len().max(self.rounds + 1), sentinel.clone());
            let ends = values.iter_mut().skip(self.rounds).step_by(self.rounds + 1);
            ends.for_each(|value| *value = sentinel.clone());
        }
        let wraps = self.plan.roles.size(site.key).is_none()
            && self.swarm.scale() < Scale::Largest(0)
            && self
                .swarm
                .fixed_rng(&self.variable(site))
                .word()
                .is_multiple_of(2);
        let track = self.script.track(site.key);
        (track.values, track.wraps) = (values, wraps);
    }

    pub fn variable(&self, site: &Site) -> String {
        format!("{} {}", site.key, self.redraws)
    }

    /// A site's blocks, within the rules. Single values of many blocks make one column.
    pub fn blocks(&self, site: &Site) -> Vec<Block> {
        let narrowed = |block: &Block| Block {
            bounds: self.plan.rules.narrow(site.key, &block.bounds),
            ..block.clone()
        };
        let is_alike = |block: &Block| block.count == 1 && block.bounds == site.blocks[0].bounds;
        if site.blocks.iter().all(is_alike) {
            return vec![narrowed(&Block {
                count: site.blocks.len(),
                lines: site.blocks.len(),
                bounds: site.bounds(),
            })];
        }
        site.blocks.iter().map(narrowed).collect()
    }

    /// The value of an earlier site that goes with the `index`th of `count` things.
    pub fn value_for(&self, key: Key, index: usize, count: usize) -> Option<i128> {
        let values = self.script.values(key);
        let has_sentinel = self.plan.rules.sentinel(key).is_some() && values.len() > count;
        let length = values.len() - usize::from(has_sentinel);
        values.get(index * length / count.max(1))?.number()
    }

    fn choose_rounds(&mut self) -> usize {
        let rules = &self.plan.rules;
        let Some(key) = rules.loop_site() else {
            return 0;
        };
        let mut inside = self
            .plan
            .roles
            .parts
            .iter()
            .skip_while(|part| part.site.key != key);
        let role = match inside.any(|part| part.size.is_some()) {
            true => Role::Tests,
            false => Role::Items,
        };
        let most = rules.most_rounds().min(self.ceiling.most);
        self.swarm.size("rounds", &(1..=most.max(1)), role) as usize
    }
}
