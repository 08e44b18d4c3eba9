//! Copies a legal input with one edit, and mends what depends on the edited value: lists lose
//! items, indices are renumbered, and items that have become illegal are left out. It holds no
//! parsed form of the input, which would be many times its size.

mod graph;
mod values;

use std::ops::Range;

use super::Stats;
use super::edit::{Edit, Gap};
use crate::input::description::expression::{Expression, Id};
use crate::input::description::memory::Memory;
use crate::input::description::model::{
    Block, BlockId, Ending, Field, Line, Model, Rule, RuleId, RuleKind, Source, Step, WHOLE,
};
use crate::input::description::tally::Tally;
use crate::input::description::text::{LineReader, Tokens, choice, end_line};
use crate::input::description::union_find::UnionFind;
use graph::Graph;

/// Applies the edit to the input. The result may still be illegal, as when a sum must keep its
/// value.
pub(super) fn rewrite(model: &Model, input: &str, stats: &[Stats], edit: &Edit) -> Option<String> {
    let variables = model.variables.len();
    let mut rewriter = Rewriter {
        model,
        stats,
        edit,
        input: LineReader::new(input),
        text: String::with_capacity(input.len() + 1),
        old: vec![0; variables],
        new: vec![0; variables],
        keys: vec![0; variables],
        ordinals: vec![0; variables],
        written: vec![0..0; variables],
        memory: Memory::default(),
        gap: None,
        contraction: None,
    };
    rewriter.block(WHOLE)?;
    Some(rewriter.text)
}

struct Rewriter<'a> {
    model: &'a Model,
    stats: &'a [Stats],
    edit: &'a Edit,
    input: LineReader<'a>,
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
    gap: Option<Gap>,
    contraction: Option<([Id; 2], UnionFind)>,
}

/// What becomes of one list.
struct Plan<'a> {
    count: &'a Expression,
    position: Option<Id>,
    /// The block that directly holds the list.
    parent: Option<BlockId>,
    rules: &'a [RuleId],
    /// For each of the old items, whether it is left out.
    is_dropped: Vec<bool>,
    most_kept: usize,
}

impl<'a> Rewriter<'a> {
    fn block(&mut self, index: BlockId) -> Option<()> {
        let block = &self.model.blocks[index];
        if let Ending::Open { count, .. } = block.ending {
            self.open_count(count)?;
        }
        let mut plan = self.plan(&block.count, block.position, block.parent, &block.rules)?;
        if let Some(gap) = &self.gap
            && let Some(graph) =
                Graph::read(self.model, block, self.input.clone(), plan.is_dropped.len())
        {
            if self.is_index(graph.ends[0]) {
                self.contraction = Some((graph.ends, graph.contract(gap)));
            } else if block.count.mentions(gap.size) {
                (plan.is_dropped, plan.most_kept) = (graph.spare_edges(&gap.items), usize::MAX);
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
        self.number(id, *self.stats[id].values.get(self.ordinals[id])?);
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

    fn plan(
        &self,
        count: &'a Expression,
        position: Option<Id>,
        parent: Option<BlockId>,
        rules: &'a [RuleId],
    ) -> Option<Plan<'a>> {
        let (old, new) = (count.count(&self.old)?, count.count(&self.new)?);
        // A tree or a permutation loses the items that name a lost index, wherever they are.
        let follows_indices = |rule: &Rule| match &rule.kind {
            RuleKind::Distinct(ids) => ids.len() == 1 && self.is_index(rule.last),
            RuleKind::Connected { .. } => self.is_index(rule.last),
            _ => false,
        };
        let loses_by_index = rules
            .iter()
            .any(|&rule| follows_indices(&self.model.rules[rule]));
        // In `p[2..n]`, the item of the second node comes first.
        let range = position.and_then(|id| self.model.variables[id].range());
        let skipped = range.map_or(0, |(first, _)| (first - 1).clamp(0, old as i128) as usize);
        let dropped = match &self.gap {
            Some(gap) if count.mentions(gap.size) && !loses_by_index => {
                let lost = self.lost(old + skipped, new + skipped);
                let start = lost.start.saturating_sub(skipped);
                start..start + lost.len()
            }
            _ => 0..0,
        };
        let is_dropped = (0..old).map(|item| dropped.contains(&item)).collect();
        Some(Plan {
            count,
            position,
            parent,
            rules,
            is_dropped,
            most_kept: new,
        })
    }

    /// Which of `old` items go if `new` stay.
    fn lost(&self, old: usize, new: usize) -> Range<usize> {
        let start = self.gap.as_ref().map_or(new, |gap| gap.items.start);
        let start = start.min(new).min(old);
        start..start + old.saturating_sub(new)
    }

    /// Copies a list. `item` copies one item, and says whether it still meets its comparisons.
    fn list(
        &mut self,
        plan: &Plan<'_>,
        mut item: impl FnMut(&mut Self) -> Option<bool>,
    ) -> Option<()> {
        let rules = plan.rules.iter().map(|&rule| &self.model.rules[rule]);
        let mut tallies: Vec<_> = rules.map(|rule| (rule, Tally::default(), 0)).collect();
        let mut kept = 0;
        for (index, &is_dropped) in plan.is_dropped.iter().enumerate() {
            let start = self.text.len();
            self.model.enter(plan.position, index, &mut self.old);
            self.model.enter(plan.position, kept, &mut self.new);
            let mut is_kept = item(self)? && !is_dropped && kept < plan.most_kept;
            for (rule, tally, last_seen) in &mut tallies {
                // With `one of`, a rule's variable is in only some of the items.
                let is_in_item =
                    std::mem::replace(last_seen, self.ordinals[rule.last]) != *last_seen;
                if is_kept && is_in_item {
                    let added = tally.add(self.model, rule, &self.new, &self.keys, "");
                    is_kept = added.is_ok();
                }
            }
            if is_kept {
                kept += 1;
            } else {
                self.text.truncate(start);
            }
        }
        if let Expression::Variable(id) = *plan.count
            && kept != plan.most_kept
            && Some(self.model.variables[id].block) == plan.parent
            && self.model.variables[id].is_chosen()
        {
            self.recount(id, kept)?;
        }
        Some(())
    }

    /// Corrects a count that has been written already.
    fn recount(&mut self, id: Id, count: usize) -> Option<()> {
        self.new[id] = count as i128;
        let variable = &self.model.variables[id];
        if variable.source != Source::Input || variable.pattern().is_some() {
            return Some(());
        }
        let (old, digits) = (self.written[id].clone(), count.to_string());
        self.text.get(old.clone())?;
        self.text.replace_range(old.clone(), &digits);
        let ends = self
            .written
            .iter_mut()
            .flat_map(|range| [&mut range.start, &mut range.end]);
        for at in ends.filter(|at| **at >= old.end) {
            *at = *at - old.len() + digits.len();
        }
        Some(())
    }

    fn line(&mut self, line: &Line, text: &str) -> Option<bool> {
        let (mut tokens, start, mut is_legal) = (Tokens::new(text), self.text.len(), true);
        for (position, field) in (1..).zip(&line.fields) {
            let &Field::Variable(id) = field else {
                self.text.extend([tokens.take(), " "]);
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
                    self.list(&plan, |rewriter| rewriter.value(id, tokens.take()))?;
                }
                (None, Some(pattern)) if position == line.fields.len() => {
                    is_legal &= self.value(id, tokens.take_last_word(pattern, &self.old))?;
                }
                (None, _) => is_legal &= self.value(id, tokens.take())?,
            }
        }
        end_line(&mut self.text, start);
        Some(is_legal)
    }
}
