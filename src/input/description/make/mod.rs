//! Makes an input by following the layout, with every choice taken from a swarm.

mod grids;
mod lists;
mod numbers;
mod quotas;
mod words;

use std::collections::HashSet;

use super::bytes::{INPUT_LIMIT, LARGEST_CASE};
use super::error::Place;
use super::expression::{Expression, Id};
use super::memory::Memory;
use super::model::{Block, BlockId, Ending, Field, Line, Model, RuleId, RuleKind, Step, WHOLE};
use super::tally::key_of;
use super::text::end_line;
use crate::input::shapes::Swarm;

/// The choices so far leave no way to meet the constraint at this place.
pub(super) struct Stuck(pub Place);

/// How often one test is made again after getting stuck.
const MOST_RETRIES: usize = 12;

type Made<T = ()> = Result<T, Stuck>;

/// The result is legal unless the constraints are entangled in an unusual way; the caller checks.
pub(super) fn make(model: &Model, swarm: &mut Swarm<'_>) -> Made<String> {
    let variables = model.variables.len();
    let room = if swarm.has_genes() {
        INPUT_LIMIT
    } else {
        LARGEST_CASE
    };
    let mut maker = Maker {
        model,
        swarm,
        text: String::new(),
        values: vec![0; variables],
        keys: vec![0; variables],
        planned: vec![Vec::new().into_iter(); variables],
        known_words: vec![Vec::new(); variables],
        lists: vec![List::default(); model.rules.len()],
        memory: Memory::default(),
        is_redrawing: false,
    };
    maker.block(WHOLE, room)?;
    Ok(maker.text)
}

struct Maker<'a, 'b> {
    model: &'a Model,
    swarm: &'a mut Swarm<'b>,
    text: String,
    values: Vec<i128>,
    /// The same as `values`, but with a word's hash in place of its length.
    keys: Vec<i128>,
    /// For each variable, what the swarm has planned for the rest of its list.
    planned: Vec<std::vec::IntoIter<i128>>,
    known_words: Vec<Vec<String>>,
    /// The progress of each rule's list.
    lists: Vec<List>,
    memory: Memory,
    /// Whether the item is being made again because it was a repeat. The plan is then ignored.
    is_redrawing: bool,
}

/// How far a rule's list has come.
#[derive(Clone, Default)]
struct List {
    seen: HashSet<u64>,
    sum: i128,
    /// How many items come after the one that is being made.
    later_items: usize,
}

impl<'a> Maker<'a, '_> {
    fn count(&self, count: &Expression, place: Place) -> Made<usize> {
        (count.count(&self.values))
            .filter(|&count| count as i128 <= INPUT_LIMIT)
            .ok_or(Stuck(place))
    }

    /// Makes a block. Here and below, `room` is the bytes that sizes are chosen to fit, if their
    /// bounds allow.
    fn block(&mut self, index: BlockId, room: i128) -> Made {
        let block = &self.model.blocks[index];
        if let Ending::Open { count, .. } = block.ending {
            self.single_number(count, room)?;
        }
        let rounds = self.count(&block.count, block.place)?;
        if rounds > 0 && !self.grid(index, rounds)? {
            let choices = self.plan(index, rounds);
            let end = self.text.len() as i128 + room;
            self.items(&block.rules, rounds, block.place, |maker, round| {
                maker.model.enter(block.position, round, &mut maker.values);
                let room = (end - maker.text.len() as i128) / (rounds - round) as i128;
                match choices.get(round) {
                    Some(&choice) => maker.choice(block, choice, room).map(Some),
                    None => maker.round(index, room).map(|()| None),
                }
            })?;
        }
        if let Some(last) = block.ending.last_line() {
            self.text.extend([last, "\n"]);
        }
        Ok(())
    }

    /// Makes the items of a list, and makes one again if a rule forbids it as a repeat. `item`
    /// returns the line that it chose, if it had a choice.
    fn items(
        &mut self,
        rules: &[RuleId],
        count: usize,
        place: Place,
        mut item: impl FnMut(&mut Self, usize) -> Made<Option<&'a Line>>,
    ) -> Made {
        for &rule in rules {
            self.lists[rule] = List::default();
        }
        // This many redraws find the last free value of a list that takes every value.
        let mut redraws_left = 20 * count + 200;
        let was_redrawing = self.is_redrawing;
        for index in 0..count {
            let start = self.text.len();
            for &rule in rules {
                self.lists[rule].later_items = count - 1 - index;
            }
            loop {
                let line = item(self, index)?;
                let Err(repeat) = self.record(rules, line) else {
                    break;
                };
                redraws_left = redraws_left.checked_sub(1).ok_or(repeat)?;
                self.text.truncate(start);
                self.is_redrawing = true;
            }
            self.is_redrawing = was_redrawing;
            match self.text.len() {
                end if end as i128 > INPUT_LIMIT => return Err(Stuck(place)),
                // An item that writes nothing would be followed only by others like it.
                end if end == start => break,
                _ => {}
            }
        }
        Ok(())
    }

    /// Records the item that was just made under the rules of its list. It fails if the item is a
    /// repeat.
    fn record(&mut self, rules: &[RuleId], line: Option<&Line>) -> Made {
        let rules = rules.iter().map(|&index| (index, &self.model.rules[index]));
        let rules = rules
            .filter(|(_, rule)| line.is_none_or(|line| line.variables().any(|id| id == rule.last)));
        for (index, rule) in rules.clone() {
            if let RuleKind::Distinct(ids) = &rule.kind
                && self.lists[index].seen.contains(&key_of(ids, &self.keys))
            {
                return Err(Stuck(rule.place));
            }
        }
        for (index, rule) in rules {
            let list = &mut self.lists[index];
            match &rule.kind {
                RuleKind::Distinct(ids) => list.seen.extend([key_of(ids, &self.keys)]),
                RuleKind::Sum { term, .. } => {
                    let term = term.value(&self.values).unwrap_or(0);
                    list.sum = list.sum.saturating_add(term);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Makes one round. A test that gets stuck is made again alone, because among thousands of
    /// tests some always would.
    fn round(&mut self, index: BlockId, room: i128) -> Made {
        let (block, start) = (&self.model.blocks[index], self.text.len());
        let mut retries_left = MOST_RETRIES;
        while let Err(stuck) = self.steps(block, room) {
            if block.parent != Some(WHOLE) || retries_left == 0 {
                return Err(stuck);
            }
            retries_left -= 1;
            self.text.truncate(start);
        }
        Ok(())
    }

    fn steps(&mut self, block: &Block, room: i128) -> Made {
        let end = self.text.len() as i128 + room;
        block.steps.iter().try_for_each(|step| match step {
            Step::Line(line) => self.line(line, room),
            Step::Block(inner) => self.block(*inner, end - self.text.len() as i128),
        })
    }

    /// Makes the planned line of a `one of`, or the next that is possible. For example, `l < r` is
    /// impossible when there is one index.
    fn choice(&mut self, block: &'a Block, planned: usize, room: i128) -> Made<&'a Line> {
        let start = self.text.len();
        for line in block.lines().cycle().skip(planned).take(block.steps.len()) {
            if self.line(line, room).is_ok() {
                return Ok(line);
            }
            self.text.truncate(start);
        }
        Err(Stuck(block.place))
    }

    fn line(&mut self, line: &Line, room: i128) -> Made {
        let start = self.text.len();
        for field in &line.fields {
            match *field {
                Field::Literal(ref literal) => self.text.extend([literal, " "]),
                Field::Variable(id) => match &self.model.variables[id].length {
                    Some(length) => self.array(id, length, room)?,
                    None => self.value(id, room)?,
                },
            }
        }
        end_line(&mut self.text, start);
        Ok(())
    }

    fn value(&mut self, id: Id, room: i128) -> Made {
        self.memory.recall(self.model, id, &mut self.values);
        match self.model.variables[id].pattern() {
            Some(pattern) => self.word(id, pattern, room)?,
            None => {
                let value = self.single_number(id, room)?;
                self.write_number(id, value);
            }
        }
        self.memory.remember(self.model, id, &self.values);
        Ok(())
    }
}
