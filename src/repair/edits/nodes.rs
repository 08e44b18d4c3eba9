//! Questions about a node that several families of edits ask.

use crate::program::syntax::{Node, Role};

/// The variable that a target such as `a[i].x` belongs to, or the name that a definition gives.
pub(super) fn first_identifier(node: Node<'_>) -> Option<Node<'_>> {
    node.identifiers().into_iter().next()
}

pub(super) fn name_of(node: Node<'_>) -> Option<&str> {
    first_identifier(node).map(Node::text)
}

/// The operator of a binary expression, and the empty text for any other node.
pub(super) fn sign_of(node: Node<'_>) -> &str {
    match node.operator() {
        Some(sign) if node.is(Role::Binary) => sign.text(),
        _ => "",
    }
}

/// The nodes of the same statement and line that have the same text, itself among them. People often
/// make one slip all along a line.
pub(super) fn twins_of(node: Node<'_>) -> Vec<Node<'_>> {
    let statement = node.ancestors().find(|node| node.is_statement());
    let mut twins = statement.unwrap_or(node).descendants();
    twins.retain(|twin| twin.text() == node.text() && twin.line() == node.line());
    twins
}
