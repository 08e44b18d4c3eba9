//! Another variable in scope, or one for a number.

use std::collections::BTreeSet;

use super::Proposals;
use super::nodes::twins_of;
use super::scope::{Variable, is_assigned};
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let scope = proposals.scope;
    for name in proposals.all(Role::Identifier) {
        if let Some(variable) = scope.variable(name)
            && variable.binding != name
            && !(is_assigned(name) && scope.needs_setting(name))
        {
            in_place_of(proposals, name, variable);
        }
    }
    for number in proposals.all(Role::Number) {
        if !number.is_in(Role::List) && !number.is_in(Role::Dimension) {
            for other in scope.visible_at(number).filter(|other| other.is_scalar()) {
                proposals.replace(37, number, other.name());
            }
        }
    }
    for statement in proposals.matching(|node| node.is_statement() && !node.is(Role::Block)) {
        exchanges(proposals, statement);
    }
}

/// `name` is a use of `variable`.
fn in_place_of<'a>(proposals: &mut Proposals<'a>, name: Node<'a>, variable: &Variable<'a>) {
    let mut twins = twins_of(name);
    twins.retain(|twin| twin.is(Role::Identifier));
    let is_rival = |other: &&Variable<'a>| other.is_like(variable) && other.name() != name.text();
    for other in proposals.scope.visible_at(name).filter(is_rival) {
        let rarity = 20 + distance(variable, other, name);
        proposals.replace(rarity, name, other.name());
        if twins.len() > 1 && twins[0] == name {
            proposals.replace_all(rarity + 2, &twins, other.name());
        }
    }
    if variable.is_scalar() && !is_assigned(name) && !name.is_in(Role::Update) {
        proposals.replace(35, name, "0");
        proposals.replace(36, name, "1");
    }
}

/// People mix up names that look alike, were declared together or are used nearby.
fn distance(variable: &Variable<'_>, other: &Variable<'_>, place: Node<'_>) -> u32 {
    let letters = |name: &str| BTreeSet::from_iter(name.to_lowercase().chars());
    let unshared_letters = &letters(variable.name()) ^ &letters(other.name());
    let is_counter = |binding: Node<'_>| {
        let body = binding.enclosing(Role::Loop).and_then(Node::body);
        body.is_some_and(|body| !body.contains(binding))
    };
    let differences = [
        unshared_letters.len() > 2,
        variable.binding.line().abs_diff(other.binding.line()) > 2,
        is_counter(variable.binding) != is_counter(other.binding),
        other.binding.line().abs_diff(place.line()) > 8,
    ];
    3 * differences.into_iter().filter(|&differs| differs).count() as u32
}

/// Puts two variables in each other's place, all through a statement's first line.
fn exchanges(proposals: &mut Proposals<'_>, statement: Node<'_>) {
    let (mut names, mut variables) = (Vec::new(), Vec::new());
    for name in statement.identifiers() {
        if name.line() == statement.line()
            && let Some(variable) = proposals.scope.variable(name)
            && variable.binding != name
        {
            names.push(name);
            variables.push(variable);
        }
    }
    for (position, one) in variables.iter().enumerate() {
        for other in &variables[..position] {
            if one.is_like(other) {
                proposals.exchange_all(25, &names, one.name(), other.name());
            }
        }
    }
}
