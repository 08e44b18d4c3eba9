//! Follows a rule about a list through the list's values.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::expression::Id;
use super::model::{Demand, Model, Rule};

#[derive(Default)]
pub(super) struct Tally {
    seen: HashSet<u64>,
    previous: Option<i128>,
    /// A sum, a count, or how many edges have joined two parts.
    total: i128,
    parts: Parts,
}

impl Tally {
    /// Takes in the values that were just read, `token` last. `keys` are as `values`, but tell words apart.
    pub fn add(
        &mut self,
        model: &Model,
        rule: &Rule,
        values: &[i128],
        keys: &[i128],
        token: &str,
    ) -> Result<(), &'static str> {
        let value = values[rule.last];
        let (is_kept, cause) = match &rule.demand {
            Demand::Distinct(ids) => (self.seen.insert(key_of(ids, keys)), "this was there before"),
            Demand::Sorted => (
                self.previous.replace(value) <= Some(value),
                "this is less than the value before it",
            ),
            &Demand::Simple([one, other]) => {
                let (one, other) = (values[one], values[other]);
                (
                    one != other && self.seen.insert(key(&(one.min(other), one.max(other)))),
                    "this edge is a loop, or was there before",
                )
            }
            Demand::Connected {
                nodes,
                ends,
                is_tree,
            } => {
                let nodes = nodes.count(values).unwrap_or(0).min(Parts::MOST_NODES);
                let node = |end: Id| {
                    usize::try_from(values[end] - model.first_node(*ends))
                        .ok()
                        .filter(|&node| node < nodes)
                };
                let (one, other) = node(ends[0])
                    .zip(node(ends[1]))
                    .ok_or("there is no such node")?;
                let joins = self.parts.join(one, other);
                self.total += i128::from(joins);
                (joins || !is_tree, "this edge closes a cycle")
            }
            Demand::Sum { term, .. } => {
                let sum = term
                    .value(values)
                    .and_then(|term| term.checked_add(self.total));
                self.total = sum.ok_or("the sum is too large")?;
                return Ok(());
            }
            &Demand::Count { symbol, .. } => {
                self.total += match model.variables[rule.last].pattern() {
                    Some(_) => token
                        .bytes()
                        .filter(|&byte| i128::from(byte) == symbol)
                        .count() as i128,
                    None => (value == symbol).into(),
                };
                return Ok(());
            }
        };
        if is_kept { Ok(()) } else { Err(cause) }
    }

    /// After the list's last value.
    pub fn finish(self, rule: &Rule, values: &[i128]) -> Result<(), String> {
        match &rule.demand {
            Demand::Connected { nodes, .. }
                if nodes
                    .value(values)
                    .is_none_or(|nodes| self.total + 1 < nodes) =>
            {
                Err("the edges up to here do not join all the nodes".to_owned())
            }
            Demand::Sum { total, .. } | Demand::Count { total, .. }
                if !total
                    .span(values)
                    .is_some_and(|span| span.contains(self.total)) =>
            {
                Err(format!("the total up to here is {}", self.total))
            }
            _ => Ok(()),
        }
    }
}

/// Stands in for the value in a set. The hasher has no random state.
pub(super) fn key(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn key_of(ids: &[Id], keys: &[i128]) -> u64 {
    ids.iter().fold(0, |before, &id| key(&(before, keys[id])))
}

/// The parts that edges have joined so far. Nodes count from 0.
#[derive(Default)]
pub(super) struct Parts {
    parents: Vec<u32>,
}

impl Parts {
    /// No input within the limit has the edges to join more.
    pub const MOST_NODES: usize = 1 << 25;

    pub fn root(&mut self, mut node: usize) -> usize {
        self.parents.extend(self.parents.len() as u32..=node as u32);
        while self.parents[node] as usize != node {
            self.parents[node] = self.parents[self.parents[node] as usize];
            node = self.parents[node] as usize;
        }
        node
    }

    /// Says whether they were apart. The root of `kept` stays one.
    pub fn join(&mut self, kept: usize, other: usize) -> bool {
        let (kept, other) = (self.root(kept), self.root(other));
        self.parents[other] = kept as u32;
        kept != other
    }
}
