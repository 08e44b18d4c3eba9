//! Debug prints, one or several at once.

use super::Proposals;
use super::statements::dropping;
use crate::program::syntax::{Node, Role};

/// Among up to this many prints, every choice is tried.
const FEW: usize = 5;

const PRINTING: &str = "print puts putchar cout console. write debug";

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    let words = |text: &str| text.split_whitespace().count();
    if words(&proposals.symptoms.actual) <= words(&proposals.symptoms.expected) {
        return;
    }
    let prints = proposals.matching(is_print);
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
        let mut outermost =
            Vec::from_iter(dropped.iter().map(|&print| emptied_by(&dropped, print)));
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
    node.is_statement() && PRINTING.split(' ').any(|word| start.contains(word))
}

/// The largest loop or branch around `statement` that has nothing left without the `dropped`.
fn emptied_by<'a>(dropped: &[Node<'a>], statement: Node<'a>) -> Node<'a> {
    let around = statement
        .ancestors()
        .filter(|node| node.is_statement() && !node.is(Role::Block));
    let emptied = around.take_while(|&node| is_emptied(dropped, node));
    emptied.last().unwrap_or(statement)
}

fn is_emptied<'a>(dropped: &[Node<'a>], statement: Node<'a>) -> bool {
    let core = statement.core();
    let is_simple =
        matches!(core.role(), Role::Loop | Role::If) && core.field("alternative").is_none();
    let inner = core.body().filter(|_| is_simple).map(Node::statements);
    dropped.contains(&statement)
        || inner.is_some_and(|inner| inner.iter().all(|&node| is_emptied(dropped, node)))
}
