//! Pairs of indices: the edges of a graph, the ranges of queries, the joins of a union-find.

use std::collections::HashSet;

use super::columns::closing;
use super::{Scale, Swarm};

/// Nodes count from 0.
pub(crate) type Pair = (usize, usize);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct GraphRules {
    pub no_loops: bool,
    /// In either direction.
    pub no_repeats: bool,
    pub connected: bool,
}

/// The first pairs, which join all the nodes if there are enough of them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spine {
    None,
    Chain,
    Star,
    BinaryTree,
    RandomTree,
}

/// The pairs after those.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    Random,
    /// Between near neighbours, so that a chain stays long.
    Short,
    /// The first closes the spine into a cycle.
    Cycle,
    Repeats,
    Loops,
}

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
        let mut habit = self.habit(variable);
        let spines: &[Spine] = match self.scale {
            _ if self.is_all_out() => &[Spine::Chain],
            Scale::Tiny | Scale::Small => &[
                Spine::None,
                Spine::None,
                Spine::None,
                Spine::Chain,
                Spine::Star,
                Spine::RandomTree,
            ],
            _ => &[
                Spine::Chain,
                Spine::Chain,
                Spine::Chain,
                Spine::Chain,
                Spine::Chain,
                Spine::None,
                Spine::Star,
                Spine::BinaryTree,
            ],
        };
        let spine = match habit.pick(spines) {
            Spine::None if rules.connected => Spine::RandomTree,
            spine => spine,
        };
        let rest = match self.is_large() && spine == Spine::Chain && habit.percent(70) {
            true => Rest::Short,
            false => habit.pick(&[
                Rest::Random,
                Rest::Random,
                Rest::Random,
                Rest::Short,
                Rest::Cycle,
                Rest::Repeats,
                Rest::Loops,
            ]),
        };
        // Which way a chain runs, and which way its pairs point, decides whether a search goes deep.
        let (is_backwards, is_swapped) = match self.scale {
            Scale::Largest(ordinal @ 0..=2) => (ordinal == 2, false),
            _ => (habit.percent(45), habit.percent(35)),
        };

        let mut graph = Graph {
            pairs: Vec::new(),
            taken: HashSet::new(),
            count: count * nodes.min(1),
            rules,
        };
        let spine_length = match spine {
            Spine::None => 0,
            _ if rules.connected || count < nodes / 2 => nodes.saturating_sub(1),
            _ => nodes
                .saturating_sub(1)
                .min(count - closing(count) * usize::from(count + 1 != nodes)),
        };
        for node in 1..=spine_length.min(count) {
            let parent = match spine {
                Spine::Chain | Spine::None => node - 1,
                Spine::Star => 0,
                Spine::BinaryTree => (node - 1) / 2,
                Spine::RandomTree => self.rng.below(node),
            };
            graph.add((parent, node));
        }
        if is_backwards {
            graph.pairs.reverse();
        }
        self.add_rest(&mut graph, rest, nodes, spine_length.min(count));

        let mut pairs = graph.pairs;
        if is_swapped {
            pairs = pairs.into_iter().map(|(one, other)| (other, one)).collect();
        }
        if spine != Spine::None && habit.percent(if self.is_large() { 8 } else { 50 }) {
            self.relabel(&mut pairs, nodes);
        }
        pairs
    }

    /// `far_end` is the last node of the spine.
    fn add_rest(&mut self, graph: &mut Graph, rest: Rest, nodes: usize, far_end: usize) {
        let mut misses = 0;
        while !graph.is_full() && misses < 20 {
            let node = self.rng.below(nodes);
            let is_closing =
                graph.count - graph.pairs.len() <= closing(graph.count) && !graph.rules.no_repeats;
            let pair = match rest {
                _ if misses > 2 => (node, self.rng.below(nodes)),
                // Each is a question about both ends, or an edge back that makes no path shorter.
                Rest::Short if is_closing && graph.pairs.len() > nodes / 2 => (far_end, 0),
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
        // Chance no longer finds the pairs that a nearly complete graph lacks.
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

    /// Says whether the rules allow it.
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
