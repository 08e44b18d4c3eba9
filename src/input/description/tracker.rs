//! Holds the values of an input to their constraints, one value at a time. Checking an input and
//! listing all inputs both use it, so they agree on what is legal.

use std::mem::take;

use super::comparison::Comparison;
use super::error::Place;
use super::expression::Id;
use super::memory::Memory;
use super::model::{Model, RuleId};
use super::tally::{Tally, key};

pub(super) struct Tracker<'a> {
    model: &'a Model,
    /// The lines of the description whose constraints do not count.
    waived: &'a [usize],
    /// Each variable's latest value, or its length if it is a word.
    pub values: Vec<i128>,
    /// The same, but with a word's hash in place of its length.
    keys: Vec<i128>,
    /// One for each rule.
    tallies: Vec<Tally>,
    memory: Memory,
}

/// The constraint that a value breaks.
pub(super) enum Broken<'a> {
    Comparison(&'a Comparison),
    Rule { place: Place, cause: &'static str },
}

impl<'a> Tracker<'a> {
    pub fn new(model: &'a Model, waived: &'a [usize]) -> Self {
        Self {
            model,
            waived,
            values: vec![0; model.variables.len()],
            keys: vec![0; model.variables.len()],
            tallies: model.rules.iter().map(|_| Tally::default()).collect(),
            memory: Memory::default(),
        }
    }

    pub fn applies(&self, constraint: Place) -> bool {
        !self.waived.contains(&constraint.line)
    }

    /// Readies it for another input.
    pub fn reset(&mut self) {
        self.values.fill(0);
        self.tallies.fill_with(Tally::default);
    }

    /// Begins the item of a list that has this index.
    pub fn enter(&mut self, position: Option<Id>, index: usize) {
        self.model.enter(position, index, &mut self.values);
    }

    /// Fetches the items that the variable's next value is compared with.
    pub fn recall(&mut self, id: Id) {
        self.memory.recall(self.model, id, &mut self.values);
    }

    /// Takes in a token of the input. `value` is its number, or its length if it is a word.
    pub fn token(&mut self, id: Id, value: i128, token: &str) -> Result<(), Broken<'a>> {
        let variable = &self.model.variables[id];
        let is_compared_word = variable.pattern().is_some() && !variable.rules.is_empty();
        self.keys[id] = if is_compared_word {
            key(token).into()
        } else {
            value
        };
        self.accept(id, value, token)
    }

    /// Takes in the length of a list with an open ending, which has no token.
    pub fn hidden_count(&mut self, id: Id, count: i128) -> Result<(), Broken<'a>> {
        self.accept(id, count, "")
    }

    fn accept(&mut self, id: Id, value: i128, token: &str) -> Result<(), Broken<'a>> {
        let (model, variable) = (self.model, &self.model.variables[id]);
        self.values[id] = value;
        self.memory.remember(model, id, &self.values);
        let fails = |check: &&Comparison| !check.holds(&self.values) && self.applies(check.place);
        if let Some(check) = variable.checks.iter().find(fails) {
            return Err(Broken::Comparison(check));
        }
        for &index in &variable.rules {
            let (rule, place) = (&model.rules[index], model.rules[index].place);
            if rule.last == id && self.applies(place) {
                let added = self.tallies[index].add(model, rule, &self.values, &self.keys, token);
                added.map_err(|cause| Broken::Rule { place, cause })?;
            }
        }
        Ok(())
    }

    /// Ends a list. The error tells which of its rules the list as a whole breaks, and how.
    pub fn end_list(&mut self, rules: &[RuleId]) -> Result<(), (Place, String)> {
        rules.iter().try_for_each(|&index| {
            let (rule, tally) = (&self.model.rules[index], take(&mut self.tallies[index]));
            match tally.finish(rule, &self.values) {
                Err(cause) if self.applies(rule.place) => Err((rule.place, cause)),
                _ => Ok(()),
            }
        })
    }
}
