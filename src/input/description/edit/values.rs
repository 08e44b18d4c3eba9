//! What becomes of a single value when an input is rewritten.

use std::ops::Range;

use super::Rewriter;
use super::change::{Change, Resize};
use crate::input::description::expression::Id;
use crate::input::description::model::{Model, RuleKind};
use crate::input::description::numerals;
use crate::input::description::pattern::Pattern;
use crate::input::description::tally::key;

impl<'a> Rewriter<'a> {
    pub fn next_value(&mut self, id: Id) -> Option<bool> {
        let token = self.tokens.take();
        self.value(id, token)
    }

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

    /// Counts the value, and gives its ordinal and the change if an edit is about it.
    fn next_change(&mut self, id: Id) -> Option<(usize, Change<'a>)> {
        let ordinal = self.ordinals[id];
        self.ordinals[id] += 1;
        self.resize.take_if(|resize| resize.size == id);
        let mut edits = self.edits.iter();
        let edit = edits.find(|edit| edit.variable == id && edit.values.contains(&ordinal))?;
        Some((ordinal, edit.change))
    }

    pub fn number(&mut self, id: Id, old: i128) {
        let domain = self.model.domain(id);
        let span = domain.rough(&self.new);
        let length = old.try_into().unwrap_or(0);
        let mut new = span.nearest(match self.next_change(id) {
            Some((_, Change::Cut(part))) => {
                old - self
                    .resize(id, part.of(length), old - span.least, None)
                    .len() as i128
            }
            Some((_, Change::Repeat { part, shift })) => {
                old + self
                    .resize(id, part.of(length), span.most - old, Some(shift))
                    .len() as i128
            }
            Some((_, Change::Lower(lowering))) => lowering.apply(old, span),
            Some((ordinal, Change::SetNumbers(values))) => *values.get(ordinal).unwrap_or(&old),
            _ => self.renumbered(id, old).unwrap_or(old + self.shift(id)),
        });
        // A value follows the items that it is tied to, as in a symmetric grid.
        if self.model.variables[id].links.is_positional {
            new = domain.nearest_allowed(new, span, &self.new).unwrap_or(new);
        }
        (self.old[id], self.new[id], self.keys[id]) = (old, new, new);
    }

    /// Starts to drop, or with a `shift` to repeat, at most `spare` of the items that `size` counts.
    /// Returns those.
    fn resize(
        &mut self,
        size: Id,
        items: Range<usize>,
        spare: i128,
        shift: Option<i128>,
    ) -> Range<usize> {
        let items = items.start..items.start + spare.clamp(0, items.len() as i128) as usize;
        self.resize = Some(Resize {
            size,
            items: items.clone(),
            shift,
        });
        items
    }

    fn shift(&self, id: Id) -> i128 {
        let is_shifted = self.is_in_copy && self.model.variables[id].size.is_none();
        let resize = self.resize.as_ref().filter(|_| is_shifted);
        resize.and_then(|resize| resize.shift).unwrap_or(0)
    }

    fn renumbered(&mut self, id: Id, index: i128) -> Option<i128> {
        let resize = self.resize.as_ref().filter(|_| self.is_index(id))?;
        Some(match &mut self.contraction {
            Some((ends, components)) if ends.contains(&id) => {
                let first = self.model.first_node(*ends);
                let root = components.root((index - first).try_into().ok()?);
                first + resize.renumber(root as i128, false)
            }
            _ => {
                let first = self.model.variables[id].span.least.clamp(0, 1);
                first + resize.renumber(index - first, self.is_in_copy)
            }
        })
    }

    /// Whether the variable is an index of the things that are being cut or repeated.
    pub fn is_index(&self, id: Id) -> bool {
        let variable = &self.model.variables[id];
        let is_bounded_by = |resize: &Resize| {
            let counts_up_to_it = |&position: &Id| {
                let range = self.model.variables[position].range();
                range.is_some_and(|(_, last)| last.mentions(resize.size))
            };
            let is_below_its_position = || {
                let mut positions = self.model.positions(id).into_iter().filter(counts_up_to_it);
                positions.any(|position| variable.limits.most_mentions(position))
            };
            variable.limits.most_mentions(resize.size)
                || variable.links.is_positional && is_below_its_position()
        };
        variable.size.is_none()
            && variable.places() == 0
            && self.resize.as_ref().is_some_and(is_bounded_by)
    }

    fn word(&mut self, id: Id, pattern: &Pattern, old: &str) {
        let lengths = self.model.domain(id).rough(&self.new);
        let mut letters: Vec<u8> = old.into();
        match self.next_change(id) {
            Some((_, Change::Cut(part))) => {
                let spare = old.len() as i128 - lengths.least;
                letters.drain(self.resize(id, part.of(old.len()), spare, None));
            }
            Some((_, Change::Blank(part))) => {
                blank(self.model, id, pattern, &mut letters[part.of(old.len())]);
            }
            Some((ordinal, Change::SetWords(words))) if ordinal < words.len() => {
                letters.clone_from(&words[ordinal]);
            }
            _ => {}
        }
        let fitting = lengths.nearest(letters.len() as i128).max(0) as usize;
        let items = self.resized(letters.len(), fitting);
        if fitting < letters.len() {
            letters.drain(items);
        } else {
            letters.splice(items.end..items.end, letters[items].to_vec());
        }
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
