//! Which statements the failing case runs. An edit elsewhere cannot mend it.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use super::drafts::Workshop;
use super::edit::{Edit, Splice};
use crate::base::error::Result;
use crate::program::syntax::{Node, Role};

/// More standard error than this may have lost its middle.
const WHOLE_STDERR: usize = 30 << 10;

const MOST_MARKS: usize = 1 << 16;

/// The parts of the text that do not run. If that cannot be learned, there are none.
pub(super) struct Unreached(Vec<Range<usize>>);

impl Unreached {
    pub fn on(input: &str, time_limit: Duration, workshop: &Workshop<'_>) -> Result<Self> {
        let tree = workshop.tree;
        let mut statements = tree.nodes();
        statements.retain(|&node| can_be_marked(node));
        statements.truncate(MOST_MARKS);
        let marking = |(number, statement): (usize, &Node<'_>)| {
            let mark = tree
                .grammar
                .switch
                .mark()
                .replace("{}", &number.to_string());
            let start = statement.start();
            Splice::new(start..start, format!("{mark}\n{}", statement.indentation()))
        };
        let Some(marks) = Edit::new(0, statements.iter().enumerate().map(marking).collect()) else {
            return Ok(Self(Vec::new()));
        };
        let stderr = workshop.stderr_of(&marks.applied_to(&tree.text), input, time_limit)?;
        let marked = stderr
            .lines()
            .filter_map(|line| line.strip_prefix("boardfuzz_mark ")?.parse().ok());
        let marked: HashSet<usize> = marked.collect();
        let is_known = !marked.is_empty() && stderr.len() < WHOLE_STDERR;
        let unreached = statements
            .iter()
            .enumerate()
            .filter(|(number, _)| is_known && !marked.contains(number));
        Ok(Self(
            unreached.map(|(_, statement)| statement.range()).collect(),
        ))
    }

    pub fn holds_all_of(&self, edit: &Edit) -> bool {
        let is_unreached = |Splice { range, .. }: &Splice| {
            self.0
                .iter()
                .any(|part| part.start < range.start && range.end <= part.end)
        };
        edit.splices.iter().all(is_unreached)
    }
}

fn can_be_marked(node: Node<'_>) -> bool {
    let grammar = node.tree.grammar;
    node.is_statement()
        && node.is_in(Role::Block)
        && (node.enclosing(Role::Function).is_some() || grammar.runs_from_the_top())
        && (node.begins_its_line() || !grammar.is_indented)
        // After a macro that the grammar cannot follow, a mark might become the body of a loop.
        && node.parent().is_some_and(|block| block.parts().into_iter().all(|part| part.is_well_formed() || part.body().is_some()))
        && !node.text().starts_with("super(")
        && !node.text().starts_with("this(")
}
