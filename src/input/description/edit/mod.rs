//! Copies a legal input with edits, and mends what depends on the edited values: lists lose or
//! repeat items, indices are renumbered, and items that have become illegal are left out. It holds
//! no parsed form of the input, which would be many times its size.

mod change;
mod graph;
mod lists;
mod values;

use std::ops::Range;

use super::expression::Id;
use super::memory::Memory;
use super::model::{Block, BlockId, Ending, Field, Line, Model, Step, WHOLE};
use super::text::{LineReader, Tokens, choice, end_line};
use crate::input::union_find::UnionFind;
use change::Resize;
pub(super) use change::{Change, EVERY_VALUE, Edit, Lowering, Part};
use graph::Graph;

/// The result may still be illegal, as when a sum must keep its value. At most one of the edits may
/// change a size. `hidden_counts` has, by variable, the values of the counts that the input does not
/// show.
pub(super) fn apply<'a>(
    model: &'a Model,
    input: &str,
    hidden_counts: &'a [Vec<i128>],
    edits: &'a [Edit<'a>],
) -> Option<String> {
    let (variables, input) = (model.variables.len(), &*model.laid_out(input).ok()?);
    let mut rewriter = Rewriter {
        model,
        hidden_counts,
        edits,
        input: LineReader::new(input),
        tokens: Tokens::new(""),
        text: String::with_capacity(input.len() + 1),
        old: vec![0; variables],
        new: vec![0; variables],
        keys: vec![0; variables],
        ordinals: vec![0; variables],
        written: vec![0..0; variables],
        memory: Memory::default(),
        resize: None,
        is_in_copy: false,
        contraction: None,
    };
    rewriter.block(WHOLE)?;
    model.as_input(rewriter.text)
}

struct Rewriter<'a> {
    model: &'a Model,
    hidden_counts: &'a [Vec<i128>],
    edits: &'a [Edit<'a>],
    input: LineReader<'a>,
    /// The rest of the line that is being copied.
    tokens: Tokens<'a>,
    text: String,
    /// Each variable's latest value, as it was read and as it was written.
    old: Vec<i128>,
    new: Vec<i128>,
    keys: Vec<i128>,
    /// How many of each variable's values have been read.
    ordinals: Vec<usize>,
    /// Where in `text` each variable's latest number is.
    written: Vec<Range<usize>>,
    /// Of the values as they are written.
    memory: Memory,
    resize: Option<Resize>,
    /// Whether an item is being written for the second time.
    is_in_copy: bool,
    contraction: Option<([Id; 2], UnionFind)>,
}

impl<'a> Rewriter<'a> {
    fn block(&mut self, index: BlockId) -> Option<()> {
        let block = &self.model.blocks[index];
        if let Ending::Open { count, .. } = block.ending {
            self.open_count(count)?;
        }
        let mut plan = self.plan(&block.count, block.position, block.parent, &block.rules)?;
        if let Some(cut) = self.resize.as_ref().filter(|resize| !resize.is_growth())
            && let Some(graph) =
                Graph::read(self.model, block, self.input.clone(), plan.is_dropped.len())
        {
            if self.is_index(graph.ends[0]) {
                self.contraction = Some((graph.ends, graph.contract(cut)));
            } else if block.count.mentions(cut.size) {
                (plan.is_dropped, plan.most_kept) = (graph.spare_edges(&cut.items), usize::MAX);
            }
        }
        self.list(&plan, |rewriter| rewriter.round(block))?;
        self.contraction = None;
        if block.ending.last_line().is_some() {
            self.text.extend([self.input.take_line()?, "\n"]);
        }
        Some(())
    }

    fn open_count(&mut self, id: Id) -> Option<()> {
        self.number(id, *self.hidden_counts[id].get(self.ordinals[id])?);
        Some(())
    }

    /// Copies one round of the block, and says whether it still meets its comparisons.
    fn round(&mut self, block: &Block) -> Option<bool> {
        if block.is_choice {
            let text = self.input.take_line()?;
            return self.line(choice(self.model, block, text)?, text);
        }
        let mut is_legal = true;
        for step in &block.steps {
            match step {
                Step::Block(inner) => self.block(*inner)?,
                Step::Line(line) => {
                    let text = self.input.take_line()?;
                    is_legal &= self.line(line, text)?;
                }
            }
        }
        Some(is_legal)
    }

    fn line(&mut self, line: &Line, text: &'a str) -> Option<bool> {
        let (start, mut is_legal) = (self.text.len(), true);
        self.tokens = Tokens::new(text);
        for (position, field) in (1..).zip(&line.fields) {
            let &Field::Variable(id) = field else {
                self.text.extend([self.tokens.take(), " "]);
                continue;
            };
            let variable = &self.model.variables[id];
            match (&variable.length, variable.pattern()) {
                (Some(length), _) => {
                    if let Some(count) = self.model.open_count(id) {
                        self.open_count(count)?;
                    }
                    let (parent, rules) = (Some(variable.block), &variable.own_rules);
                    let plan = self.plan(length, variable.position, parent, rules)?;
                    self.list(&plan, |rewriter| rewriter.next_value(id))?;
                }
                (None, Some(pattern)) if position == line.fields.len() => {
                    let word = self.tokens.take_last_word(pattern, &self.old);
                    is_legal &= self.value(id, word)?;
                }
                (None, _) => is_legal &= self.next_value(id)?,
            }
        }
        end_line(&mut self.text, start);
        Some(is_legal)
    }
}
