//! Has the swarm shape a list as a whole: an array, or the fields of a repeated line.

use super::{Made, Maker, Stuck};
use crate::input::description::expression::{Expression, Id, Span};
use crate::input::description::model::{BlockId, Pair, RuleKind, WHOLE};
use crate::input::description::numerals;

impl Maker<'_, '_> {
    pub(super) fn array(&mut self, id: Id, length: &Expression, room: i128) -> Made {
        let variable = &self.model.variables[id];
        if let Some(count) = self.model.open_count(id) {
            self.single_number(count, room)?;
        }
        let length = self.count(length, variable.place)?;
        if length == 0 {
            return Ok(());
        }
        if variable.pattern().is_none() {
            let domain = self.model.domain(id);
            let span = match variable.links.is_positional {
                true => domain.before(self.model.list_start(id), &self.values),
                false => domain.exact(&self.values),
            };
            let mut column = self.column(id, length, span);
            self.meet_quotas(id, &mut column, span.least..=span.most)
                .ok_or(Stuck(variable.place))?;
            // An array may have millions of values, so one that needs no adjusting is written at once.
            if column.len() == length && !self.may_need_adjusting(id) {
                self.write_numbers(id, column);
                return Ok(());
            }
            self.planned[id] = column.into_iter();
        }
        let (start, room) = (self.text.len(), room / length as i128);
        self.items(
            &variable.own_rules,
            length,
            variable.place,
            |maker, index| {
                maker
                    .model
                    .enter(variable.position, index, &mut maker.values);
                maker.value(id, room).map(|()| None)
            },
        )?;
        // A sum or a hole in the bounds may have moved a value past its neighbour.
        if self.is_sorted(id) && !variable.is_linked() {
            let made = self.text.split_off(start);
            let read = |token| numerals::read(token, variable.places());
            let mut values: Vec<i128> = made.split(' ').filter_map(read).collect();
            self.sort(id, &mut values);
            self.write_numbers(id, values);
        }
        Ok(())
    }

    fn may_need_adjusting(&self, id: Id) -> bool {
        let is_sum = |kind: &RuleKind| matches!(kind, RuleKind::Sum { .. });
        self.is_redrawing
            || self.model.variables[id].is_linked()
            || !self.model.variables[id].limits.others.is_empty()
            || self.model.rule_kinds(id).any(is_sum)
    }

    fn write_numbers(&mut self, id: Id, values: Vec<i128>) {
        for value in values {
            self.write_number(id, value);
        }
    }

    /// Plans the values of the block's lines. For `one of` it returns the choice of each round.
    pub(super) fn plan(&mut self, index: BlockId, rounds: usize) -> Vec<usize> {
        let block = &self.model.blocks[index];
        let start = block.variables.start;
        let mut choices = Vec::new();
        if block.is_choice {
            let name = format!("the choice on line {}", block.place.line);
            let lines = 0..=block.steps.len() as i128 - 1;
            let column = self.swarm.column(&name, rounds, &lines);
            choices.extend(column.into_iter().map(|choice| choice as usize));
        }
        // The rounds of a table get one shape a column. The values of a test belong with each other
        // instead, and not with those of other tests.
        let variables = &self.model.variables[block.variables.clone()];
        let is_table = index != WHOLE && variables.iter().all(|variable| variable.size.is_none());
        for (position, line) in block.lines().enumerate() {
            let count = match block.is_choice {
                true => choices.iter().filter(|&&choice| choice == position).count(),
                false => rounds,
            };
            let mut ids: Vec<Id> = line.variables().collect();
            if let Some(pair) = block.pairs.iter().find(|pair| ids.contains(&pair.ends[1]))
                && self.plan_pairs(pair, count, start).is_some()
            {
                ids.retain(|id| !pair.ends.contains(id));
            }
            if let Some(ends) = self.plan_ranges(&ids, count, start) {
                ids.retain(|id| !ends.contains(id));
            }
            for id in ids {
                let variable = &self.model.variables[id];
                let needs_plan = is_table || self.is_sorted(id) || self.is_distinct(id);
                if needs_plan && variable.length.is_none() && variable.pattern().is_none() {
                    let span = self.model.domain(id).before(start, &self.values);
                    self.planned[id] = self.column(id, count, span).into_iter();
                }
            }
        }
        choices
    }

    /// Plans the ends of ranges that follow one another as one rising column, if the line has such
    /// ends, and returns them.
    fn plan_ranges(&mut self, ids: &[Id], count: usize, start: Id) -> Option<[Id; 2]> {
        let follows = |&left: &Id| Some([left, self.model.variables[left].links.follows?]);
        let ends = ids.iter().find_map(follows)?;
        let [left, right] = ends.map(|end| self.model.domain(end).before(start, &self.values));
        let (name, bounds) = (&self.model.variables[ends[0]].name, left.joined(right));
        let bounds = bounds.bounds().filter(|_| count > 0)?;
        let mut column = self.swarm.distinct_column(name, 2 * count, &bounds);
        // Where there are too few values, some ranges must be single points.
        column = column.into_iter().cycle().take(2 * count).collect();
        column.sort_unstable();
        for (side, end) in ends.into_iter().enumerate() {
            let values: Vec<i128> = column.iter().copied().skip(side).step_by(2).collect();
            self.planned[end] = values.into_iter();
        }
        Some(ends)
    }

    /// Plans both ends as the edges of a graph. `None` if there are too many nodes to number.
    fn plan_pairs(&mut self, pair: &Pair, count: usize, start: Id) -> Option<()> {
        let [one, other] = pair.ends;
        let span_of = |end| self.model.domain(end).before(start, &self.values);
        let span = span_of(one).joined(span_of(other));
        let nodes = usize::try_from(span.most.checked_sub(span.least)?.checked_add(1)?)
            .ok()
            .filter(|&nodes| nodes < usize::MAX / 2)?;
        let name = &self.model.variables[one].name;
        let mut pairs = self.swarm.pairs_of_indices(name, count, nodes, pair.rules);
        let limits = &self.model.variables[other].limits;
        let must_ascend = limits.least.iter().any(|(bound, _)| bound.mentions(one));
        let must_descend = !must_ascend && limits.most_mentions(one);
        for (first, second) in &mut pairs {
            if must_ascend && first > second || must_descend && first < second {
                std::mem::swap(first, second);
            }
        }
        if self.is_sorted(one) {
            pairs.sort_by_key(|pair| pair.0);
        }
        let value = |node: usize| span.least + node as i128;
        let values = pairs
            .into_iter()
            .map(|(first, second)| (value(first), value(second)));
        let (firsts, seconds): (Vec<i128>, Vec<i128>) = values.unzip();
        (self.planned[one], self.planned[other]) = (firsts.into_iter(), seconds.into_iter());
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
        self.sort(id, &mut column);
        // The most of the whole list stands for each item's own, so that `p_i < i` gives a chain.
        let variable = &self.model.variables[id];
        if variable.links.is_positional {
            let at_the_most = column.iter_mut().filter(|value| **value == span.most);
            at_the_most.for_each(|value| *value = variable.span.most);
        }
        column
    }

    /// Puts the values in the order that the variable's rules ask for, if any.
    fn sort(&self, id: Id, values: &mut [i128]) {
        for kind in self.model.rule_kinds(id) {
            match kind {
                RuleKind::Sorted { descends: false } => values.sort_unstable(),
                RuleKind::Sorted { descends: true } => values.sort_unstable_by(|a, b| b.cmp(a)),
                _ => {}
            }
        }
    }

    fn is_sorted(&self, id: Id) -> bool {
        let mut rule_kinds = self.model.rule_kinds(id);
        rule_kinds.any(|kind| matches!(kind, RuleKind::Sorted { .. }))
    }

    fn is_distinct(&self, id: Id) -> bool {
        let mut rule_kinds = self.model.rule_kinds(id);
        rule_kinds.any(|kind| matches!(kind, RuleKind::Distinct(ids) if ids.len() == 1))
    }
}
