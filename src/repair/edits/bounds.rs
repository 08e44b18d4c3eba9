//! An expression by one, and a term or a factor too many or too few.

use std::collections::BTreeSet;

use super::Proposals;
use super::nodes::{first_identifier, sign_of};
use super::scope::Variable;
use crate::program::syntax::{Node, Role};

const NUMERIC_FUNCTIONS: &str = "len length size strlen min max abs sum count sqrt int";

const ARITHMETIC: [&str; 6] = ["+", "-", "*", "/", "//", "%"];

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    for &node in proposals.nodes {
        if is_quantity(proposals, node)
            && let Some(parent) = node.parent()
            && let Some(rarity) = rarity_by_one(node, parent)
        {
            by_one(proposals, node, parent, rarity);
            other_arithmetic(proposals, node, parent, rarity);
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

/// Whether a node may well be a number, and is not written as one.
fn is_quantity(proposals: &Proposals<'_>, node: Node<'_>) -> bool {
    let scope = proposals.scope;
    let gives_a_number = |name: &str| {
        let last = name.rsplit(['.', ':']).next().unwrap_or(name);
        NUMERIC_FUNCTIONS.split(' ').any(|known| known == last)
            || proposals.function_named(name).is_some()
    };
    match node.role() {
        Role::Identifier => scope.variable(node).is_some_and(Variable::is_scalar),
        Role::Subscript => {
            let inner = node.descendants().into_iter();
            let depth = inner.take_while(|inner| inner.is(Role::Subscript)).count();
            let array = first_identifier(node).and_then(|name| scope.variable(name));
            array.is_none_or(|array| array.depth == depth)
        }
        Role::Call => gives_a_number(node.callee()),
        Role::Member => gives_a_number(node.text()),
        _ => ARITHMETIC.contains(&sign_of(node)),
    }
}

/// How seldom a quantity in this place is off by one. `None` if the place is not worth an edit.
fn rarity_by_one(node: Node<'_>, parent: Node<'_>) -> Option<u32> {
    let is_leading = node.start() == parent.start();
    Some(match (parent.role(), sign_of(parent)) {
        (Role::Arguments, _) if parent.parent().is_some_and(|call| call.callee() == "range") => 11,
        (Role::Dimension, _) if !is_leading => 11,
        (Role::Arguments | Role::Jump, _) => 18,
        (Role::Subscript, _) if !is_leading => 18,
        (Role::Assignment, _) if !is_leading => 19,
        (_, "==" | "!=" | "===" | ".." | "..=") if !is_leading => 19,
        (_, "<" | "<=" | ">" | ">=") if !is_leading => 20,
        (_, "<<") if !is_leading => 22,
        (_, "*") if parent.parts()[0].is(Role::List) => 11,
        (_, "*" | "/" | "//" | "%") => 25,
        (Role::Parentheses, _) if parent.is_in(Role::Binary) => 24,
        (Role::List, _) if !parent.is_field("left") => 24,
        _ if node.is_field("value") && !parent.is(Role::Subscript) => 19,
        // This is a slice, or an index that has a list of its own.
        (Role::Other, _) if parent.is_in(Role::Subscript) => 18,
        _ => return None,
    })
}

fn by_one(proposals: &mut Proposals<'_>, node: Node<'_>, parent: Node<'_>, rarity: u32) {
    // The edits of constants change the number in `n + 2`.
    let ends_in_a_number = node
        .parts()
        .last()
        .is_some_and(|last| last.is(Role::Number));
    if ends_in_a_number && ["+", "-"].contains(&sign_of(node)) {
        return;
    }
    let (source, text) = (&proposals.tree.text, node.text());
    let author_spaces = [" + ", " - ", " = "]
        .iter()
        .any(|sign| source.contains(sign));
    let is_spaced = author_spaces && !text.contains(['+', '-']) || text.contains(' ');
    let space = if is_spaced { " " } else { "" };
    for sign in ["+", "-"] {
        let sum = format!("{text}{space}{sign}{space}1");
        match sign_of(parent) {
            "*" | "/" | "//" | "%" => proposals.replace(rarity, node, format!("({sum})")),
            _ => proposals.replace(rarity, node, sum),
        }
    }
}

/// A modulus, a factor of two, an `abs` or the `&` of a `scanf` that was left out.
fn other_arithmetic(proposals: &mut Proposals<'_>, node: Node<'_>, parent: Node<'_>, rarity: u32) {
    let text = node.text();
    if !parent.is(Role::Subscript) && !parent.is(Role::Dimension) {
        let whole = if node.is(Role::Binary) {
            &format!("({text})")
        } else {
            text
        };
        let moduli = proposals.matching(is_modulus).into_iter().map(Node::text);
        for modulus in BTreeSet::from_iter(moduli).into_iter().take(3) {
            proposals.replace(rarity + 5, node, format!("{whole} % {modulus}"));
        }
        let is_python = proposals.tree.grammar.is_indented;
        let division = if is_python { "//" } else { "/" };
        proposals.replace(34, node, format!("{whole} * 2"));
        proposals.replace(34, node, format!("{whole} {division} 2"));
    }
    let is_scanf = |call: Node<'_>| call.is(Role::Call) && call.callee() == "scanf";
    if parent.parent().is_some_and(is_scanf) {
        proposals.replace(8, node, format!("&{text}"));
    }
    if sign_of(node) == "-" {
        proposals.replace(29, node, format!("abs({text})"));
    }
}

fn is_modulus(node: Node<'_>) -> bool {
    let sign = || node.parent().and_then(Node::operator);
    node.is_field("right") && sign().is_some_and(|sign| sign.text().starts_with('%'))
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
    // People write `a + b / 2` for `(a + b) / 2`, and `a || b && c` for `(a || b) && c`.
    if let (Role::Binary, Some(&first)) = (right.role(), right.parts().first()) {
        let (grouped, rest) = node.text().split_at(first.end() - node.start());
        proposals.replace(26, node, format!("({grouped}){rest}"));
    }
    if let (Role::Binary, Some(&last)) = (left.role(), left.parts().last()) {
        let (rest, grouped) = node.text().split_at(last.start() - node.start());
        proposals.replace(29, node, format!("{rest}({grouped})"));
    }
}
