//! The edits that are tried, the likeliest first.
//!
//! Each row of `FAMILIES` proposes one family of edits. The numbers that it gives them are their
//! rarities, as `Edit::rarity` explains.

mod bounds;
mod constants;
mod extremes;
mod moves;
mod nodes;
mod operators;
mod order;
mod prints;
mod resets;
mod scope;
mod side_effects;
mod statements;
mod texts;
mod variables;
mod widening;

use std::collections::HashSet;

use super::edit::{Edit, Splice};
use super::symptoms::Symptoms;
use crate::base::digest::digest;
use crate::program::syntax::{Node, Role, Tree};
use nodes::name_of;
use scope::Scope;
use side_effects::Protected;

/// How much likelier an edit is on a line that a crash or a sanitizer names.
const SUSPICION: u32 = 8;

/// A list with more nodes is data, whose edits would crowd out all others.
const LARGEST_TABLE: usize = 300;

struct Proposals<'a> {
    tree: &'a Tree,
    nodes: &'a [Node<'a>],
    scope: &'a Scope<'a>,
    symptoms: &'a Symptoms,
    edits: Vec<Edit>,
}

impl<'a> Proposals<'a> {
    fn add(&mut self, rarity: u32, splices: impl IntoIterator<Item = Splice>) {
        self.edits
            .extend(Edit::new(rarity, splices.into_iter().collect()));
    }

    fn replace(&mut self, rarity: u32, node: Node<'_>, text: impl Into<String>) {
        self.add(rarity, [Splice::replacing(node, text)]);
    }

    fn replace_all(&mut self, rarity: u32, nodes: &[Node<'_>], text: &str) {
        self.add(
            rarity,
            nodes.iter().map(|&node| Splice::replacing(node, text)),
        );
    }

    fn exchange(&mut self, rarity: u32, one: Node<'_>, other: Node<'_>) {
        self.exchange_all(rarity, &[one, other], one.text(), other.text());
    }

    /// Among the nodes, puts each of the two texts where the other stands.
    fn exchange_all(&mut self, rarity: u32, nodes: &[Node<'_>], one: &str, other: &str) {
        let exchanged = |&node: &Node<'_>| match node.text() {
            text if text == one => Some(Splice::replacing(node, other)),
            text if text == other => Some(Splice::replacing(node, one)),
            _ => None,
        };
        self.add(rarity, nodes.iter().filter_map(exchanged));
    }

    fn matching(&self, is_wanted: impl Fn(Node<'a>) -> bool) -> Vec<Node<'a>> {
        self.nodes
            .iter()
            .copied()
            .filter(|&node| is_wanted(node))
            .collect()
    }

    fn all(&self, role: Role) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.nodes.iter().copied().filter(move |node| node.is(role))
    }

    fn function_named(&self, name: &str) -> Option<Node<'a>> {
        self.all(Role::Function)
            .find(|&function| name_of(function) == Some(name))
    }
}

const FAMILIES: [fn(&mut Proposals<'_>); 12] = [
    prints::propose,
    operators::propose,
    constants::propose,
    texts::propose,
    bounds::propose,
    extremes::propose,
    moves::propose,
    widening::propose,
    resets::propose,
    order::propose,
    statements::propose,
    variables::propose,
];

pub(super) fn propose(tree: &Tree, symptoms: &Symptoms) -> Vec<Edit> {
    let mut nodes = tree.nodes();
    let is_data =
        |node: &&Node<'_>| node.is(Role::List) && node.descendants().len() > LARGEST_TABLE;
    let data: Vec<Node<'_>> = nodes.iter().filter(is_data).copied().collect();
    nodes.retain(|&node| !data.iter().any(|table| table.contains(node)));
    let scope = Scope::of(&nodes);
    let mut proposals = Proposals {
        tree,
        nodes: &nodes,
        scope: &scope,
        symptoms,
        edits: Vec::new(),
    };
    for family in FAMILIES {
        family(&mut proposals);
    }
    let (mut edits, protected) = (proposals.edits, Protected::of(&nodes));
    edits.retain(|edit| protected.allows(edit));

    let suspects = suspect_lines(&nodes, &scope, symptoms.line);
    let is_suspect =
        |splice: &Splice| suspects.contains(&tree.root().covering(splice.range.clone()).line());
    for edit in &mut edits {
        if edit.splices.iter().any(is_suspect) {
            edit.rarity = edit.rarity.saturating_sub(SUSPICION);
        }
    }
    edits.sort_by_key(|edit| edit.rarity);
    let mut seen = HashSet::from([digest([&tree.text])]);
    edits.retain(|edit| seen.insert(digest([edit.applied_to(&tree.text)])));
    edits
}

/// A line, and those that declare its variables.
fn suspect_lines(nodes: &[Node<'_>], scope: &Scope<'_>, line: Option<usize>) -> HashSet<usize> {
    let on_the_line = nodes.iter().filter(|node| Some(node.line()) == line);
    let variables = on_the_line.filter_map(|&name| scope.variable(name));
    variables
        .map(|variable| variable.binding.line())
        .chain(line)
        .collect()
}
