//! Code that nobody would write, such as `x in x`. An edit that adds some only deletes code in
//! disguise, and is never shown.

use crate::program::syntax::{Node, Role, Tree};

pub(super) fn are_added(before: &Tree, after: &str) -> bool {
    let count = |tree: &Tree| tree.nodes().into_iter().filter(is_anti_pattern).count();
    Tree::parse(after, before.grammar).is_none_or(|after| count(&after) > count(before))
}

fn is_anti_pattern(&node: &Node<'_>) -> bool {
    let parts = node.parts();
    let sign = node.operator().map_or("", Node::text);
    let is_constant = |node: Node<'_>| node.identifiers().is_empty();
    match (node.role(), &parts[..]) {
        (Role::Binary | Role::Assignment, &[left, right]) => {
            let is_comparison =
                ["<", "<=", ">", ">=", "==", "!=", "===", "!==", "in"].contains(&sign);
            let texts = [left.text(), right.text()];
            let is_idle = match sign.trim_end_matches('=') {
                "+" => texts.contains(&"0"),
                "-" => texts[1] == "0",
                "*" => texts.contains(&"0") || texts.contains(&"1"),
                "/" | "//" | "%" => texts[0] == "0" || ["0", "1"].contains(&texts[1]),
                _ => false,
            };
            texts[0] == texts[1] && !["+", "*", "+=", "*="].contains(&sign)
                || is_idle
                || is_comparison && is_constant(node)
        }
        (Role::Subscript, &[array, index]) => array.text() == index.text().trim_matches(['[', ']']),
        (Role::Arguments, &[one, other]) => {
            let compares = |call: Node<'_>| {
                ["min", "max", "range", "swap"]
                    .iter()
                    .any(|name| call.callee().ends_with(name))
            };
            one.text() == other.text() && node.parent().is_some_and(compares)
        }
        (Role::Jump, _) => node.is_in(Role::Block) && node.next_part().is_some(),
        _ => node.is_field("condition") && is_constant(node),
    }
}
