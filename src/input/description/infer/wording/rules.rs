//! The constraints that go beyond one value's bounds: order, distinctness and graphs.

use super::{Content, Writer};
use crate::input::description::infer::constraints::{Detail, Graph, Numbers, are_distinct};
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
            rules.extend(
                line.singles
                    .windows(2)
                    .filter_map(|pair| self.order(pair[0], pair[1])),
            );
        }
        let list = line
            .slots()
            .last()
            .filter(|_| line.list_count().is_some() || line.singles.len() == 1);
        if let Some(slot) = list.filter(|_| line.keyword.is_none()) {
            rules.extend(self.list_rules(slot, is_column || line.list_count().is_some()));
        }
        rules
    }

    fn order(&self, one: Slot, next: Slot) -> Option<String> {
        let is_said = matches!(self.contents[next], Content::Numbers { ceiling: Some(count), .. } if count.slots() == [one]);
        let relation = self
            .numbers(one)?
            .relation_to(self.numbers(next)?)
            .filter(|_| !is_said)?;
        Some(format!(
            "{} {relation} {}",
            self.names[one], self.names[next]
        ))
    }

    fn graph_rules(&self, from: Slot, to: Slot) -> Vec<String> {
        let nodes_of = |slot: Slot| match &self.contents[slot] {
            Content::Numbers {
                numbers,
                ceiling: Some(Count::Of { slot, .. }),
            } => Some((numbers, *slot)),
            _ => None,
        };
        let Some(((starts, nodes), (ends, _))) = nodes_of(from)
            .zip(nodes_of(to))
            .filter(|(one, other)| one.1 == other.1)
        else {
            return Vec::new();
        };
        let sizes = self.columns.by_slot[from]
            .iter()
            .map(|list| Count::plain(nodes).value(&list.values).unwrap_or(0));
        let graph = Graph::of(starts, ends, &sizes.collect::<Vec<_>>());
        let (nodes, ends) = (
            &self.names[nodes],
            format!("{}, {}", self.names[from], self.names[to]),
        );
        if graph.is_tree {
            return vec![format!("tree({nodes}, {ends})")];
        }
        let simple = graph.is_simple.then(|| format!("simple({ends})"));
        let connected = graph
            .is_connected
            .then(|| format!("connected({nodes}, {ends})"));
        let mut rules: Vec<String> = simple.into_iter().chain(connected).collect();
        if self.detail == Detail::Full && !rules.is_empty() {
            rules.extend(
                self.order(from, to)
                    .filter(|order| !graph.is_simple || !order.contains("!=")),
            );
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
