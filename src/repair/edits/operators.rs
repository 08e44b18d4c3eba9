//! One sign or word for its neighbour.

use super::Proposals;
use super::nodes::{sign_of, twins_of};
use crate::program::syntax::{Node, Role};

/// An operator, and those that people mistake it for, each with its rarity.
const OPERATORS: &[(&str, &[(&str, u32)])] = &[
    (
        "<",
        &[("<=", 10), (">", 20), (">=", 24), ("==", 28), ("!=", 28)],
    ),
    (
        "<=",
        &[("<", 10), (">=", 20), (">", 24), ("==", 26), ("!=", 30)],
    ),
    (
        ">",
        &[(">=", 10), ("<", 20), ("<=", 24), ("==", 28), ("!=", 26)],
    ),
    (
        ">=",
        &[(">", 10), ("<=", 20), ("<", 24), ("==", 26), ("!=", 30)],
    ),
    (
        "==",
        &[(">=", 15), ("<=", 15), ("!=", 18), (">", 28), ("<", 28)],
    ),
    (
        "!=",
        &[("==", 18), (">", 20), ("<", 20), (">=", 28), ("<=", 28)],
    ),
    ("===", &[(">=", 15), ("<=", 15), ("!==", 18)]),
    ("!==", &[("===", 18), (">", 20), ("<", 20)]),
    ("&&", &[("||", 14)]),
    ("||", &[("&&", 14)]),
    ("and", &[("or", 14)]),
    ("or", &[("and", 14)]),
    ("in", &[("not in", 22)]),
    ("not in", &[("in", 22)]),
    ("+", &[("-", 17), ("*", 26)]),
    ("-", &[("+", 17), ("*", 32), ("/", 32)]),
    ("*", &[("+", 26), ("/", 26), ("-", 32)]),
    ("**", &[("*", 26)]),
    ("/", &[("%", 22), ("*", 26), ("-", 32)]),
    ("//", &[("%", 22), ("*", 26), ("-", 32)]),
    ("%", &[("/", 22), ("//", 22)]),
    ("&", &[("|", 20), ("&&", 22), ("^", 28)]),
    ("|", &[("&", 20), ("^", 26)]),
    ("^", &[("|", 26), ("&", 28)]),
    ("<<", &[(">>", 30), ("+", 34)]),
    (">>", &[("<<", 30)]),
    ("..", &[("..=", 10)]),
    ("..=", &[("..", 10)]),
    ("=", &[("+=", 24)]),
    ("+=", &[("-=", 20), ("=", 20), ("*=", 30)]),
    ("-=", &[("+=", 20), ("=", 26)]),
    ("*=", &[("+=", 26), ("=", 28), ("/=", 30)]),
    ("/=", &[("%=", 24), ("*=", 30), ("//=", 12)]),
    ("%=", &[("/=", 24)]),
    ("++", &[("--", 20)]),
    ("--", &[("++", 20)]),
];

/// Pairs of words, either of which may be written for the other.
const WORDS: &[(&str, &str, u32)] = &[
    ("min", "max", 12),
    ("Min", "Max", 12),
    ("break", "continue", 12),
    ("true", "false", 17),
    ("True", "False", 17),
    ("floor", "ceil", 16),
    ("any", "all", 18),
    ("lower_bound", "upper_bound", 12),
    ("bisect_left", "bisect_right", 12),
    ("less", "greater", 18),
    ("first", "second", 22),
    ("front", "back", 20),
    ("pop", "popleft", 18),
    ("append", "appendleft", 24),
    ("push_back", "push_front", 24),
    ("x", "y", 24),
    ("if", "while", 25),
];

const SLIP: u32 = 19;

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    for &node in proposals.nodes {
        match node.role() {
            Role::Binary | Role::Assignment | Role::Update => operators(proposals, node),
            Role::Unary => drop_sign(proposals, node),
            Role::Call | Role::Identifier | Role::Subscript => negate(proposals, node),
            _ => {}
        }
        let is_word = node.is_token() && proposals.scope.variable(node).is_none();
        for &(one, other, rarity) in WORDS.iter().filter(|_| is_word) {
            if node.text() == one || node.text() == other {
                proposals.replace(rarity, node, if node.text() == one { other } else { one });
            }
        }
        for &(written, meant) in proposals.tree.grammar.slips {
            if node.text() == written {
                proposals.replace(SLIP, node, meant);
            }
        }
    }
}

fn operators(proposals: &mut Proposals<'_>, node: Node<'_>) {
    let scope = proposals.scope;
    // The first assignment to a variable has no value to add to.
    let is_first_assignment = node.is(Role::Assignment)
        && node.field("left").is_some_and(|left| {
            let variable = scope.variable(left);
            variable.is_some_and(|variable| variable.binding == left) || scope.needs_setting(left)
        });
    let stands_alone = node
        .parent()
        .is_some_and(|parent| parent.is_statement() && parent.core() == node);
    for sign in node.children() {
        if !is_first_assignment {
            other_operators(proposals, sign);
        }
        match sign.text() {
            "==" if stands_alone => proposals.replace(8, sign, "="),
            "=" if node.is_in(Role::Parentheses) || node.is_in(Role::Binary) => {
                proposals.replace(8, sign, "==")
            }
            _ => {}
        }
    }
}

fn other_operators(proposals: &mut Proposals<'_>, sign: Node<'_>) {
    let Some((_, others)) = OPERATORS.iter().find(|row| row.0 == sign.text()) else {
        return;
    };
    let mut twins = twins_of(sign);
    twins.retain(|twin| twin.is_in(Role::Binary));
    for &(other, rarity) in *others {
        // Where blocks have braces, `//` begins a comment.
        if proposals.tree.grammar.is_indented || !other.starts_with("//") {
            proposals.replace(rarity, sign, other);
            if twins.len() > 1 && twins[0] == sign {
                proposals.replace_all(rarity + 3, &twins, other);
            }
        }
    }
}

fn drop_sign(proposals: &mut Proposals<'_>, node: Node<'_>) {
    if let [sign, operand] = node.children()[..]
        && ["!", "not", "-"].contains(&sign.text())
    {
        proposals.replace(22, node, operand.text());
    }
}

fn negate(proposals: &mut Proposals<'_>, node: Node<'_>) {
    let Some(parent) = node.parent() else { return };
    let is_condition = |node: Node<'_>| node.is_field("condition") && !node.is_in(Role::Switch);
    if is_condition(node)
        || parent.is(Role::Parentheses) && is_condition(parent)
        || ["&&", "||", "and", "or"].contains(&sign_of(parent))
    {
        let is_python = node.tree.grammar.is_indented;
        let not = if is_python { "not " } else { "!" };
        proposals.replace(23, node, format!("{not}{}", node.text()));
    }
}
