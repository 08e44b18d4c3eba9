//! Debug prints, one or several at once.

use super::Proposals;
use super::statements::dropping;
use crate::program::syntax::{Node, Role};

/// Every choice among this many is tried.
const FEW: usize = 5;

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let words = |text: &str| text.split_whitespace().count();
    if words(&proposals.symptoms.actual) <= words(&proposals.symptoms.expected) {
        return;
    }
    let prints: Vec<Node<'_>> = proposals
        .nodes
        .iter()
        .copied()
        .filter(|&node| is_print(node))
        .collect();
    let count = prints.len();
    let mut choices: Vec<Vec<usize>> = (0..count).map(|only| vec![only]).collect();
    if count <= FEW {
        choices.extend(
            (1..1usize << count).map(|set| (0..count).filter(|bit| set >> bit & 1 == 1).collect()),
        );
    }
    // The answer's own prints mostly stand together.
    for first in 0..count {
        for end in first + 1..=count.min(first + 4) {
            choices.push((0..first).chain(end..count).collect());
            choices.push((first..end).collect());
        }
    }
    choices.sort_by_key(Vec::len);
    for choice in choices.iter().filter(|choice| choice.len() < count) {
        let dropped: Vec<Node<'_>> = choice.iter().map(|&at| prints[at]).collect();
        // A loop that only prints goes with its prints.
        let mut outermost: Vec<Node<'_>> = dropped
            .iter()
            .map(|&print| emptied_by(&dropped, print))
            .collect();
        outermost.dedup();
        proposals.add(6, outermost.into_iter().map(dropping));
    }
}

fn is_print(node: Node<'_>) -> bool {
    let core = node.core();
    let start = match core.role() {
        Role::Call => core.callee(),
        Role::Binary => core.text().split("<<").next().unwrap_or_default(),
        _ => return false,
    };
    let start = start.to_lowercase();
    node.is_statement()
        && [
            "print", "puts", "putchar", "cout", "console.", "write", "debug",
        ]
        .iter()
        .any(|word| start.contains(word))
}

/// The largest loop or branch around `statement` that has nothing left once `dropped` are.
fn emptied_by<'a>(dropped: &[Node<'a>], statement: Node<'a>) -> Node<'a> {
    fn is_empty<'a>(dropped: &[Node<'a>], node: Node<'a>) -> bool {
        let is_simple = matches!(node.core().role(), Role::Loop | Role::If)
            && node.core().field("alternative").is_none();
        let body = node.core().body().filter(|_| is_simple);
        dropped.contains(&node)
            || body.is_some_and(|body| {
                body.statements()
                    .into_iter()
                    .all(|inner| is_empty(dropped, inner))
            })
    }
    let around = statement
        .ancestors()
        .filter(|node| node.is_statement() && !node.is(Role::Block));
    around
        .take_while(|&node| is_empty(dropped, node))
        .last()
        .unwrap_or(statement)
}
