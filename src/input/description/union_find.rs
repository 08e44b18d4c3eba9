//! The connected components of a graph, as its edges are added.

/// The parts that edges have joined so far. Nodes count from 0.
#[derive(Default)]
pub(super) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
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
