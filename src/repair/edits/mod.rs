//! The edits that are tried, the likeliest first. Each file proposes one family.

mod bounds;
mod constants;
mod moves;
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
use scope::Scope;
use side_effects::Protected;

/// How much likelier an edit is on a line that a crash or a sanitizer names.
const SUSPICION: u32 = 8;

/// In nodes. A larger list is data, whose edits would crowd out all others.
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

    fn exchange(&mut self, rarity: u32, one: Node<'_>, other: Node<'_>) {
        self.add(
            rarity,
            [
                Splice::replacing(one, other.text()),
                Splice::replacing(other, one.text()),
            ],
        );
    }

    fn all(&self, role: Role) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.nodes.iter().copied().filter(move |node| node.is(role))
    }
}

const FAMILIES: [fn(&mut Proposals<'_>); 11] = [
    prints::propose,
    operators::propose,
    constants::propose,
    texts::propose,
    bounds::propose,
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
    for edit in &mut edits {
        let line_of = |splice: &Splice| tree.root().covering(splice.range.clone()).line();
        if edit
            .splices
            .iter()
            .any(|splice| suspects.contains(&line_of(splice)))
        {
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
    let mut lines = HashSet::from_iter(line);
    for &name in nodes
        .iter()
        .filter(|node| Some(node.line()) == line && node.is(Role::Identifier))
    {
        lines.extend(scope.variable(name).map(|variable| variable.binding.line()));
    }
    lines
}
