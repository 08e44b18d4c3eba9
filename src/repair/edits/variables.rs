//! Another variable in scope, or one for a number.

use std::collections::BTreeSet;

use super::scope::{Variable, is_assigned};
use super::{Proposals, Splice};
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let scope = proposals.scope;
    for name in proposals.all(Role::Identifier) {
        let is_use = |variable: &&Variable<'_>| {
            variable.binding != name && !(is_assigned(name) && scope.needs_setting(name))
        };
        let Some(variable) = scope.variable(name).filter(is_use) else {
            continue;
        };
        let namesakes: Vec<Node<'_>> = on_the_line_of(name)
            .into_iter()
            .filter(|other| other.text() == name.text())
            .collect();
        for other in scope
            .visible_at(name)
            .filter(|other| other.is_like(variable) && other.name() != name.text())
        {
            let rarity = 20 + distance(variable, other, name);
            proposals.replace(rarity, name, other.name());
            if namesakes.len() > 1 && namesakes[0] == name {
                proposals.add(
                    rarity + 2,
                    namesakes
                        .iter()
                        .map(|&namesake| Splice::replacing(namesake, other.name())),
                );
            }
        }
        if variable.is_scalar() && !is_assigned(name) && !name.is_in(Role::Update) {
            proposals.replace(35, name, "0");
            proposals.replace(36, name, "1");
        }
    }
    for number in proposals
        .all(Role::Number)
        .filter(|number| !number.is_in(Role::List) && !number.is_in(Role::Dimension))
    {
        for other in scope.visible_at(number).filter(|other| other.is_scalar()) {
            proposals.replace(37, number, other.name());
        }
    }
    for &statement in proposals
        .nodes
        .iter()
        .filter(|node| node.is_statement() && !node.is(Role::Block))
    {
        exchanges(proposals, statement);
    }
}

fn on_the_line_of(name: Node<'_>) -> Vec<Node<'_>> {
    let statement = name
        .ancestors()
        .find(|node| node.is_statement())
        .unwrap_or(name);
    let mut names = statement.identifiers();
    names.retain(|other| other.line() == name.line());
    names
}

/// People mix up names that look alike, were declared together or are used nearby.
fn distance(variable: &Variable<'_>, other: &Variable<'_>, place: Node<'_>) -> u32 {
    let letters =
        |variable: &Variable<'_>| BTreeSet::from_iter(variable.name().to_lowercase().chars());
    let is_counter = |variable: &Variable<'_>| {
        variable
            .binding
            .enclosing(Role::Loop)
            .and_then(Node::body)
            .is_some_and(|body| !body.contains(variable.binding))
    };
    let differences = [
        letters(variable)
            .symmetric_difference(&letters(other))
            .count()
            > 2,
        variable.binding.line().abs_diff(other.binding.line()) > 2,
        is_counter(variable) != is_counter(other),
        other.binding.line().abs_diff(place.line()) > 8,
    ];
    3 * differences.into_iter().filter(|&differs| differs).count() as u32
}

/// Two names in each other's place, all through one line.
fn exchanges(proposals: &mut Proposals<'_>, statement: Node<'_>) {
    let scope = proposals.scope;
    let mut names = statement.identifiers();
    names.retain(|&name| {
        name.line() == statement.line()
            && scope
                .variable(name)
                .is_some_and(|variable| variable.binding != name)
    });
    for (position, &one) in names.iter().enumerate() {
        for &other in &names[..position] {
            if scope
                .variable(one)
                .zip(scope.variable(other))
                .is_some_and(|(one, other)| one.is_like(other))
            {
                let pairs = [(one.text(), other.text()), (other.text(), one.text())];
                let exchanged = |name: &Node<'_>| {
                    let (_, new) = pairs.into_iter().find(|(old, _)| *old == name.text())?;
                    Some(Splice::replacing(*name, new))
                };
                proposals.add(25, names.iter().filter_map(exchanged));
            }
        }
    }
}
