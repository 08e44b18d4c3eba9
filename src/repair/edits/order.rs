//! Two arguments, indices or operands in each other's place.

use super::Proposals;
use super::nodes::sign_of;
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    for &node in proposals.nodes {
        let parts = node.parts();
        match (node.role(), &parts[..]) {
            (Role::Arguments | Role::List | Role::Parameters, _) if parts.len() <= 5 => {
                for pair in parts.windows(2).filter(|pair| !pair[0].is(Role::Text)) {
                    proposals.exchange(22, pair[0], pair[1]);
                }
            }
            (Role::Subscript, &[inner, index]) if inner.is(Role::Subscript) => {
                if let Some(&first) = inner.parts().last() {
                    proposals.exchange(22, first, index);
                }
            }
            (Role::Binary, &[left, right]) => operands(proposals, node, left, right),
            (Role::Assignment, &[left, right])
                if !left.is(Role::List)
                    && matches!(right.role(), Role::Identifier | Role::Subscript) =>
            {
                proposals.exchange(30, left, right);
            }
            _ => {}
        }
    }
}

fn operands(proposals: &mut Proposals<'_>, node: Node<'_>, left: Node<'_>, right: Node<'_>) {
    match sign_of(node) {
        "-" | "/" | "//" | "%" | "&&" | "and" => proposals.exchange(26, left, right),
        // In `cin >> n >> m`, the operands to swap are the last two.
        ">>" | "<<" if left.is(Role::Binary) => {
            if let Some(&previous) = left.parts().last() {
                proposals.exchange(22, previous, right);
            }
        }
        _ => {}
    }
}
