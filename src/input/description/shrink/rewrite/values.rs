//! What becomes of a single value when an input is rewritten.

use std::ops::Range;

use super::Rewriter;
use crate::input::description::expression::Id;
use crate::input::description::model::{Model, RuleKind};
use crate::input::description::numerals;
use crate::input::description::pattern::Pattern;
use crate::input::description::shrink::edit::{Change, Gap};
use crate::input::description::tally::key;

impl Rewriter<'_> {
    /// Copies a value, and says whether it still meets its comparisons.
    pub fn value(&mut self, id: Id, token: &str) -> Option<bool> {
        let (variable, start) = (&self.model.variables[id], self.text.len());
        self.memory.recall(self.model, id, &mut self.new);
        if let Some(pattern) = variable.pattern() {
            self.word(id, pattern, token);
        } else {
            self.number(id, numerals::read(token, variable.places())?);
            if self.new[id] == self.old[id] {
                self.text.push_str(token);
            } else {
                numerals::write(&mut self.text, self.new[id], variable.places());
            }
        }
        self.memory.remember(self.model, id, &self.new);
        self.written[id] = start..self.text.len();
        self.text.push(' ');
        Some(variable.checks.iter().all(|check| check.holds(&self.new)))
    }

    /// Counts the value, and gives the change if the edit is about it.
    fn next_change(&mut self, id: Id) -> Option<Change> {
        let ordinal = self.ordinals[id];
        self.ordinals[id] += 1;
        self.gap.take_if(|gap| gap.size == id);
        (self.edit.variable == id && self.edit.values.contains(&ordinal))
            .then_some(self.edit.change)
    }

    pub fn number(&mut self, id: Id, old: i128) {
        let domain = self.model.domain(id);
        let span = domain.rough(&self.new);
        let mut new = span.nearest(match self.next_change(id) {
            Some(Change::Cut(part)) => {
                let lost = self.cut(id, part.of(old.try_into().unwrap_or(0)), old - span.least);
                old - lost.len() as i128
            }
            Some(Change::Lower(lowering)) => lowering.apply(old, span),
            _ => self.renumbered(id, old).unwrap_or(old),
        });
        // A value follows the items that it is tied to, as in a symmetric grid.
        if self.model.variables[id].links.is_positional {
            new = domain.nearest_allowed(new, span, &self.new).unwrap_or(new);
        }
        (self.old[id], self.new[id], self.keys[id]) = (old, new, new);
    }

    /// Starts to drop at most `spare` of the items that `size` counts, and returns those.
    fn cut(&mut self, size: Id, items: Range<usize>, spare: i128) -> Range<usize> {
        let lost = items.start..items.start + spare.clamp(0, items.len() as i128) as usize;
        self.gap = Some(Gap {
            size,
            items: lost.clone(),
        });
        lost
    }

    fn renumbered(&mut self, id: Id, index: i128) -> Option<i128> {
        let gap = self.gap.as_ref().filter(|_| self.is_index(id))?;
        Some(match &mut self.contraction {
            Some((ends, components)) if ends.contains(&id) => {
                let first = self.model.first_node(*ends);
                first + gap.renumber(components.root((index - first).try_into().ok()?) as i128)
            }
            _ => {
                let first = self.model.variables[id].span.least.clamp(0, 1);
                first + gap.renumber(index - first)
            }
        })
    }

    /// Whether the variable is an index of the things that are being cut.
    pub fn is_index(&self, id: Id) -> bool {
        let variable = &self.model.variables[id];
        let is_bounded_by = |gap: &Gap| {
            let counts_up_to_it = |&position: &Id| {
                let range = self.model.variables[position].range();
                range.is_some_and(|(_, last)| last.mentions(gap.size))
            };
            let is_below_its_position = || {
                let mut positions = self.model.positions(id).into_iter().filter(counts_up_to_it);
                positions.any(|position| variable.limits.most_mentions(position))
            };
            variable.limits.most_mentions(gap.size)
                || variable.links.is_positional && is_below_its_position()
        };
        variable.size.is_none()
            && variable.places() == 0
            && self.gap.as_ref().is_some_and(is_bounded_by)
    }

    fn word(&mut self, id: Id, pattern: &Pattern, old: &str) {
        let lengths = self.model.domain(id).rough(&self.new);
        let mut letters: Vec<u8> = old.into();
        let lost = match self.next_change(id) {
            Some(Change::Cut(part)) => {
                self.cut(id, part.of(old.len()), old.len() as i128 - lengths.least)
            }
            Some(Change::Blank(part)) => {
                blank(self.model, id, pattern, &mut letters[part.of(old.len())]);
                0..0
            }
            _ => self.lost(old.len(), lengths.most.clamp(0, old.len() as i128) as usize),
        };
        letters.drain(lost);
        (self.old[id], self.new[id]) = (old.len() as i128, letters.len() as i128);
        self.keys[id] = key(&letters).into();
        self.text.extend(letters.into_iter().map(char::from));
    }
}

/// Turns each letter into the first of its class. A letter that a rule counts, such as the exit of
/// a maze, stays.
fn blank(model: &Model, id: Id, pattern: &Pattern, letters: &mut [u8]) {
    let is_free = |&letter: &u8| {
        let mut rule_kinds = model.rule_kinds(id);
        !rule_kinds
            .any(|kind| matches!(kind, &RuleKind::Count { symbol, .. } if symbol == letter.into()))
    };
    let mut plain: [u8; 256] = std::array::from_fn(|code| code as u8);
    let classes = pattern.parts().into_iter().filter_map(Pattern::alphabet);
    for class in classes.rev() {
        let mut free = class.iter().map(|&letter| letter as u8).filter(is_free);
        if let Some(first) = free.next() {
            free.for_each(|letter| plain[usize::from(letter)] = first);
        }
    }
    for letter in letters {
        *letter = plain[usize::from(*letter)];
    }
}
