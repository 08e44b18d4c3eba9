//! Which statements the failing case runs. An edit elsewhere cannot fix it.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use super::edit::{Edit, Splice};
use super::mutants::Builder;
use crate::base::error::Result;
use crate::program::outcome::RunMode;
use crate::program::syntax::{Node, Role};

/// More standard error than this may have lost its middle.
const WHOLE_STDERR: usize = 30 << 10;

const MOST_MARKS: usize = 1 << 16;

/// The parts of the text that do not run. If that cannot be learned, there are none.
#[derive(Default)]
pub(super) struct Uncovered(Vec<Range<usize>>);

impl Uncovered {
    /// Puts a mark before each statement, and sees which marks a run on `input` prints.
    pub fn by(input: &str, time_limit: Duration, builder: &Builder<'_>) -> Result<Self> {
        let tree = builder.tree;
        let mut statements = tree.nodes();
        statements.retain(|&node| can_be_marked(node));
        statements.truncate(MOST_MARKS);
        let Some(marks) = Edit::new(0, statements.iter().enumerate().map(mark).collect()) else {
            return Ok(Self::default());
        };
        let Some(marked) = builder.marked(marks.applied_to(&tree.text))? else {
            return Ok(Self::default());
        };
        let stderr = marked.run_within(input, time_limit, RunMode::Cold)?.stderr;
        let covered: HashSet<usize> = stderr
            .lines()
            .filter_map(|line| line.strip_prefix("boardfuzz_mark ")?.parse().ok())
            .collect();
        if covered.is_empty() || stderr.len() >= WHOLE_STDERR {
            return Ok(Self::default());
        }
        let uncovered = (0..statements.len()).filter(|number| !covered.contains(number));
        Ok(Self(
            uncovered.map(|number| statements[number].range()).collect(),
        ))
    }

    pub fn holds_all_of(&self, edit: &Edit) -> bool {
        edit.splices.iter().all(|Splice { range, .. }| {
            let holds = |part: &Range<usize>| part.start < range.start && range.end <= part.end;
            self.0.iter().any(holds)
        })
    }
}

fn mark((number, statement): (usize, &Node<'_>)) -> Splice {
    let mark = statement.tree.grammar.switch.mark();
    let (mark, start) = (mark.replace("{}", &number.to_string()), statement.start());
    Splice::new(start..start, format!("{mark}\n{}", statement.indentation()))
}

fn can_be_marked(node: Node<'_>) -> bool {
    let grammar = node.tree.grammar;
    // After a macro that the grammar cannot follow, a mark might become the body of a loop.
    let is_understood = |part: Node<'_>| part.is_well_formed() || part.body().is_some();
    node.is_statement()
        && node.is_in(Role::Block)
        && (node.enclosing(Role::Function).is_some() || grammar.runs_from_the_top())
        && (node.begins_its_line() || !grammar.is_indented)
        && node
            .parent()
            .is_some_and(|block| block.parts().into_iter().all(is_understood))
        && !node.calls_a_constructor()
}
