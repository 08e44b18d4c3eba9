//! What becomes of a list when an input is edited.

use std::ops::Range;

use super::Rewriter;
use crate::input::description::expression::{Expression, Id};
use crate::input::description::model::{BlockId, Rule, RuleId, RuleKind, Source};
use crate::input::description::tally::Tally;

pub(super) struct Plan<'a> {
    count: &'a Expression,
    position: Option<Id>,
    /// The block that directly holds the list.
    parent: Option<BlockId>,
    rules: &'a [RuleId],
    /// For each of the old items, whether it is left out.
    pub is_dropped: Vec<bool>,
    /// The old items that are followed by a copy of them all.
    repeated: Range<usize>,
    pub most_kept: usize,
}

impl<'a> Rewriter<'a> {
    pub fn plan(
        &self,
        count: &'a Expression,
        position: Option<Id>,
        parent: Option<BlockId>,
        rules: &'a [RuleId],
    ) -> Option<Plan<'a>> {
        let (old, new) = (count.count(&self.old)?, count.count(&self.new)?);
        // A tree or a permutation loses or repeats the items that name such an index, wherever they are.
        let names_indices = |rule: &Rule| match &rule.kind {
            RuleKind::Distinct(ids) => ids.len() == 1 && self.is_index(rule.last),
            RuleKind::Connected { .. } => self.is_index(rule.last),
            _ => false,
        };
        let follows_indices = rules
            .iter()
            .any(|&rule| names_indices(&self.model.rules[rule]));
        // In `p[2..n]`, the item of the second node comes first.
        let range = position.and_then(|id| self.model.variables[id].range());
        let skipped = range.map_or(0, |(first, _)| (first - 1).clamp(0, old as i128) as usize);
        let items = self.resized(old + skipped, new + skipped);
        let start = items.start.saturating_sub(skipped);
        let items = start..start + items.len().min(old);

        let (mut dropped, mut repeated, mut most_kept) = (0..0, 0..0, new);
        match &self.resize {
            // The rules then leave out each copy that names no new index.
            Some(resize) if follows_indices && resize.is_growth() => {
                (repeated, most_kept) = (0..old, usize::MAX);
            }
            Some(resize) if follows_indices || !count.mentions(resize.size) => {}
            Some(_) if new > old => repeated = items,
            Some(_) => dropped = items,
            None => {}
        }
        Some(Plan {
            count,
            position,
            parent,
            rules,
            is_dropped: (0..old).map(|item| dropped.contains(&item)).collect(),
            repeated,
            most_kept,
        })
    }

    /// Which of `old` items go, or are repeated, for there to be `new` ones.
    pub fn resized(&self, old: usize, new: usize) -> Range<usize> {
        let items = old.abs_diff(new).min(old);
        let start = self
            .resize
            .as_ref()
            .map_or(old, |resize| resize.items.start);
        let start = start.min(old - items);
        start..start + items
    }

    /// Copies a list. `item` copies one item, and says whether it still meets its comparisons.
    pub fn list(
        &mut self,
        plan: &Plan<'_>,
        mut item: impl FnMut(&mut Self) -> Option<bool>,
    ) -> Option<()> {
        let rules = plan.rules.iter().map(|&rule| &self.model.rules[rule]);
        let mut tallies: Vec<_> = rules.map(|rule| (rule, Tally::default(), 0)).collect();
        let mut kept = 0;
        let mut copy = |this: &mut Self, mut items: Range<usize>| {
            items.try_for_each(|index| {
                let start = this.text.len();
                this.model.enter(plan.position, index, &mut this.old);
                this.model.enter(plan.position, kept, &mut this.new);
                for (rule, _, read_before) in &mut tallies {
                    *read_before = this.ordinals[rule.last];
                }
                let mut is_kept =
                    item(this)? && !*plan.is_dropped.get(index)? && kept < plan.most_kept;
                for (rule, tally, read_before) in &mut tallies {
                    // With `one of`, a rule's variable is in only some of the items.
                    if is_kept && this.ordinals[rule.last] != *read_before {
                        let added = tally.add(this.model, rule, &this.new, &this.keys, "");
                        is_kept = added.is_ok();
                    }
                }
                match is_kept {
                    true => kept += 1,
                    false => this.text.truncate(start),
                }
                Some(())
            })
        };
        copy(self, 0..plan.repeated.start)?;
        if !plan.repeated.is_empty() {
            let place = (
                self.input.clone(),
                self.tokens.clone(),
                self.ordinals.clone(),
            );
            copy(self, plan.repeated.clone())?;
            (self.input, self.tokens, self.ordinals) = place;
            let was_in_copy = std::mem::replace(&mut self.is_in_copy, true);
            copy(self, plan.repeated.clone())?;
            self.is_in_copy = was_in_copy;
        }
        copy(self, plan.repeated.end..plan.is_dropped.len())?;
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
}
