//! Has the swarm shape a list as a whole: an array, a grid, or the fields of a repeated line.

use super::{Made, Maker, Stuck};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::input::end_line;
use crate::input::description::model::{BlockId, Demand, Pair, WHOLE};

impl Maker<'_, '_> {
    pub(super) fn array(&mut self, id: Id, length: &Expression, room: i128) -> Made {
        let variable = &self.model.variables[id];
        let length = self.count(length, variable.place)?;
        if length == 0 {
            return Ok(());
        }
        if variable.pattern().is_none() {
            let span = self.model.leeway(id).exact(&self.values);
            let mut column = self.column(id, length, span);
            if !self.meet_quotas(id, &mut column, span.least..=span.most) {
                return Err(Stuck(variable.place));
            }
            // Nothing can come between such values and the text, and they may be millions.
            let is_sum =
                |&rule: &usize| matches!(self.model.rules[rule].demand, Demand::Sum { .. });
            if column.len() == length
                && variable.limits.others.is_empty()
                && !variable.rules.iter().any(is_sum)
                && !self.is_drawing_again
            {
                column
                    .into_iter()
                    .for_each(|value| self.write_number(id, value));
                return Ok(());
            }
            self.wishes[id] = column.into_iter();
        }
        let (start, room) = (self.text.len(), room / length as i128);
        self.items(&variable.own_rules, length, variable.place, |maker, _| {
            maker.value(id, room).map(|()| None)
        })?;
        // A sum or a hole in the bounds may have moved a value past its neighbour.
        if self.is_sorted(id) {
            let made = self.text.split_off(start);
            let read = |token| crate::input::description::numerals::read(token, variable.places());
            let mut values: Vec<i128> = made.split(' ').filter_map(read).collect();
            values.sort_unstable();
            values
                .into_iter()
                .for_each(|value| self.write_number(id, value));
        }
        Ok(())
    }

    /// Says whether the block is one, and so has been made.
    pub(super) fn grid(&mut self, block: BlockId, rows: usize) -> Made<bool> {
        let Some((id, width)) = self.model.grid(block) else {
            return Ok(false);
        };
        let variable = &self.model.variables[id];
        let is_count =
            |&rule: &usize| matches!(self.model.rules[rule].demand, Demand::Count { .. });
        let width = self.count(width, variable.place)?;
        if width == 0 || !variable.rules.iter().all(is_count) {
            return Ok(false);
        }
        let stuck = || Stuck(variable.place);
        if rows as i128 * width as i128 > crate::input::description::volume::INPUT_LIMIT {
            return Err(stuck());
        }
        if let Some(alphabet) = variable.pattern().and_then(|pattern| pattern.alphabet()) {
            let common = self.common_letters(id, alphabet, rows * width);
            let mut cells =
                self.swarm
                    .grid(&variable.name, rows, width, &(0..=common.len() as i128 - 1));
            cells
                .iter_mut()
                .for_each(|cell| *cell = common[*cell as usize] as i128);
            if !self.meet_quotas(
                id,
                &mut cells,
                alphabet.iter().map(|&letter| letter as i128),
            ) {
                return Err(stuck());
            }
            for row in cells.chunks(width) {
                self.text
                    .extend(row.iter().map(|&code| char::from(code as u8)));
                self.text.push('\n');
            }
            return Ok(true);
        }
        let span = self.model.leeway(id).exact(&self.values);
        let mut cells = self.swarm.grid(
            &variable.name,
            rows,
            width,
            &span.bounds().ok_or_else(stuck)?,
        );
        if !self.meet_quotas(id, &mut cells, span.least..=span.most) {
            return Err(stuck());
        }
        for row in cells.chunks(width) {
            let start = self.text.len();
            for &cell in row {
                let value = match variable.limits.others.is_empty() {
                    true => cell,
                    false => self
                        .model
                        .leeway(id)
                        .settle(cell, span, &self.values)
                        .ok_or_else(stuck)?,
                };
                self.write_number(id, value);
            }
            end_line(&mut self.text, start);
        }
        Ok(true)
    }

    /// Plans the values of the block's lines. For `one of` it returns the choice of each round.
    pub(super) fn plan(&mut self, index: BlockId, rounds: usize) -> Vec<usize> {
        let block = &self.model.blocks[index];
        let start = block.variables.start;
        let mut choices = Vec::new();
        if block.is_choice {
            let name = format!("the choice on line {}", block.place.line);
            let column = self
                .swarm
                .column(&name, rounds, &(0..=block.steps.len() as i128 - 1));
            choices.extend(column.into_iter().map(|choice| choice as usize));
        }
        // The single values of a test belong with each other, and not with those of other tests.
        let variables = &self.model.variables[block.variables.clone()];
        let is_table = index != WHOLE && variables.iter().all(|variable| variable.size.is_none());
        for (position, line) in block.lines().enumerate() {
            let count = match block.is_choice {
                true => choices.iter().filter(|&&choice| choice == position).count(),
                false => rounds,
            };
            let pair = block
                .pairs
                .iter()
                .find(|pair| line.variables().any(|id| id == pair.ends[1]));
            let paired = pair.filter(|pair| self.plan_pairs(pair, count, start).is_some());
            for id in line
                .variables()
                .filter(|id| paired.is_none_or(|pair| !pair.ends.contains(id)))
            {
                let variable = &self.model.variables[id];
                let needs_plan = is_table || self.is_sorted(id) || self.is_distinct(id);
                if needs_plan && variable.length.is_none() && variable.pattern().is_none() {
                    let span = self.model.leeway(id).before(start, &self.values);
                    self.wishes[id] = self.column(id, count, span).into_iter();
                }
            }
        }
        choices
    }

    fn plan_pairs(&mut self, pair: &Pair, count: usize, start: Id) -> Option<()> {
        let [one, other] = pair.ends;
        let span_of = |end| self.model.leeway(end).before(start, &self.values);
        let span = span_of(one).joined(span_of(other));
        let nodes = usize::try_from(span.most.checked_sub(span.least)?.checked_add(1)?)
            .ok()
            .filter(|&nodes| nodes < usize::MAX / 2)?;
        let name = &self.model.variables[one].name;
        let pairs = self.swarm.pairs_of_indices(name, count, nodes, pair.rules);
        let limits = &self.model.variables[other].limits;
        let [ascends, descends] = [&limits.least, &limits.most]
            .map(|bounds| bounds.iter().any(|(bound, _)| bound.mentions(one)));
        let in_order = |(first, second): (usize, usize)| {
            let is_swapped = if first < second {
                descends && !ascends
            } else {
                ascends
            };
            let (first, second) = if is_swapped {
                (second, first)
            } else {
                (first, second)
            };
            (span.least + first as i128, span.least + second as i128)
        };
        let mut pairs: Vec<(i128, i128)> = pairs.into_iter().map(in_order).collect();
        if self.is_sorted(one) {
            pairs.sort_by_key(|pair| pair.0);
        }
        let (firsts, seconds): (Vec<i128>, Vec<i128>) = pairs.into_iter().unzip();
        (self.wishes[one], self.wishes[other]) = (firsts.into_iter(), seconds.into_iter());
        Some(())
    }

    fn column(&mut self, id: Id, count: usize, span: Span) -> Vec<i128> {
        let name = &self.model.variables[id].name;
        let mut column = match span.bounds().filter(|_| count > 0) {
            None => Vec::new(),
            Some(bounds) if self.is_distinct(id) => {
                self.swarm.distinct_column(name, count, &bounds)
            }
            Some(bounds) => self.swarm.column(name, count, &bounds),
        };
        if self.is_sorted(id) {
            column.sort_unstable();
        }
        column
    }

    fn is_sorted(&self, id: Id) -> bool {
        self.demands(id)
            .any(|demand| matches!(demand, Demand::Sorted))
    }

    fn is_distinct(&self, id: Id) -> bool {
        self.demands(id)
            .any(|demand| matches!(demand, Demand::Distinct(ids) if ids.len() == 1))
    }

    pub(super) fn demands(&self, id: Id) -> impl Iterator<Item = &Demand> {
        self.model.variables[id]
            .rules
            .iter()
            .map(|&rule| &self.model.rules[rule].demand)
    }
}
