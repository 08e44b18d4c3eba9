//! Trees, and simple or connected graphs.

use super::{Context, Form};
use crate::input::statement::formula::{Chain, Expression, Name};
use crate::input::statement::layout::{Layout, Shape, Variable};
use crate::input::statement::phrases::{Hint, Meaning};

/// Rows that start with the two ends of an edge.
pub(super) struct Edges<'a> {
    pub ends: [&'a Variable; 2],
    nodes: Expression,
}

impl<'a> Edges<'a> {
    /// The rows whose first two values are compared with the same earlier value, or of which there
    /// is one less than such a value.
    fn all(layout: &'a Layout, is_compared: &dyn Fn(&Variable, &Variable) -> bool) -> Vec<Self> {
        let rows = layout
            .variables
            .chunk_by(|one, other| one.item == other.item);
        let edges = |row: &'a [Variable]| {
            let [one, other, ..] = row else { return None };
            let is_end = |end: &Variable| {
                end.rows.is_some() && end.field.shape == Shape::Single && !end.is_in_choice
            };
            let mut counts = layout
                .variables
                .iter()
                .filter(|count| count.dimensions() == 0 && count.item < one.item);
            let nodes = counts.find(|nodes| {
                is_compared(one, nodes) && is_compared(other, nodes)
                    || one.rows == Some(one_less(nodes.expression()))
            })?;
            (is_end(one) && is_end(other)).then(|| Self {
                ends: [one, other],
                nodes: nodes.expression(),
            })
        };
        rows.filter_map(edges).collect()
    }

    pub fn is_one_short(&self) -> bool {
        self.ends[0].rows == Some(one_less(self.nodes.clone()))
    }

    pub fn property(&self, name: &'static str) -> Form {
        let nodes = ["tree", "connected"]
            .contains(&name)
            .then(|| self.nodes.clone());
        Form::Property(
            name,
            nodes
                .into_iter()
                .chain(self.ends.map(Variable::expression))
                .collect(),
        )
    }
}

fn one_less(count: Expression) -> Expression {
    count.with('-', Expression::number(1))
}

impl<'a> Context<'a> {
    pub(super) fn edges(&self) -> Vec<Edges<'a>> {
        Edges::all(self.layout, &|end, nodes| {
            self.all_chains().any(|chain| {
                let stems = Vec::from_iter(chain.names().into_iter().map(Name::stem));
                stems.contains(&end.field.written.stem())
                    && stems.contains(&nodes.field.written.stem())
            })
        })
    }

    pub(super) fn graph(&self, meaning: Meaning) -> Option<Vec<Form>> {
        let mut all = self.edges();
        if meaning == Meaning::Tree {
            all.retain(Edges::is_one_short);
            return match all.is_empty() {
                true => self.has_earlier_parents().then(Vec::new),
                false => Some(all.iter().map(|edges| edges.property("tree")).collect()),
            };
        }
        // Queries on pairs of nodes look like edges, but come later or are counted by `q`.
        let is_queries = |pairs: &Edges<'_>| {
            let count = pairs.ends[0].rows.as_ref().map(Expression::to_string);
            pairs.ends[0].field.anchor.sentence > self.number
                || count.is_some_and(|count| count.eq_ignore_ascii_case("q"))
        };
        let (edges, _) = all
            .split_first()
            .filter(|(_, later)| later.iter().all(is_queries))?;
        let is_directed = self.statement_hints(Hint::Directed);
        let [one, other] = edges.ends.map(Variable::expression);
        let no_loops = Form::Comparison(Chain::pair(vec![one], '≠', other));
        Some(match meaning {
            Meaning::Connected if is_directed => return None,
            Meaning::Connected if edges.is_one_short() => vec![edges.property("tree")],
            Meaning::Connected => vec![edges.property("connected")],
            Meaning::NoLoops => vec![no_loops],
            Meaning::Simple if is_directed => vec![no_loops, edges.property("distinct")],
            _ if is_directed => vec![edges.property("distinct")],
            _ => vec![edges.property("simple")],
        })
    }

    /// `p_i < i` makes a tree by itself.
    fn has_earlier_parents(&self) -> bool {
        self.all_chains().any(|chain| {
            let is_parent = |(less, more): &(&Expression, &Expression)| {
                less.as_name().is_some_and(|name| name.is_indexed()) && more.has_index()
            };
            chain.ordered_pairs().iter().any(is_parent)
        })
    }
}
