//! Follows a rule about a list through the list's values.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::expression::{Expression, Id};
use super::model::{Model, Rule, RuleKind, Total};
use crate::input::union_find::UnionFind;

#[derive(Default)]
pub(super) struct Tally {
    seen: HashSet<u64>,
    previous: Option<i128>,
    /// A sum, a count, or how many edges have joined two components.
    total: i128,
    components: UnionFind,
}

impl Tally {
    /// Takes in the values that were just read, of which `token` is the last. `keys` are the same
    /// values, but with a word's hash in place of its length.
    pub fn add(
        &mut self,
        model: &Model,
        rule: &Rule,
        values: &[i128],
        keys: &[i128],
        token: &str,
    ) -> Result<(), &'static str> {
        let value = values[rule.last];
        let require = |holds: bool, cause| if holds { Ok(()) } else { Err(cause) };
        match &rule.kind {
            RuleKind::Distinct(ids) => {
                require(self.seen.insert(key_of(ids, keys)), "this was there before")
            }
            RuleKind::Sorted { descends } => {
                let previous = self.previous.replace(value).unwrap_or(value);
                match descends {
                    false => require(previous <= value, "this is less than the value before it"),
                    true => require(previous >= value, "this is more than the value before it"),
                }
            }
            RuleKind::Simple(ends) => {
                let [one, other] = ends.map(|end| values[end]);
                let is_new =
                    one != other && self.seen.insert(key(&(one.min(other), one.max(other))));
                require(is_new, "this edge is a loop, or was there before")
            }
            RuleKind::Connected {
                nodes,
                ends,
                is_tree,
            } => {
                let nodes = nodes.count(values).unwrap_or(0).min(UnionFind::MOST_NODES) as i128;
                let [one, other] = ends.map(|end| values[end] - model.first_node(*ends));
                let are_nodes = (0..nodes).contains(&one) && (0..nodes).contains(&other);
                require(are_nodes, "there is no such node")?;
                let joins = self.components.join(one as usize, other as usize);
                self.total += i128::from(joins);
                require(joins || !is_tree, "this edge closes a cycle")
            }
            RuleKind::Sum { term, .. } => {
                let sum = term
                    .value(values)
                    .and_then(|term| term.checked_add(self.total));
                self.total = sum.ok_or("the sum is too large")?;
                Ok(())
            }
            &RuleKind::Count { symbol, .. } => {
                let is_symbol = |&byte: &u8| i128::from(byte) == symbol;
                self.total += match model.variables[rule.last].pattern() {
                    Some(_) => token.bytes().filter(is_symbol).count() as i128,
                    None => (value == symbol).into(),
                };
                Ok(())
            }
        }
    }

    /// Checks what can be known only after the list's last value.
    pub fn finish(self, rule: &Rule, values: &[i128]) -> Result<(), String> {
        let joins_all = |nodes: &Expression| {
            nodes
                .value(values)
                .is_some_and(|nodes| self.total + 1 >= nodes)
        };
        let meets = |total: &Total| {
            total
                .span(values)
                .is_some_and(|span| span.contains(self.total))
        };
        match &rule.kind {
            RuleKind::Connected { nodes, .. } if !joins_all(nodes) => {
                Err("the edges up to here do not join all the nodes".to_owned())
            }
            RuleKind::Sum { total, .. } | RuleKind::Count { total, .. } if !meets(total) => {
                Err(format!("the total up to here is {}", self.total))
            }
            _ => Ok(()),
        }
    }
}

/// A hash to keep in a set in place of the value. It is the same in every run.
pub(super) fn key(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn key_of(ids: &[Id], keys: &[i128]) -> u64 {
    ids.iter().fold(0, |before, &id| key(&(before, keys[id])))
}
