//! Keeps a graph connected while it loses nodes or edges.

use std::ops::Range;

use super::change::Resize;
use crate::input::description::expression::Id;
use crate::input::description::model::{Block, Field, Model, RuleKind, Step};
use crate::input::description::numerals;
use crate::input::description::text::LineReader;
use crate::input::union_find::UnionFind;

/// The edges of a connected graph, as the input has them.
pub(super) struct Graph {
    pub ends: [Id; 2],
    /// Nodes count from 0.
    edges: Vec<[u32; 2]>,
}

impl Graph {
    /// Reads the graph if the block, which is next in the input, lists the edges of a connected
    /// one.
    pub fn read(
        model: &Model,
        block: &Block,
        mut input: LineReader<'_>,
        rounds: usize,
    ) -> Option<Self> {
        let ends = block
            .rules
            .iter()
            .find_map(|&rule| match model.rules[rule].kind {
                RuleKind::Connected { ends, .. } => Some(ends),
                _ => None,
            })?;
        let [Step::Line(line)] = &block.steps[..] else {
            return None;
        };
        let node = |text: &str, end: Id| {
            let position = line
                .fields
                .iter()
                .position(|field| matches!(field, Field::Variable(id) if *id == end))?;
            let number = numerals::read(text.split_ascii_whitespace().nth(position)?, 0)?;
            u32::try_from(number - model.first_node(ends))
                .ok()
                .filter(|&node| node as usize <= rounds)
        };
        let edge = |_| {
            input
                .take_line()
                .and_then(|text| Some([node(text, ends[0])?, node(text, ends[1])?]))
        };
        Some(Self {
            ends,
            edges: (0..rounds).map(edge).collect::<Option<_>>()?,
        })
    }

    /// Merges each lost node into one that an edge leads to, so a chain stays a chain however its
    /// nodes are numbered. The root of each component is a node that stays.
    pub fn contract(&self, cut: &Resize) -> UnionFind {
        let mut components = UnionFind::default();
        for edge in &self.edges {
            let [one, other] = edge.map(|node| components.root(node as usize));
            if cut.items.contains(&other) {
                components.join(one, other);
            } else if cut.items.contains(&one) {
                components.join(other, one);
            }
        }
        components
    }

    /// For each edge, whether it is in `lost` and the graph can do without it.
    pub fn spare_edges(&self, lost: &Range<usize>) -> Vec<bool> {
        let (mut components, mut is_spare) = (UnionFind::default(), vec![false; self.edges.len()]);
        for is_lost in [false, true] {
            for (index, &[one, other]) in self.edges.iter().enumerate() {
                if lost.contains(&index) == is_lost {
                    is_spare[index] = !components.join(one as usize, other as usize) && is_lost;
                }
            }
        }
        is_spare
    }
}
