//! What is never edited: calls that touch files or start processes, what they are given, and the
//! conditions that they run under.

use std::collections::HashSet;
use std::ops::Range;

use super::edit::Edit;
use crate::syntax::{Node, Role};

/// In lower case. Any word of a callee may be one of these.
const WORDS: &str = "child_process chdir chmod command creat createwritestream delete directory exec execl execlp \
    execsync execv execve execvp file filereader files filesystem fileinputstream fileoutputstream filewriter fopen fork \
    freopen fs fstream getruntime ifstream kill link mkdir ofstream open openoptions os path pathlib popen \
    processbuilder randomaccessfile readfilesync rename rmdir rmsync rmtree shutil spawn spawnsync subprocess \
    symlink system truncate unlink unlinksync write_bytes write_text writefilesync";

pub(super) struct Untouchable(Vec<Range<usize>>);

impl Untouchable {
    pub fn of(nodes: &[Node<'_>]) -> Self {
        let mut parts: Vec<Node<'_>> = nodes
            .iter()
            .copied()
            .filter(|&node| reaches_outside(node))
            .collect();
        let mut done = 0;
        while let Some(&part) = parts.get(done) {
            let names: HashSet<&str> = part.identifiers().into_iter().map(Node::text).collect();
            let is_a_call = part.is(Role::Call);
            let function = part
                .enclosing(Role::Function)
                .and_then(|function| function.identifiers().into_iter().next());
            let guards = part
                .ancestors()
                .filter(|node| is_a_call && node.is(Role::If))
                .flat_map(|branch| {
                    branch
                        .operator()
                        .into_iter()
                        .chain(branch.field("condition"))
                });
            let is_tied = |node: &Node<'_>| match node.role() {
                Role::Assignment | Role::Declarator => {
                    // Numbers only count things, and every program has them in its conditions.
                    node.identifiers()
                        .first()
                        .is_some_and(|name| names.contains(name.text()))
                        && is_text_or_flag(*node)
                }
                Role::Call => {
                    is_a_call
                        && function.is_some_and(|name| name.text() == node.callee())
                        && node.enclosing(Role::If).is_some()
                }
                _ => false,
            };
            for tied in guards.chain(nodes.iter().copied().filter(is_tied)) {
                if !parts.contains(&tied) {
                    parts.push(tied);
                }
            }
            done += 1;
        }
        Self(parts.into_iter().map(Node::range).collect())
    }

    pub fn allows(&self, edit: &Edit) -> bool {
        let overlaps = |one: &Range<usize>, other: &Range<usize>| {
            one.start < other.end && other.start < one.end
        };
        edit.splices
            .iter()
            .all(|splice| !self.0.iter().any(|part| overlaps(part, &splice.range)))
    }
}

fn reaches_outside(node: Node<'_>) -> bool {
    let name = match node.role() {
        // Not what an earlier call of a chain was, nor what that was given.
        Role::Call => node.callee().rsplit(')').next().unwrap_or_default(),
        Role::Declaration => node.field("type").map_or("", Node::text),
        _ => return false,
    };
    // Java prints through `System`, and any list has a `remove`.
    let words = name
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|&word| word != "System");
    let is_listed = |word: &str| {
        WORDS
            .split_whitespace()
            .any(|listed| listed.eq_ignore_ascii_case(word))
    };
    // A variable may well be called `path` or `files`, but then its methods are a list's.
    let is_a_lists = [".append", ".pop", ".push", ".push_back", ".add"]
        .iter()
        .any(|method| name.ends_with(method));
    ["remove", "std::remove"].contains(&name) || !is_a_lists && words.into_iter().any(is_listed)
}

fn is_text_or_flag(assignment: Node<'_>) -> bool {
    let is_flag = |node: &Node<'_>| {
        ["true", "false", "0", "1"].contains(&node.text().to_lowercase().as_str())
    };
    assignment
        .descendants()
        .iter()
        .any(|node| node.is(Role::Text))
        || assignment.parts().last().is_some_and(is_flag)
}
