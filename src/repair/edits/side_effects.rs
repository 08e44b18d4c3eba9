//! What is never edited: calls that touch files or start processes, what they are given, and what
//! decides whether they run.

use std::collections::HashSet;
use std::ops::Range;

use super::nodes::name_of;
use crate::program::syntax::{Node, Role};
use crate::repair::edit::Edit;

/// Names, in lower case, of calls that open files. People's programs use these to read their input.
const OPENING: &str = "file fileinputstream filereader fopen freopen fs fstream ifstream open os path pathlib \
    readfilesync";

/// Names, in lower case, of calls that change files or start processes.
const CHANGING: &str = "chdir child_process chmod command creat createwritestream delete directory exec execl execlp \
    execsync execv execve execvp fileoutputstream files filesystem filewriter fork getruntime kill link mkdir ofstream \
    openoptions popen processbuilder randomaccessfile removeall removedirs rename rmdir rmsync rmtree shutil spawn \
    spawnsync subprocess symlink system truncate unlink unlinksync write_bytes write_text writefilesync";

/// These count only as a call's whole name, since any list has a `remove`.
const REMOVING: &str = "remove std::remove os.remove os.Remove os.replace";

/// Java prints through `System`, and a list may well be called `path`.
const HARMLESS_OBJECTS: [&str; 5] = ["System", "path", "files", "command", "link"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Opens,
    Changes,
}

/// The parts of the text that no edit may touch.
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
            let is_caller = |node: &&Node<'_>| node.is(Role::Call) && Some(node.callee()) == name;
            for &caller in nodes.iter().filter(is_caller) {
                let matters = effect == Effect::Changes || caller.enclosing(Role::If).is_some();
                if matters && !calls.contains(&(caller, effect)) {
                    calls.push((caller, effect));
                }
            }
            done += 1;
        }
        let names = parts.iter().flat_map(|part| part.identifiers());
        let used: HashSet<&str> = names.map(Node::text).collect();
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

/// The conditions around a call. For one that changes things: all of a function other than `main`, or
/// else all of the statement that holds it, and every earlier way out.
fn guards_of<'a>(call: Node<'a>, effect: Effect) -> Vec<Node<'a>> {
    let function = call.enclosing(Role::Function);
    if effect == Effect::Opens {
        let branches = call.ancestors().filter(|node| node.is(Role::If));
        let test_of = |branch: Node<'a>| [branch.operator(), branch.field("condition")];
        return branches.flat_map(test_of).flatten().collect();
    }
    if let Some(function) = function
        && name_of(function).is_none_or(|name| !name.eq_ignore_ascii_case("main"))
    {
        return vec![function];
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
    /// Names such as `rm` in `from os import remove as rm`.
    imported: HashSet<&'a str>,
}

impl<'a> Callees<'a> {
    fn of(nodes: &[Node<'a>]) -> Self {
        let top = nodes.first().map(|root| root.parts()).unwrap_or_default();
        let is_telling = |import: &&Node<'_>| {
            let starts = [
                "from os import",
                "from shutil import",
                "from subprocess import",
            ];
            starts.iter().any(|start| import.text().starts_with(start))
        };
        let imports = top.iter().filter(is_telling);
        let imported = imports.flat_map(|import| words_of(import.text()).skip(3));
        let functions = nodes.iter().filter(|node| node.is(Role::Function));
        Self {
            own_functions: functions.copied().filter_map(name_of).collect(),
            imported: imported.filter(|&name| name != "read").collect(),
        }
    }

    fn effect_of(&self, node: Node<'_>) -> Option<Effect> {
        let name = match node.role() {
            // In a chain of calls, only the name of the last one counts.
            Role::Call => node.callee().rsplit(')').next().unwrap_or_default(),
            Role::Declaration => node.field("type")?.text(),
            _ => return None,
        };
        let mut words = Vec::from_iter(words_of(name));
        if name.contains('.')
            && words
                .first()
                .is_some_and(|first| HARMLESS_OBJECTS.contains(first))
        {
            words.remove(0);
        }
        let is_used = |listed: &str| words.iter().any(|word| word.eq_ignore_ascii_case(listed));
        let is_in = |list: &str| list.split_whitespace().any(is_used);
        let removes = REMOVING.split(' ').any(|listed| listed == name);
        // A set's `delete` is given something, and a file's is not.
        let is_a_method = name.ends_with(".delete")
            && name.starts_with(char::is_lowercase)
            && node
                .parts()
                .last()
                .is_some_and(|arguments| !arguments.parts().is_empty());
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
    let inner = assignment.descendants();
    inner.iter().any(|node| node.is(Role::Text)) || assignment.parts().last().is_some_and(is_flag)
}
