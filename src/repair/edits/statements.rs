//! A statement dropped, moved into or out of its block, or a jump that was left out.

use super::scope::root_of;
use super::{Proposals, Splice};
use crate::program::syntax::{Node, Role};

pub(super) fn propose(proposals: &mut Proposals<'_>) {
    for &statement in proposals
        .nodes
        .iter()
        .filter(|node| node.is_statement() && node.is_well_formed())
    {
        let next = statement
            .next_part()
            .filter(|next| statement.is_in(Role::Block) && is_movable(proposals, *next));
        let core = statement.core();
        if is_movable(proposals, statement) {
            let rarity = if core.is(Role::Loop) { 32 } else { 22 };
            proposals.add(
                rarity,
                [dropping(statement)]
                    .into_iter()
                    .filter(|_| statement.is_in(Role::Block)),
            );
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
            && root_of(*node).is_some_and(|name| proposals.scope.needs_setting(name))
    };
    let ends_its_function = statement.is(Role::Jump)
        && statement
            .parent()
            .is_some_and(|block| block.is_in(Role::Function));
    statement.is_statement()
        && !matches!(statement.role(), Role::Declaration | Role::Block)
        && (statement.enclosing(Role::Function).is_some()
            || statement.tree.grammar.runs_from_the_top())
        && !ends_its_function
        && !statement.descendants().iter().any(sets_for_the_compiler)
}

/// With its line, if it has that to itself.
pub(super) fn dropping(statement: Node<'_>) -> Splice {
    let (tree, is_alone) = (
        statement.tree,
        statement
            .parent()
            .is_none_or(|block| block.parts().len() == 1),
    );
    let rest = tree.text[statement.end()..]
        .split_inclusive('\n')
        .next()
        .unwrap_or_default();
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
pub(super) fn as_beside(moved: Node<'_>, neighbour: Node<'_>) -> String {
    moved.text().replace(
        &format!("\n{}", moved.indentation()),
        &format!("\n{}", neighbour.indentation()),
    )
}

/// Two statements in the place of `neighbour`.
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
    match last.role() {
        Role::Block => Some(last),
        Role::If if last.is_field("alternative") => last_body(last),
        _ if last.is_statement() => Some(last),
        _ if last.is_field("alternative") => last_body(last),
        _ => None,
    }
}

fn around_the_block(proposals: &mut Proposals<'_>, compound: Node<'_>, next: Option<Node<'_>>) {
    let statements = last_body(compound.core())
        .map(Node::statements)
        .unwrap_or_default();
    let Some(&last) = statements.last() else {
        return;
    };
    if let Some(next) = next {
        proposals.add(
            24,
            [
                in_sequence(last, last.text(), &as_beside(next, last)),
                dropping(next),
            ],
        );
    }
    if statements.len() < 2 || !compound.is_in(Role::Block) {
        return;
    }
    for (moved, goes_after) in [(last, true), (statements[0], false)] {
        if !is_movable(proposals, moved)
            || !compound
                .core()
                .body()
                .is_some_and(|body| goes_after || body.contains(moved))
        {
            continue;
        }
        let gone = dropping(moved).range;
        let text = &proposals.tree.text;
        let rest = [
            &text[compound.start()..gone.start],
            &text[gone.end.min(compound.end())..compound.end()],
        ]
        .concat();
        let (rest, moved) = (rest.trim_end(), as_beside(moved, compound));
        let (first, second) = if goes_after {
            (rest, &*moved)
        } else {
            (&*moved, rest)
        };
        proposals.add(
            if goes_after { 24 } else { 29 },
            [in_sequence(compound, first, second)],
        );
    }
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

/// `if` for `else if`, and the reverse.
fn chaining(proposals: &mut Proposals<'_>, branch: Node<'_>) {
    let (text, is_indented) = (&proposals.tree.text, proposals.tree.grammar.is_indented);
    if let Some(next) = branch
        .next_part()
        .filter(|next| branch.is_in(Role::Block) && next.core().is(Role::If))
    {
        let before = &text[branch.start()..next.start()];
        let joined = format!(
            "{before}{}{}",
            if is_indented { "el" } else { "else " },
            next.text()
        );
        proposals.add(21, [Splice::new(branch.start()..next.end(), joined)]);
    }
    let Some(alternative) = branch.core().field("alternative") else {
        return;
    };
    let mut tokens = branch
        .descendants()
        .into_iter()
        .filter(|node| node.is_token() && node.start() <= alternative.start());
    let Some(keyword) = tokens.rfind(|token| ["else", "elif"].contains(&token.text())) else {
        return;
    };
    let rest = &text[keyword.end()..];
    if keyword.text() == "elif" {
        proposals.replace(21, keyword, "if");
    } else if rest.trim_start().starts_with("if") && branch.is_in(Role::Block) {
        proposals.add(
            21,
            [Splice::new(
                keyword.start()..text.len() - rest.trim_start().len(),
                "",
            )],
        );
    }
}
