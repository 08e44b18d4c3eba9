//! An initialization, repeated for each test.

use super::scope::{Variable, root_of};
use super::statements::in_sequence;
use super::{Proposals, Splice};
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let scope = proposals.scope;
    for repetition in proposals.all(Role::Loop) {
        let depth = repetition
            .ancestors()
            .filter(|node| node.is(Role::Loop))
            .count() as u32;
        let Some(body) = repetition.body().filter(|_| depth <= 2) else {
            continue;
        };
        let Some(&first) = body.statements().first() else {
            continue;
        };
        let outlives = |variable: &&Variable<'_>| {
            !repetition.contains(variable.binding) && is_changed_in(variable, body)
        };
        let mut plain_resets = Vec::new();
        for variable in scope.visible_at(repetition).filter(outlives) {
            let resets = resets_of(variable);
            for reset in &resets {
                proposals.add(17 + 2 * depth, [before(first, reset)]);
            }
            plain_resets.extend(
                resets
                    .into_iter()
                    .next()
                    .filter(|_| variable.initial_value().is_some()),
            );
        }
        for (position, one) in plain_resets.iter().enumerate().take(5) {
            for other in &plain_resets[..position] {
                let both = format!("{other}\n{}{one}", first.indentation());
                proposals.add(28 + 2 * depth, [before(first, &both)]);
            }
        }
    }
}

fn before(statement: Node<'_>, new: &str) -> Splice {
    in_sequence(statement, new, statement.text())
}

/// There, or in a function that it may call.
fn is_changed_in(variable: &Variable<'_>, body: Node<'_>) -> bool {
    let is_global = variable.binding.enclosing(Role::Function).is_none();
    let is_in_reach = |node: &Node<'_>| {
        let function = node.enclosing(Role::Function);
        body.contains(*node)
            || is_global && function.is_some_and(|function| !function.contains(body))
    };
    let changes = |node: &Node<'_>| {
        matches!(node.role(), Role::Assignment | Role::Update | Role::Call)
            && root_of(*node).is_some_and(|name| name.text() == variable.name())
    };
    body.tree
        .nodes()
        .iter()
        .any(|node| changes(node) && is_in_reach(node))
}

fn resets_of(variable: &Variable<'_>) -> Vec<String> {
    let (grammar, name) = (variable.binding.tree.grammar, variable.name());
    let value = variable.initial_value().filter(|value| {
        !value.is(Role::Arguments) && !value.text().starts_with('{') || grammar.resets.is_empty()
    });
    let value = value.map(Node::text).or(variable
        .is_scalar()
        .then_some("0")
        .filter(|_| !grammar.is_indented));
    let assignment = value.map(|value| format!("{name} = {value}{}", grammar.terminator));
    // Filling is for arrays, and would wreck any other container.
    let is_array = variable.binding.is_in(Role::Dimension)
        || variable
            .declared_type
            .is_some_and(|name| name.contains('['));
    let suits = |reset: &&&str| !variable.is_scalar() && reset.contains("{}.") != is_array;
    let resets = grammar
        .resets
        .iter()
        .filter(suits)
        .map(|reset| reset.replace("{}", name));
    assignment.into_iter().chain(resets).collect()
}
