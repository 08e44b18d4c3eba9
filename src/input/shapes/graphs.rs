//! Pairs of indices: the edges of a graph, the ranges of queries, the joins of a union-find.

use std::collections::HashSet;

use super::columns::final_queries;
use super::{Scale, Swarm, Weighted};
use crate::input::union_find::UnionFind;

/// Nodes count from 0.
pub(crate) type Pair = (usize, usize);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GraphRules {
    pub no_loops: bool,
    /// No pair occurs twice, in either direction.
    pub no_repeats: bool,
    pub connected: bool,
}

/// The tree that the first pairs form. It joins all the nodes if there are enough pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tree {
    Chain,
    Star,
    Binary,
    Random,
}

const TREES: &[Weighted<Option<Tree>>] = &[
    (None, 3, 0),
    (Some(Tree::Chain), 1, 5),
    (None, 0, 1),
    (Some(Tree::Star), 1, 1),
    (Some(Tree::Binary), 0, 1),
    (Some(Tree::Random), 1, 0),
];

/// The pairs that follow the tree.
#[derive(Clone, Copy)]
enum Rest {
    Random,
    /// They join near neighbours, so that a chain stays long.
    Short,
    /// The first of them closes the tree into a cycle.
    Cycle,
    Repeats,
    Loops,
}

const RESTS: &[Weighted<Rest>] = &[
    (Rest::Random, 3, 3),
    (Rest::Short, 1, 1),
    (Rest::Cycle, 1, 1),
    (Rest::Repeats, 1, 1),
    (Rest::Loops, 1, 1),
];

impl Swarm<'_> {
    /// `count` pairs among `nodes` nodes, or as many as the rules leave room for. They are
    /// connected only if `count` is enough for that.
    pub fn pairs_of_indices(
        &mut self,
        variable: &str,
        count: usize,
        nodes: usize,
        rules: GraphRules,
    ) -> Vec<Pair> {
        let mut graph = Graph {
            pairs: Vec::new(),
            taken: HashSet::new(),
            count: count * nodes.min(1),
            rules,
        };
        if let Some(wanted) = self.pairs_by_gene(variable, count, nodes) {
            graph.add_wanted(wanted, nodes);
            self.add_rest(&mut graph, Rest::Short, nodes, 0);
            return graph.pairs;
        }
        let mut fixed = self.fixed_rng(variable);
        let tree = match self.choose(&mut fixed, TREES) {
            _ if self.is_maximal() => Some(Tree::Chain),
            None if rules.connected => Some(Tree::Random),
            tree => tree,
        };
        let rest = match self.is_large() && tree == Some(Tree::Chain) && fixed.percent(70) {
            true => Rest::Short,
            false => self.choose(&mut fixed, RESTS),
        };
        // Which way a chain runs, and which way its pairs point, decides whether a search goes deep.
        let (is_reversed, is_swapped) = match self.scale {
            Scale::Largest(ordinal @ 0..=2) => (ordinal == 2, false),
            _ => (fixed.percent(45), fixed.percent(35)),
        };

        let far_end = tree.map_or(0, |tree| self.add_tree(&mut graph, tree, nodes));
        if is_reversed {
            graph.pairs.reverse();
        }
        self.add_rest(&mut graph, rest, nodes, far_end);

        let mut pairs = graph.pairs;
        if is_swapped {
            pairs = pairs.into_iter().map(|(one, other)| (other, one)).collect();
        }
        if tree.is_some() && fixed.percent(if self.is_large() { 8 } else { 50 }) {
            self.relabel(&mut pairs, nodes);
        }
        pairs
    }

    /// Returns the last node that the tree reaches.
    fn add_tree(&mut self, graph: &mut Graph, tree: Tree, nodes: usize) -> usize {
        let count = graph.count;
        let needs_every_pair = graph.rules.connected || count < nodes / 2 || count + 1 == nodes;
        let reserved = if needs_every_pair {
            0
        } else {
            final_queries(count)
        };
        let far_end = nodes.saturating_sub(1).min(count - reserved);
        for node in 1..=far_end {
            let parent = match tree {
                Tree::Chain => node - 1,
                Tree::Star => 0,
                Tree::Binary => (node - 1) / 2,
                Tree::Random => self.rng.below(node),
            };
            graph.add((parent, node));
        }
        far_end
    }

    /// `far_end` is the last node of the tree.
    fn add_rest(&mut self, graph: &mut Graph, rest: Rest, nodes: usize, far_end: usize) {
        let mut misses = 0;
        while !graph.is_full() && misses < 20 {
            let node = self.rng.below(nodes);
            let is_query = graph.count - graph.pairs.len() <= final_queries(graph.count)
                && !graph.rules.no_repeats;
            let pair = match rest {
                _ if misses > 2 => (node, self.rng.below(nodes)),
                // This pair is a query about both ends of the chain, or an edge back that makes no
                // path shorter.
                Rest::Short if is_query && graph.pairs.len() > nodes / 2 => (far_end, 0),
                Rest::Short => (
                    node,
                    (node + self.rng.within(1..=2 + misses)).min(nodes - 1),
                ),
                Rest::Cycle if graph.pairs.len() == far_end => (far_end, 0),
                Rest::Repeats if !graph.pairs.is_empty() && self.rng.percent(60) => {
                    self.rng.pick(&graph.pairs)
                }
                Rest::Loops if self.rng.percent(40) => (node, node),
                _ => (node, self.rng.below(nodes)),
            };
            misses = if graph.add(pair) { 0 } else { misses + 1 };
        }
        // Random draws seldom find the last pairs of a nearly complete graph, so those are searched
        // for.
        let all = (0..nodes).flat_map(|gap| (gap..nodes).map(move |node| (node - gap, node)));
        for pair in all {
            if graph.is_full() {
                break;
            }
            graph.add(pair);
        }
    }

    fn relabel(&mut self, pairs: &mut [Pair], nodes: usize) {
        // A shuffle would need memory for every node, and there may be 10^18 of them.
        if nodes > 4 * pairs.len() + 64 {
            return;
        }
        let mut labels: Vec<usize> = (0..nodes).collect();
        self.rng.shuffle(&mut labels);
        self.rng.shuffle(pairs);
        for (one, other) in pairs {
            (*one, *other) = (labels[*one], labels[*other]);
        }
    }
}

struct Graph {
    pairs: Vec<Pair>,
    taken: HashSet<Pair>,
    count: usize,
    rules: GraphRules,
}

impl Graph {
    fn is_full(&self) -> bool {
        self.pairs.len() >= self.count
    }

    /// Adds those of the pairs that the rules allow, and leaves room to connect the nodes.
    fn add_wanted(&mut self, wanted: Vec<Pair>, nodes: usize) {
        if !self.rules.connected || nodes > self.count + 1 {
            return wanted.into_iter().for_each(|pair| _ = self.add(pair));
        }
        let (mut parts, mut spare) = (UnionFind::default(), self.count + 1 - nodes);
        for (one, other) in wanted {
            if parts.join(one, other) {
                self.add((one, other));
            } else if spare > 0 && self.add((one, other)) {
                spare -= 1;
            }
        }
        for node in (1..nodes).filter(|&node| parts.join(node - 1, node)) {
            self.add((node - 1, node));
        }
    }

    /// Adds the pair if the rules allow it, and says whether they did.
    fn add(&mut self, (one, other): Pair) -> bool {
        let is_banned_loop = self.rules.no_loops && one == other;
        let is_banned = is_banned_loop
            || self.rules.no_repeats && !self.taken.insert((one.min(other), one.max(other)));
        if !is_banned {
            self.pairs.push((one, other));
        }
        !is_banned
    }
}
