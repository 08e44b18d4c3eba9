//! What the edges between two columns of indices are in every example.

use super::constraints::{Fit, Numbers, are_distinct};
use crate::input::union_find::UnionFind;

pub(super) struct Graph {
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_tree: bool,
}

impl Graph {
    /// `nodes` gives the number of nodes for each list of edges.
    pub fn of(from: &Numbers, to: &Numbers, nodes: &[usize], fit: Fit) -> Self {
        let lists = || from.lists.iter().zip(&to.lists);
        let graphs = || lists().map(|(from, to)| from.iter().copied().zip(to.iter().copied()));
        let undirected = graphs().map(|edges| edges.map(|(from, to)| (from.min(to), from.max(to))));
        let first = from.least.min(to.least).min(1);
        let is_connected = nodes.iter().any(|&nodes| nodes > 3 || fit != Fit::Measured)
            && graphs()
                .zip(nodes)
                .all(|(edges, &nodes)| connects(edges, first, nodes));
        let mut sizes = from.lists.iter().zip(nodes);
        Self {
            is_simple: are_distinct(undirected, fit)
                && graphs().flatten().all(|(from, to)| from != to),
            is_connected,
            is_tree: is_connected && sizes.all(|(edges, &nodes)| edges.len() + 1 == nodes),
        }
    }
}

/// Whether the edges join all the nodes, which are numbered from `first`.
fn connects(edges: impl ExactSizeIterator<Item = (i128, i128)>, first: i128, nodes: usize) -> bool {
    if nodes > edges.len() + 1 {
        return false;
    }
    let (mut components, mut joins) = (UnionFind::default(), 0);
    for (from, to) in edges {
        let (from, to) = ((from - first) as usize, (to - first) as usize);
        if from.max(to) >= nodes {
            return false;
        }
        joins += usize::from(components.join(from, to));
    }
    joins + 1 >= nodes
}
