//! The connected components of a graph, as its edges are added.

/// A union-find structure over nodes that count from 0.
#[derive(Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// No input within the size limit has enough edges to connect more nodes than this.
    pub const MOST_NODES: usize = 1 << 25;

    pub fn root(&mut self, mut node: usize) -> usize {
        self.parents.extend(self.parents.len() as u32..=node as u32);
        while self.parents[node] as usize != node {
            self.parents[node] = self.parents[self.parents[node] as usize];
            node = self.parents[node] as usize;
        }
        node
    }

    /// Joins two nodes, and says whether they were apart. The root of `kept` stays a root.
    pub fn join(&mut self, kept: usize, other: usize) -> bool {
        let (kept, other) = (self.root(kept), self.root(other));
        self.parents[other] = kept as u32;
        kept != other
    }
}
