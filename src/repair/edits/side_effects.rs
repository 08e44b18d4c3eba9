//! What is never edited: calls that touch files or start processes, what they are given, and what
//! decides whether they run.

use std::collections::HashSet;
use std::ops::Range;

use crate::program::syntax::{Node, Role};
use crate::repair::edit::Edit;

/// In lower case, as are the next. People's programs use these to read their input.
const OPENING: &str = "file fileinputstream filereader fopen freopen fs fstream ifstream open os path pathlib \
    readfilesync";

const CHANGING: &str = "chdir child_process chmod command creat createwritestream delete directory exec execl execlp \
    execsync execv execve execvp fileoutputstream files filesystem filewriter fork getruntime kill link mkdir ofstream \
    openoptions popen processbuilder randomaccessfile removeall removedirs rename rmdir rmsync rmtree shutil spawn \
    spawnsync subprocess symlink system truncate unlink unlinksync write_bytes write_text writefilesync";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Opens,
    Changes,
}

pub(super) struct Protected(Vec<Range<usize>>);

impl Protected {
    pub fn of(nodes: &[Node<'_>]) -> Self {
        let callees = Callees::of(nodes);
        let mut calls: Vec<(Node<'_>, Effect)> = nodes
            .iter()
            .filter_map(|&node| Some((node, callees.effect_of(node)?)))
            .collect();
        let (mut parts, mut done) = (Vec::new(), 0);
        while let Some(&(call, effect)) = calls.get(done) {
            parts.push(call);
            parts.extend(guards_of(call, effect));
            let name = call.enclosing(Role::Function).and_then(name_of);
            for &caller in nodes
                .iter()
                .filter(|node| node.is(Role::Call) && Some(node.callee()) == name)
            {
                let matters = effect == Effect::Changes || caller.enclosing(Role::If).is_some();
                if matters && !calls.contains(&(caller, effect)) {
                    calls.push((caller, effect));
                }
            }
            done += 1;
        }
        let used: HashSet<&str> = parts
            .iter()
            .flat_map(|part| part.identifiers())
            .map(Node::text)
            .collect();
        let settings = nodes.iter().filter(|node| {
            matches!(node.role(), Role::Assignment | Role::Declarator)
                && name_of(**node).is_some_and(|name| used.contains(name))
        });
        // Other numbers only count things, and every program has them in its conditions.
        parts.extend(settings.filter(|setting| is_text_or_flag(**setting)));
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

fn name_of(node: Node<'_>) -> Option<&str> {
    Some(node.identifiers().first()?.text())
}

/// The conditions around a call. For one that changes things: all of a function other than `main`, or
/// else all of the statement that holds it, and every earlier way out.
fn guards_of(call: Node<'_>, effect: Effect) -> Vec<Node<'_>> {
    let function = call.enclosing(Role::Function);
    if effect == Effect::Opens {
        let branches = call.ancestors().filter(|node| node.is(Role::If));
        return branches
            .flat_map(|branch| {
                branch
                    .operator()
                    .into_iter()
                    .chain(branch.field("condition"))
            })
            .collect();
    }
    if let Some(helper) = function
        .filter(|function| name_of(*function).is_none_or(|name| !name.eq_ignore_ascii_case("main")))
    {
        return vec![helper];
    }
    let top = function.and_then(Node::body).unwrap_or(call.tree.root());
    let leaves = |node: &Node<'_>| {
        node.text().starts_with("return") || node.is(Role::Call) && node.callee().ends_with("exit")
    };
    let is_guard = |statement: &Node<'_>| {
        let is_way_out =
            statement.core().is(Role::If) && statement.descendants().iter().any(leaves);
        statement.contains(call) || statement.end() <= call.start() && is_way_out
    };
    top.statements().into_iter().filter(is_guard).collect()
}

/// The names that mean something else in this program.
struct Callees<'a> {
    own_functions: HashSet<&'a str>,
    /// As `rm` in `from os import remove as rm`.
    imported: HashSet<&'a str>,
}

impl<'a> Callees<'a> {
    fn of(nodes: &[Node<'a>]) -> Self {
        let top = nodes.first().map(|root| root.parts()).unwrap_or_default();
        let is_telling = |import: &&Node<'_>| {
            ["os", "shutil", "subprocess"]
                .iter()
                .any(|module| import.text().starts_with(&format!("from {module} import")))
        };
        let imports = top
            .iter()
            .filter(is_telling)
            .flat_map(|import| words_of(import.text()).skip(3));
        Self {
            own_functions: nodes
                .iter()
                .filter(|node| node.is(Role::Function))
                .filter_map(|&function| name_of(function))
                .collect(),
            imported: imports.filter(|&name| name != "read").collect(),
        }
    }

    fn effect_of(&self, node: Node<'_>) -> Option<Effect> {
        let name = match node.role() {
            // Not what an earlier call of a chain was, nor what that was given.
            Role::Call => node.callee().rsplit(')').next().unwrap_or_default(),
            Role::Declaration => node.field("type")?.text(),
            _ => return None,
        };
        // Java prints through `System`, and a list may well be called `path`.
        let is_harmless = |&(place, word): &(usize, &str)| {
            place == 0
                && ["System", "path", "files", "command", "link"].contains(&word)
                && name.contains('.')
        };
        let words = || {
            words_of(name)
                .enumerate()
                .filter(|word| !is_harmless(word))
                .map(|(_, word)| word)
        };
        let is_in = |list: &str| {
            words().any(|word| {
                list.split_whitespace()
                    .any(|listed| listed.eq_ignore_ascii_case(word))
            })
        };
        // Any list has a `remove`.
        let removes = [
            "remove",
            "std::remove",
            "os.remove",
            "os.Remove",
            "os.replace",
        ]
        .contains(&name);
        // A set's `delete` is given something, and a file's is not.
        let is_a_method = node
            .parts()
            .last()
            .is_some_and(|arguments| !arguments.parts().is_empty())
            && name.ends_with(".delete")
            && name.starts_with(char::is_lowercase);
        if self.own_functions.contains(name) || is_a_method {
            None
        } else if removes || is_in(CHANGING) || self.imported.contains(name) {
            Some(Effect::Changes)
        } else {
            is_in(OPENING).then_some(Effect::Opens)
        }
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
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
