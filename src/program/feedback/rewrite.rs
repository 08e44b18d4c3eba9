//! Writes probes into a program's text: before each statement, around each function's body, and
//! around each side of a comparison. A probe on a value returns it, so the program means what it did.

use std::collections::BTreeMap;

use super::sites::{Site, Sites};
use crate::program::syntax::{Node, Role, Tree};

/// The runtimes have room for this many probes. The rest of a longer program goes uncounted.
const MOST_SITES: Site = 4096;

const COMPARISONS: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="];

/// What a language has to say for its programs to be rewritten.
pub(crate) struct Probes {
    /// Defines the probes `reach`, `left` and `right`, and writes the report. It goes before the
    /// first statement that is in no function, or else at the end.
    pub runtime: &'static str,
    /// What the name of each probe begins with.
    pub prefix: &'static str,
    /// The texts that go before and after the statements of a function.
    pub around_body: [&'static str; 2],
    /// A function that ends the program before it could report. The probe `exiting` gets its argument.
    pub abrupt_exit: Option<&'static str>,
    /// Variables that keep one run like the next.
    pub environment: &'static [(&'static str, &'static str)],
}

pub(super) fn with_probes(tree: &Tree, probes: &Probes) -> (String, Sites) {
    let mut rewriter = Rewriter {
        probes,
        insertions: Vec::new(),
        lines: BTreeMap::new(),
        next_site: 0,
    };
    let mut top_level = tree.root().parts().into_iter();
    let first = top_level.find(|&node| tree.grammar.runs_from_the_top() && takes_a_probe(node));
    let runtime_at = first.map_or(tree.text.len(), Node::line_start);
    rewriter.open(runtime_at, format!("\n{}\n", probes.runtime));
    for node in tree.nodes() {
        if rewriter.next_site < MOST_SITES {
            rewriter.visit(node);
        }
    }
    rewriter.finish(&tree.text)
}

struct Rewriter<'a> {
    probes: &'a Probes,
    /// Each has its offset, its rank among those at that offset, and its text.
    insertions: Vec<(usize, isize, String)>,
    lines: BTreeMap<Site, Vec<u32>>,
    next_site: Site,
}

impl Rewriter<'_> {
    /// Nodes come from the outside in, so what opens later opens further in.
    fn open(&mut self, offset: usize, text: String) {
        let rank = self.insertions.len() as isize;
        self.insertions.push((offset, rank, text));
    }

    fn close(&mut self, offset: usize, text: &str) {
        let rank = -(self.insertions.len() as isize);
        self.insertions.push((offset, rank, text.to_owned()));
    }

    fn finish(mut self, original: &str) -> (String, Sites) {
        self.insertions.sort();
        let (mut text, mut done) = (String::new(), 0);
        for (offset, _, inserted) in &self.insertions {
            text.extend([&original[done..*offset], inserted]);
            done = *offset;
        }
        (text + &original[done..], Sites(self.lines))
    }

    fn new_site(&mut self) -> Site {
        self.next_site += 1;
        (self.next_site - 1).min(MOST_SITES - 1)
    }

    fn visit(&mut self, node: Node<'_>) {
        if node.is_token() {
            return;
        }
        if takes_a_probe(node) {
            self.statement(node);
        }
        let has_parameters = node.field("parameters").or(node.field("parameter"));
        if let Some(body) = has_parameters.and(node.field("body")) {
            self.body(body);
        }
        if node.is(Role::Binary) {
            self.comparisons(node);
        }
        if node.is(Role::Call)
            && Some(node.callee()) == self.probes.abrupt_exit
            && let Some(&[status]) = node.field("arguments").map(Node::parts).as_deref()
        {
            self.wrap(status, "exiting(");
        }
    }

    fn statement(&mut self, node: Node<'_>) {
        let site = self.new_site();
        self.lines.insert(site, vec![node.line() as u32]);
        if !node.is_in(Role::Block) && !node.is_in(Role::Case) {
            self.open(node.start(), "{".to_owned());
            self.close(node.end(), "}");
        }
        self.put_before(node, &format!("{}reach({site});", self.probes.prefix));
    }

    /// Where blocks are indented, a statement with a block of its own must go on beginning its line.
    fn put_before(&mut self, statement: Node<'_>, code: &str) {
        let text = match statement.tree.grammar.is_indented && statement.begins_its_line() {
            true => format!("{code}\n{}", statement.indentation()),
            false => code.to_owned(),
        };
        self.open(statement.start(), text);
    }

    fn body(&mut self, body: Node<'_>) {
        let [before, after] = self.probes.around_body;
        let statements = body.parts();
        if let (Some(&first), Some(last)) = (statements.first(), statements.last())
            && body.is(Role::Block)
            && !first.calls_a_constructor()
        {
            self.put_before(first, before);
            self.close(last.end(), after);
        }
    }

    /// Python's `a < b < c` is one node, with two comparisons.
    fn comparisons(&mut self, node: Node<'_>) {
        for parts in node.children().windows(3).rev() {
            if let &[left, operator, right] = parts
                && COMPARISONS.contains(&operator.text())
            {
                let site = self.new_site();
                self.wrap(left, &format!("left({site}, "));
                self.wrap(right, &format!("right({site}, "));
            }
        }
    }

    fn wrap(&mut self, value: Node<'_>, call: &str) {
        self.open(value.start(), format!(" {}{call}", self.probes.prefix));
        self.close(value.end(), ")");
    }
}

fn takes_a_probe(node: Node<'_>) -> bool {
    let Some(parent) = node
        .parent()
        .filter(|_| node.is_statement() && !node.is_token())
    else {
        return false;
    };
    let is_a_branch = |node: Node<'_>| node.is(Role::If) || node.is(Role::Loop);
    let has_room = match parent.role() {
        Role::Block => true,
        // A label must stay next to its loop.
        Role::Case => !node.is(Role::Loop),
        // In JavaScript an `else` is a node of its own.
        _ => is_a_branch(parent) || parent.is_in(Role::If),
    };
    let runs = node.tree.grammar.runs_from_the_top() || parent != node.tree.root();
    // A string that stands alone, such as "use strict", counts only if it comes first.
    has_room && runs && !node.core().is(Role::Text) && !node.calls_a_constructor()
}
