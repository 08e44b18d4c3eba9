//! An initialization, repeated for each test.

use super::nodes::name_of;
use super::scope::Variable;
use super::statements::in_sequence;
use super::{Proposals, Splice};
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let scope = proposals.scope;
    for repetition in proposals.all(Role::Loop) {
        let loops = repetition.ancestors().filter(|node| node.is(Role::Loop));
        let depth = loops.count() as u32;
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
            if variable.initial_value().is_some() {
                plain_resets.extend(resets.into_iter().next());
            }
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

/// Whether the variable is changed in `body`, or in a function that `body` may call.
fn is_changed_in(variable: &Variable<'_>, body: Node<'_>) -> bool {
    let is_global = variable.binding.enclosing(Role::Function).is_none();
    let is_in_reach = |node: &Node<'_>| {
        let function = node.enclosing(Role::Function);
        body.contains(*node)
            || is_global && function.is_some_and(|function| !function.contains(body))
    };
    let changes = |node: &Node<'_>| {
        matches!(node.role(), Role::Assignment | Role::Update | Role::Call)
            && name_of(*node) == Some(variable.name())
    };
    let nodes = body.tree.nodes();
    nodes.iter().any(|node| changes(node) && is_in_reach(node))
}

fn resets_of(variable: &Variable<'_>) -> Vec<String> {
    let (grammar, name) = (variable.binding.tree.grammar, variable.name());
    let value = variable.initial_value().filter(|value| {
        !value.is(Role::Arguments) && !value.text().starts_with('{') || grammar.resets.is_empty()
    });
    let zero = (variable.is_scalar() && !grammar.is_indented).then_some("0");
    let value = value.map(Node::text).or(zero);
    let assignment = value.map(|value| format!("{name} = {value}{}", grammar.terminator));
    // Filling is for arrays, and would wreck any other container.
    let has_array_type = variable
        .declared_type
        .is_some_and(|name| name.contains('['));
    let is_array = has_array_type || variable.binding.is_in(Role::Dimension);
    let suits = |reset: &&&str| !variable.is_scalar() && reset.contains("{}.") != is_array;
    let templates = grammar.resets.iter().filter(suits);
    let resets = templates.map(|reset| reset.replace("{}", name));
    assignment.into_iter().chain(resets).collect()
}
