//! The constraints that go beyond one value's bounds: order, distinctness and graphs.

use super::{Content, Writer};
use crate::input::infer::constraints::{Detail, Fit, Numbers, are_distinct};
use crate::input::infer::graph::Graph;
use crate::input::infer::layout::{Count, Line, Slot, Step, Times};
use crate::input::infer::observe::tokens;
use crate::input::infer::words;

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
            // Among a generator's inputs, the order of neighbours implies the rest.
            let reach = if self.fit == Fit::Measured {
                1
            } else {
                usize::MAX
            };
            for (at, &one) in line.singles.iter().enumerate() {
                let later = line.singles[at + 1..].iter().take(reach);
                rules.extend(later.filter_map(|&other| self.order(one, other)));
            }
            if let ([one, next, ..], true) = (line.singles.as_slice(), is_column) {
                rules.extend(self.distinct_rows(*one, *next));
            }
        }
        if let (Step::Line(_), Detail::Full) = (step, self.detail) {
            rules.extend(
                line.singles
                    .iter()
                    .flat_map(|&slot| self.single_rules(slot)),
            );
        }
        let has_array = line.has_array();
        if let Some(slot) = line.slots().last()
            && line.keyword.is_none()
            && (has_array || line.singles.len() == 1)
        {
            rules.extend(self.list_rules(slot, is_column || has_array));
            let count = line.list_count().or(match step {
                Step::Rows(Times::Counted(count), _) => Some(*count),
                _ => None,
            });
            if matches!(count, Some(Count::Plus(_, -1)))
                && self
                    .numbers(slot)
                    .is_some_and(|numbers| numbers.are_parents(self.fit))
            {
                rules.push(format!("{}_i <= i", self.names[slot]));
            }
        }
        rules
    }

    /// The parity of a number that stands alone, and how long a word is beside the one before it.
    fn single_rules(&self, slot: Slot) -> Option<String> {
        let name = &self.names[slot];
        if let Some(numbers) = self.numbers(slot) {
            return Some(format!("{name} % 2 = {}", numbers.parity(self.fit)?));
        }
        let is_free = |slot: Slot| matches!(self.contents[slot], Content::Words { width: None });
        let before = self
            .layout
            .scope(slot)
            .pop()
            .filter(|&before| is_free(before) && is_free(slot))?;
        let [earlier, later] = [before, slot].map(|slot| {
            let lengths = tokens(&self.columns.by_slot[slot]).map(str::len);
            lengths.collect::<Vec<_>>()
        });
        let pairs = || earlier.iter().zip(&later);
        let sign = match (pairs().all(|(a, b)| a <= b), pairs().all(|(a, b)| a >= b)) {
            _ if earlier.len() != later.len() => return None,
            (true, true) => "=",
            (true, false) => "<=",
            (false, true) => ">=",
            (false, false) => return None,
        };
        Some(format!("len({}) {sign} len({name})", self.names[before]))
    }

    /// That no two rows begin alike, as with points that must all differ.
    fn distinct_rows(&self, one: Slot, next: Slot) -> Option<String> {
        let (first, second) = (self.numbers(one)?, self.numbers(next)?);
        let rows = first.lists.iter().zip(&second.lists);
        let [one, next] = [one, next].map(|slot| &self.names[slot]);
        match self.fit {
            Fit::Close if first.are_distinct(self.fit) => Some(format!("distinct({one})")),
            _ => are_distinct(
                rows.map(|(first, second)| first.iter().zip(second)),
                self.fit,
            )
            .then(|| format!("distinct({one}, {next})")),
        }
    }

    /// How a value compares with a later one on its line, unless that one's bounds say it already.
    fn relation(&self, one: Slot, next: Slot) -> Option<&'static str> {
        let bound = self.contents[next].bound();
        let is_bounded = bound.is_some_and(|bound| bound.slots() == [one]);
        let relation = self
            .numbers(one)?
            .relation_to(self.numbers(next)?, self.fit);
        relation.filter(|&sign| !is_bounded || sign == ">" && self.fit == Fit::Close)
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
        Some((
            nodes,
            Graph::of(starts, ends, &sizes.collect::<Vec<_>>(), self.fit),
        ))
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
        let distinct = format!("distinct({name})");
        match &self.contents[slot] {
            Content::Words { width: None } if is_list => {
                let words = lists.iter().map(|list| list.tokens.iter());
                let is_distinct = self.fit != Fit::Wide && are_distinct(words, self.fit);
                Vec::from_iter(is_distinct.then_some(distinct))
            }
            Content::Words { .. } => {
                let single = |letter: char| format!("count({name}, '{letter}') = 1");
                let letters = words::single_letters(lists, is_list).into_iter();
                letters.map(single).collect()
            }
            Content::Numbers { .. } if !is_list => Vec::new(),
            Content::Numbers { numbers, .. } if numbers.is_permutation(self.fit) => {
                vec![format!("permutation({name})")]
            }
            Content::Numbers { numbers, .. } => {
                let order = numbers.order(self.fit).map(|sign| match sign {
                    "<=" => format!("sorted({name})"),
                    _ => format!("{name}_i {sign} {name}_{{i+1}}"),
                });
                let distinct = numbers.are_distinct(self.fit).then_some(distinct);
                order.into_iter().chain(distinct).collect()
            }
        }
    }
}
