//! A statement dropped, moved into or out of its block, or a jump that was left out.

use super::nodes::first_identifier;
use super::{Proposals, Splice};
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    for statement in proposals.matching(|node| node.is_statement() && node.is_well_formed()) {
        let next = statement
            .next_part()
            .filter(|next| statement.is_in(Role::Block) && is_movable(proposals, *next));
        let core = statement.core();
        if is_movable(proposals, statement) {
            let rarity = if core.is(Role::Loop) { 32 } else { 22 };
            if statement.is_in(Role::Block) {
                proposals.add(rarity, [dropping(statement)]);
            }
            if let Some(next) =
                next.filter(|next| next.begins_its_line() == statement.begins_its_line())
            {
                proposals.exchange(28, statement, next);
            }
        }
        if matches!(core.role(), Role::Loop | Role::If) {
            around_the_block(proposals, statement, next);
        }
        if core.is(Role::If) {
            jumps(proposals, core);
            chaining(proposals, statement);
        }
    }
    for case in proposals.all(Role::Case) {
        falling_through(proposals, case);
    }
}

fn is_movable(proposals: &Proposals<'_>, statement: Node<'_>) -> bool {
    let sets_for_the_compiler = |node: &Node<'_>| {
        node.is(Role::Assignment)
            && first_identifier(*node).is_some_and(|name| proposals.scope.needs_setting(name))
    };
    let block = statement.parent();
    let ends_its_function =
        statement.is(Role::Jump) && block.is_some_and(|block| block.is_in(Role::Function));
    statement.is_statement()
        && !matches!(statement.role(), Role::Declaration | Role::Block)
        && (statement.enclosing(Role::Function).is_some()
            || statement.tree.grammar.runs_from_the_top())
        && !ends_its_function
        && !statement.descendants().iter().any(sets_for_the_compiler)
}

/// Removes a statement, with its line if it has that to itself.
pub(super) fn dropping(statement: Node<'_>) -> Splice {
    let (tree, block) = (statement.tree, statement.parent());
    let is_alone = block.is_none_or(|block| block.parts().len() == 1);
    let mut later_lines = tree.text[statement.end()..].split_inclusive('\n');
    let rest = later_lines.next().unwrap_or_default();
    if tree.grammar.is_indented && (is_alone || !statement.begins_its_line()) {
        Splice::replacing(statement, "pass")
    } else if !statement.is_in(Role::Block) {
        Splice::replacing(statement, "{}")
    } else if statement.begins_its_line() && rest.trim().is_empty() {
        Splice::new(statement.line_start()..statement.end() + rest.len(), "")
    } else {
        Splice::replacing(statement, "")
    }
}

/// The text of `moved`, as it must be indented to stand beside `neighbour`.
fn as_beside(moved: Node<'_>, neighbour: Node<'_>) -> String {
    moved.text().replace(
        &format!("\n{}", moved.indentation()),
        &format!("\n{}", neighbour.indentation()),
    )
}

/// Puts two statements in the place of `neighbour`.
pub(super) fn in_sequence(neighbour: Node<'_>, first: &str, second: &str) -> Splice {
    let grammar = neighbour.tree.grammar;
    let gap = match neighbour.begins_its_line() {
        true => format!("\n{}", neighbour.indentation()),
        false if grammar.terminator.is_empty() => "; ".to_owned(),
        false => " ".to_owned(),
    };
    match neighbour.is_in(Role::Block) || neighbour.is_in(Role::Case) {
        true => Splice::replacing(neighbour, format!("{first}{gap}{second}")),
        false => Splice::replacing(neighbour, format!("{{ {first} {second} }}")),
    }
}

/// The block that a loop or a chain of branches ends with.
fn last_body(compound: Node<'_>) -> Option<Node<'_>> {
    let last = *compound.parts().last()?;
    let is_alternative = last.is_field("alternative");
    match last.role() {
        Role::Block => Some(last),
        Role::If if is_alternative => last_body(last),
        _ if last.is_statement() => Some(last),
        _ if is_alternative => last_body(last),
        _ => None,
    }
}

/// Moves the `next` statement into a loop or a branch, or the last or the first out of it.
fn around_the_block(proposals: &mut Proposals<'_>, compound: Node<'_>, next: Option<Node<'_>>) {
    let statements = last_body(compound.core()).map_or(Vec::new(), Node::statements);
    let (Some(&first), Some(&last)) = (statements.first(), statements.last()) else {
        return;
    };
    if let Some(next) = next {
        let moved_in = in_sequence(last, last.text(), &as_beside(next, last));
        proposals.add(24, [moved_in, dropping(next)]);
    }
    let body = compound.core().body();
    let Some(body) = body.filter(|_| first != last && compound.is_in(Role::Block)) else {
        return;
    };
    if is_movable(proposals, last) {
        let (rest, moved) = (without(compound, last), as_beside(last, compound));
        proposals.add(24, [in_sequence(compound, &rest, &moved)]);
    }
    if is_movable(proposals, first) && body.contains(first) {
        let (rest, moved) = (without(compound, first), as_beside(first, compound));
        proposals.add(29, [in_sequence(compound, &moved, &rest)]);
    }
}

/// The text of a loop or a branch without one of its statements.
fn without(compound: Node<'_>, statement: Node<'_>) -> String {
    let (text, gone) = (&compound.tree.text, dropping(statement).range);
    let before = &text[compound.start()..gone.start];
    let after = &text[gone.end.min(compound.end())..compound.end()];
    [before, after].concat().trim_end().to_owned()
}

fn jumps(proposals: &mut Proposals<'_>, branch: Node<'_>) {
    let statements = branch.body().map(Node::statements).unwrap_or_default();
    let Some(&last) = statements.last().filter(|last| !last.core().is(Role::Jump)) else {
        return;
    };
    let function = branch.enclosing(Role::Function);
    let mut jumps = Vec::new();
    if branch.enclosing(Role::Loop).is_some() {
        jumps.extend(["break", "continue"]);
    }
    if let Some(function) = function {
        let returns = |node: &Node<'_>| node.is(Role::Jump) && node.text().starts_with("return 0");
        let gives_a_number =
            function.descendants().iter().any(returns) || function.text().starts_with("int main");
        jumps.push(if gives_a_number { "return 0" } else { "return" });
    }
    for jump in jumps {
        let jump = format!("{jump}{}", proposals.tree.grammar.terminator);
        proposals.add(26, [in_sequence(last, last.text(), &jump)]);
    }
}

fn falling_through(proposals: &mut Proposals<'_>, case: Node<'_>) {
    let has_next = case.next_part().is_some_and(|next| next.is(Role::Case));
    if let Some(&last) = case.parts().last()
        && has_next
        && last.is_statement()
        && !last.statements().iter().any(|inner| inner.is(Role::Jump))
    {
        proposals.add(13, [in_sequence(last, last.text(), "break;")]);
    }
}

/// Makes an `if` an `else if`, and the reverse.
fn chaining(proposals: &mut Proposals<'_>, branch: Node<'_>) {
    let (text, is_indented) = (&proposals.tree.text, proposals.tree.grammar.is_indented);
    if let Some(next) = branch.next_part()
        && branch.is_in(Role::Block)
        && next.core().is(Role::If)
    {
        let before = &text[branch.start()..next.start()];
        let prefix = if is_indented { "el" } else { "else " };
        let joined = format!("{before}{prefix}{}", next.text());
        proposals.add(21, [Splice::new(branch.start()..next.end(), joined)]);
    }
    let Some(alternative) = branch.core().field("alternative") else {
        return;
    };
    let is_keyword = |node: &Node<'_>| {
        node.is_token()
            && node.start() <= alternative.start()
            && ["else", "elif"].contains(&node.text())
    };
    let Some(keyword) = branch.descendants().into_iter().rfind(is_keyword) else {
        return;
    };
    let rest = text[keyword.end()..].trim_start();
    if keyword.text() == "elif" {
        proposals.replace(21, keyword, "if");
    } else if rest.starts_with("if") && branch.is_in(Role::Block) {
        let up_to_the_if = keyword.start()..text.len() - rest.len();
        proposals.add(21, [Splice::new(up_to_the_if, "")]);
    }
}
