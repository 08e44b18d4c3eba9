//! Fills the sites that say how much follows, and the pairs of indices that they count.

use super::draft::Draft;
use super::report::Site;
use super::roles::Part;
use super::rules::Rule;
use super::script::{Key, Value};
use crate::input::shapes::{Bounds, GraphRules, Role, Scale};

/// About how much the reads of one size may add up to, when there are many of them.
const MEDIUM_TOTAL: i128 = 20_000;
const LARGEST_TOTAL: i128 = 1_000_000;

impl Draft<'_, '_> {
    pub fn sizes(&mut self, site: &Site, role: Role) -> Vec<Value> {
        let (variable, count) = (self.variable(site), site.count());
        let graph = self.graph_counted_by(site.key);
        let mut sizes = Vec::new();
        for block in &site.blocks {
            for _ in 0..block.count {
                let mut bounds = self.plan.rules.narrow(site.key, &block.bounds);
                let mut role = role;
                if let Some((nodes, rules)) = graph
                    && let Some(nodes) = self.value_for(nodes, sizes.len(), count)
                {
                    bounds = room_for_pairs(&bounds, nodes, rules);
                    role = Role::Pairs(nodes);
                }
                let bounds = self.affordable(site, &bounds, role, sizes.len());
                let size = self.swarm.size(&variable, &bounds, role);
                sizes.push(self.nudged(site.key, size, &bounds));
            }
        }
        self.keep_sum(site.key, &mut sizes, &site.bounds(), (0, 1));
        sizes.into_iter().map(Value::Number).collect()
    }

    /// The bounds of the site's `index`th size, under the ceiling. The first of many may be as
    /// large as it likes, and the others share.
    pub fn affordable(&self, site: &Site, bounds: &Bounds, role: Role, index: usize) -> Bounds {
        let mut most = *bounds.end();
        if self.ceiling.except != Some(site.key) {
            most = most.min(self.ceiling.most);
        }
        if index > 0 {
            let total = match self.swarm.scale() {
                Scale::Largest(_) if self.ceiling.except.is_none() => LARGEST_TOTAL,
                _ => MEDIUM_TOTAL,
            };
            let share = total / site.count() as i128;
            let is_side = matches!(role, Role::Side(_));
            most = most.min(if is_side { share.isqrt() } else { share }.max(2));
        }
        *bounds.start()..=most.max(*bounds.start())
    }

    /// If the size counts pairs of indices: the site with their number of nodes, and their rules.
    fn graph_counted_by(&self, key: Key) -> Option<(Key, GraphRules)> {
        let parts = &self.plan.roles.parts;
        let size = self.plan.roles.part(key)?;
        let is_counted = |part: &&Part| part.partner.is_some() && size.counts_site(part.site.key);
        let first = parts.iter().find(is_counted)?.site.key;
        let nodes = parts.iter().find(|part| part.limits.contains(&first))?;
        (nodes.site.key != key && size.size != Some(Role::Tests))
            .then(|| (nodes.site.key, self.plan.rules.graph(first)))
    }

    /// Gives the partner, if the site is the first of a pair and both were filled.
    pub fn fill_pairs(&mut self, site: &Site) -> Option<Key> {
        let part = self.plan.roles.part(site.key)?;
        let partner = self.report.site(part.partner?)?.clone();
        let (rules, variable) = (&self.plan.rules, self.variable(site));
        let is_graph = |rule: &Rule| matches!(rule, Rule::Graph(_) | Rule::Ordered);
        let mut own_rules = rules.of(site.key).chain(rules.of(partner.key));
        // Two indices may as well be a point, so now and then they are two columns.
        let is_apart = !own_rules.clone().any(is_graph)
            && (own_rules.next().is_some()
                || self.swarm.scale() < Scale::Medium
                    && self.swarm.fixed_rng(&variable).word().is_multiple_of(4));
        if is_apart || partner.blocks.len() != site.blocks.len() {
            return None;
        }
        let is_ordered = part.lifts.contains(&partner.key) || rules.has(site.key, &Rule::Ordered);
        let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
        for (block, other) in site.blocks.iter().zip(&partner.blocks) {
            let least = *block.bounds.start().min(other.bounds.start());
            let most = *block.bounds.end().max(other.bounds.end());
            let nodes = usize::try_from(most - least + 1).ok()?;
            let mut graph = rules.graph(site.key);
            graph.no_loops |= is_ordered && *block.bounds.end() < most;
            let mut pairs = self
                .swarm
                .pairs_of_indices(&variable, block.count, nodes, graph);
            pairs.resize(block.count, (0, 0));
            for (one, other) in pairs {
                let is_swapped = is_ordered && one > other;
                let (one, other) = if is_swapped {
                    (other, one)
                } else {
                    (one, other)
                };
                firsts.push(Value::Number(least + one as i128));
                seconds.push(Value::Number(least + other as i128));
            }
        }
        self.set(site, firsts);
        self.set(&partner, seconds);
        Some(partner.key)
    }
}

fn room_for_pairs(bounds: &Bounds, nodes: i128, rules: GraphRules) -> Bounds {
    let (mut least, mut most) = (*bounds.start(), *bounds.end());
    if rules.no_repeats {
        most = (nodes.saturating_mul(nodes - 1) / 2).clamp(least, most);
    }
    if rules.no_loops && nodes == 1 {
        most = least;
    }
    if rules.connected {
        least = (nodes - 1).clamp(least, most);
    }
    least..=most
}
