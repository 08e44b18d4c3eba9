//! An expression by one, and a term or a factor too many or too few.

use std::collections::BTreeSet;

use super::Proposals;
use super::scope::{Variable, root_of};
use crate::program::syntax::{Node, Role};

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "//", "%"];

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    for &node in proposals.nodes {
        if is_quantity(proposals, node) {
            by_one(proposals, node);
        }
        if let (Role::Binary, &[left, sign, right]) = (node.role(), &node.children()[..]) {
            terms(proposals, node, [left, sign, right]);
        }
        if let (Role::Parentheses, &[inner]) = (node.role(), &node.parts()[..])
            && node.is_in(Role::Binary)
        {
            proposals.replace(30, node, inner.text());
        }
    }
}

fn sign_of(node: Node<'_>) -> &str {
    node.operator()
        .filter(|_| node.is(Role::Binary))
        .map_or("", Node::text)
}

/// Whether it may well be a number, and is not written as one.
fn is_quantity(proposals: &Proposals<'_>, node: Node<'_>) -> bool {
    let scope = proposals.scope;
    match node.role() {
        Role::Identifier => scope.variable(node).is_some_and(Variable::is_scalar),
        Role::Subscript => {
            let depth = node
                .descendants()
                .iter()
                .take_while(|inner| inner.is(Role::Subscript))
                .count();
            root_of(node)
                .and_then(|name| scope.variable(name))
                .is_none_or(|variable| variable.depth == depth)
        }
        Role::Call | Role::Member => {
            let name = if node.is(Role::Call) {
                node.callee()
            } else {
                node.text()
            };
            let last = name.rsplit(['.', ':']).next().unwrap_or(name);
            let is_own = proposals
                .all(Role::Function)
                .any(|function| root_of(function).is_some_and(|own| own.text() == name));
            is_own
                || "len length size strlen min max abs sum count sqrt int"
                    .split(' ')
                    .any(|known| known == last)
        }
        Role::Binary => ARITHMETIC.contains(&sign_of(node)),
        _ => false,
    }
}

fn by_one(proposals: &mut Proposals<'_>, node: Node<'_>) {
    let Some(parent) = node.parent() else { return };
    let is_leading = node.start() == parent.start();
    let (rarity, needs_parentheses) = match (parent.role(), sign_of(parent)) {
        (Role::Arguments, _) if parent.parent().is_some_and(|call| call.callee() == "range") => {
            (11, false)
        }
        (Role::Dimension, _) if !is_leading => (11, false),
        (Role::Arguments | Role::Jump, _) => (18, false),
        (Role::Subscript, _) if !is_leading => (18, false),
        (Role::Assignment, _) if !is_leading => (19, false),
        (Role::Binary, "==" | "!=" | "===" | ".." | "..=") if !is_leading => (19, false),
        (Role::Binary, "<" | "<=" | ">" | ">=") if !is_leading => (20, false),
        (Role::Binary, "<<") if !is_leading => (22, false),
        (Role::Binary, "*") if parent.parts()[0].is(Role::List) => (11, true),
        (Role::Binary, "*" | "/" | "//" | "%") => (25, true),
        (Role::Parentheses, _) if parent.is_in(Role::Binary) => (24, false),
        (Role::List, _) if !parent.is_field("left") => (24, false),
        _ if node.is_field("value") && !parent.is(Role::Subscript) => (19, false),
        // A slice, or an index that has a list of its own.
        (Role::Other, _) if parent.is_in(Role::Subscript) => (18, false),
        _ => return,
    };
    let is_spaced = [" + ", " - ", " = "]
        .iter()
        .any(|sign| proposals.tree.text.contains(sign));
    let space = if is_spaced && !node.text().contains(['+', '-']) || node.text().contains(' ') {
        " "
    } else {
        ""
    };
    let ends_in_a_number = ["+", "-"].contains(&sign_of(node))
        && node
            .parts()
            .last()
            .is_some_and(|last| last.is(Role::Number));
    for sign in ["+", "-"].into_iter().filter(|_| !ends_in_a_number) {
        let text = format!("{}{space}{sign}{space}1", node.text());
        proposals.replace(
            rarity,
            node,
            if needs_parentheses {
                format!("({text})")
            } else {
                text
            },
        );
    }
    if !parent.is(Role::Subscript) && !parent.is(Role::Dimension) {
        let whole = if node.is(Role::Binary) {
            format!("({})", node.text())
        } else {
            node.text().to_owned()
        };
        let is_modulus = |other: &Node<'_>| {
            other.is_field("right")
                && other
                    .parent()
                    .and_then(Node::operator)
                    .is_some_and(|sign| sign.text().starts_with('%'))
        };
        let moduli = BTreeSet::from_iter(
            proposals
                .nodes
                .iter()
                .copied()
                .filter(is_modulus)
                .map(Node::text),
        );
        for modulus in moduli.into_iter().take(3) {
            proposals.replace(rarity + 5, node, format!("{whole} % {modulus}"));
        }
        let halve = if proposals.tree.grammar.is_indented {
            "//"
        } else {
            "/"
        };
        proposals.replace(34, node, format!("{whole} * 2"));
        proposals.replace(34, node, format!("{whole} {halve} 2"));
    }
    if parent
        .parent()
        .is_some_and(|call| call.is(Role::Call) && call.callee() == "scanf")
    {
        proposals.replace(8, node, format!("&{}", node.text()));
    }
    if sign_of(node) == "-" {
        proposals.replace(29, node, format!("abs({})", node.text()));
    }
}

fn terms(proposals: &mut Proposals<'_>, node: Node<'_>, [left, sign, right]: [Node<'_>; 3]) {
    match sign.text() {
        "+" | "-" if right.text() == "1" => proposals.replace(11, node, left.text()),
        "&&" | "||" | "and" | "or" => {
            proposals.replace(24, node, left.text());
            proposals.replace(24, node, right.text());
        }
        sign if ARITHMETIC.contains(&sign) => {
            proposals.replace(27, node, left.text());
            proposals.replace(31, node, right.text());
        }
        _ => {}
    }
    // `a + b / 2` for `(a + b) / 2`, and `a || b && c` for `(a || b) && c`.
    if let (Role::Binary, Some(&first)) = (right.role(), right.parts().first()) {
        let text = &proposals.tree.text;
        let (grouped, rest) = (
            &text[node.start()..first.end()],
            &text[first.end()..node.end()],
        );
        proposals.replace(26, node, format!("({grouped}){rest}"));
    }
    if let (Role::Binary, Some(&last)) = (left.role(), left.parts().last()) {
        let text = &proposals.tree.text;
        let (rest, grouped) = (
            &text[node.start()..last.start()],
            &text[last.start()..node.end()],
        );
        proposals.replace(29, node, format!("{rest}({grouped})"));
    }
}
