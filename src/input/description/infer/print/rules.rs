//! The constraints that go beyond one value's bounds: order, distinctness and graphs.

use super::{Content, Writer};
use crate::input::description::infer::constraints::{Detail, Numbers, are_distinct};
use crate::input::description::infer::graph::Graph;
use crate::input::description::infer::layout::{Count, Line, Slot, Step};
use crate::input::description::infer::words;

impl Writer<'_> {
    fn numbers(&self, slot: Slot) -> Option<&Numbers> {
        match &self.contents[slot] {
            Content::Numbers { numbers, .. } => Some(numbers),
            Content::Words { .. } => None,
        }
    }

    pub fn rules(&self, step: &Step, line: &Line) -> Vec<String> {
        let mut rules = Vec::new();
        let is_column = matches!(step, Step::Rows(..)) && line.keyword.is_none();
        if let ([from, to, ..], true) = (line.singles.as_slice(), is_column) {
            rules.extend(self.graph_rules(*from, *to));
        }
        if self.detail == Detail::Full && rules.is_empty() {
            let neighbours = line.singles.windows(2);
            rules.extend(neighbours.filter_map(|pair| self.order(pair[0], pair[1])));
        }
        let has_array = line.list_count().is_some();
        if let Some(slot) = line.slots().last()
            && line.keyword.is_none()
            && (has_array || line.singles.len() == 1)
        {
            rules.extend(self.list_rules(slot, is_column || has_array));
        }
        rules
    }

    /// How a value compares with the next on its line, unless that one's bounds say it already.
    fn relation(&self, one: Slot, next: Slot) -> Option<&'static str> {
        let bound = self.contents[next].bound();
        if bound.is_some_and(|bound| bound.slots() == [one]) {
            return None;
        }
        self.numbers(one)?.relation_to(self.numbers(next)?)
    }

    fn order(&self, one: Slot, next: Slot) -> Option<String> {
        let (left, right) = (&self.names[one], &self.names[next]);
        Some(format!("{left} {} {right}", self.relation(one, next)?))
    }

    /// The slot that counts the nodes and what the graph is like, if the two slots are its edges.
    fn graph(&self, from: Slot, to: Slot) -> Option<(Slot, Graph)> {
        let (starts, ends) = (self.numbers(from)?, self.numbers(to)?);
        let nodes_of = |slot: Slot| self.contents[slot].bound()?.slots().pop();
        let nodes = nodes_of(from).filter(|&nodes| nodes_of(to) == Some(nodes))?;
        let lists = self.columns.by_slot[from].iter();
        let sizes = lists.map(|list| Count::Plus(nodes, 0).value(&list.values).unwrap_or(0));
        Some((nodes, Graph::of(starts, ends, &sizes.collect::<Vec<_>>())))
    }

    fn graph_rules(&self, from: Slot, to: Slot) -> Vec<String> {
        let Some((nodes, graph)) = self.graph(from, to) else {
            return Vec::new();
        };
        let [nodes, u, v] = [nodes, from, to].map(|slot| &self.names[slot]);
        if graph.is_tree {
            return vec![format!("tree({nodes}, {u}, {v})")];
        }
        let mut rules = Vec::new();
        if graph.is_simple {
            rules.push(format!("simple({u}, {v})"));
        }
        if graph.is_connected {
            rules.push(format!("connected({nodes}, {u}, {v})"));
        }
        let is_implied = graph.is_simple && self.relation(from, to) == Some("!=");
        if self.detail == Detail::Full && !rules.is_empty() && !is_implied {
            rules.extend(self.order(from, to));
        }
        rules
    }

    fn list_rules(&self, slot: Slot, is_list: bool) -> Vec<String> {
        let (name, lists) = (&self.names[slot], &self.columns.by_slot[slot]);
        let is_distinct = is_list && are_distinct(lists.iter().map(|list| list.tokens.iter()));
        let distinct = is_distinct.then(|| format!("distinct({name})"));
        match &self.contents[slot] {
            Content::Words { width: None } if is_list => distinct.into_iter().collect(),
            Content::Words { .. } => {
                let single = |letter: char| format!("count({name}, '{letter}') = 1");
                words::single_letters(lists)
                    .into_iter()
                    .map(single)
                    .collect()
            }
            Content::Numbers { .. } if !is_list => Vec::new(),
            Content::Numbers { numbers, .. } if numbers.is_permutation() => {
                vec![format!("permutation({name})")]
            }
            Content::Numbers { numbers, .. } => {
                let sorted = numbers.is_sorted().then(|| format!("sorted({name})"));
                sorted.into_iter().chain(distinct).collect()
            }
        }
    }
}
