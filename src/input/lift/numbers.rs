//! Fills the sites whose numbers are no sizes, and bends them to the rules.

use std::collections::HashSet;

use super::draft::Draft;
use super::report::{Block, Site};
use super::rules::{Rule, Total};
use super::script::{Key, Value};
use crate::input::shapes::{Bounds, uniform};

/// How often a value is drawn again, to make its line differ from the earlier ones.
const MOST_REDRAWS: usize = 64;

impl Draft<'_, '_> {
    pub fn numbers(&mut self, site: &Site) -> Vec<Value> {
        let (blocks, variable) = (self.blocks(site), self.variable(site));
        let rules = &self.plan.rules;
        let mut all = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            let Block {
                count,
                lines,
                bounds,
            } = block;
            let columns = count / lines.max(&1);
            let is_grid = *lines > 1 && columns > 1 && count % lines == 0;
            let mut values = if rules.has(site.key, &Rule::Distinct) {
                self.swarm.distinct_column(&variable, *count, bounds)
            } else if *count == 1 {
                vec![self.swarm.number(&variable, bounds)]
            } else if is_grid {
                self.swarm.grid(&variable, *lines, columns, bounds)
            } else {
                self.swarm.column(&variable, *count, bounds)
            };
            values.resize(*count, *bounds.start());
            for value in &mut values {
                *value = self.nudged(site.key, *value, bounds);
            }
            let symbols: Vec<i128> = bounds.clone().take(8).collect();
            self.mark_cells(site.key, &mut values, columns.max(1), &symbols);
            self.keep_sum(site.key, &mut values, bounds, (index, blocks.len()));
            self.keep_order(site.key, &mut values);
            all.extend(values.into_iter().map(Value::Number));
        }
        all
    }

    /// For a site that takes only the values of a list.
    pub fn listed(&mut self, site: &Site) -> Vec<Value> {
        let rules = &self.plan.rules;
        let listed = rules.among(site.key).into_iter().flatten();
        let choices: Vec<&Value> = listed
            .filter(|&value| Some(value) != rules.sentinel(site.key))
            .collect();
        let (variable, places) = (self.variable(site), 0..=choices.len().max(1) as i128 - 1);
        let mut values = Vec::new();
        for block in self.blocks(site) {
            let mut drawn = match block.count {
                1 => vec![uniform(self.swarm.rng(), &places)],
                count if rules.has(site.key, &Rule::Distinct) => {
                    self.swarm.distinct_column(&variable, count, &places)
                }
                count => self.swarm.column(&variable, count, &places),
            };
            drawn.resize(block.count, 0);
            let chosen = drawn
                .iter()
                .filter_map(|&place| choices.get(place as usize));
            values.extend(chosen.map(|&value| value.clone()));
        }
        values
    }

    /// The nearest value that the rules about single values allow.
    pub fn nudged(&self, key: Key, mut value: i128, bounds: &Bounds) -> i128 {
        for rule in self.plan.rules.of(key) {
            let (lower, higher) = match *rule {
                Rule::Remainder { divisor, remainder } => {
                    let lower = value - (value - remainder).rem_euclid(divisor);
                    (lower, lower + divisor)
                }
                Rule::Not(banned) | Rule::Sentinel(Value::Number(banned)) if value == banned => {
                    (value + 1, value - 1)
                }
                _ => continue,
            };
            value = if bounds.contains(&lower) {
                lower
            } else {
                higher
            };
        }
        value
    }

    pub fn keep_order<T: Ord>(&self, key: Key, values: &mut [T]) {
        if self.plan.rules.has(key, &Rule::Ascending) {
            values.sort_unstable();
        } else if self.plan.rules.has(key, &Rule::Descending) {
            values.sort_unstable_by(|left, right| right.cmp(left));
        }
    }

    /// `place` says which block this is, and of how many.
    pub fn keep_sum(&self, key: Key, values: &mut [i128], bounds: &Bounds, place: (usize, usize)) {
        let (least, most) = (*bounds.start(), *bounds.end());
        for rule in self.plan.rules.of(key) {
            let (Rule::SumAtMost(total) | Rule::SumIs(total)) = rule else {
                continue;
            };
            let total = match *total {
                Total::Fixed(total) => total,
                Total::ValueOf(other) => self.value_for(other, place.0, place.1).unwrap_or(0),
            };
            // Both count from where every value is at its least.
            let wanted = (total - least * values.len() as i128).max(0);
            let has: i128 = values.iter().map(|value| value - least).sum();
            if has > wanted {
                for value in values.iter_mut() {
                    *value = least + (*value - least).saturating_mul(wanted) / has;
                }
            }
            if has > wanted || matches!(rule, Rule::SumIs(_)) {
                let mut lacking = total - values.iter().sum::<i128>();
                for value in values.iter_mut() {
                    let added = lacking.min(most - *value).max(0);
                    (*value, lacking) = (*value + added, lacking - added);
                }
            }
        }
    }

    /// Keeps the rules about the cells of a grid. `symbols` are some that a cell may hold.
    pub fn mark_cells(&mut self, key: Key, cells: &mut [i128], columns: usize, symbols: &[i128]) {
        let rules = &self.plan.rules;
        let rows = cells.len() / columns;
        let is_unique = |symbol: i128| rules.has(key, &Rule::Once(symbol));
        let common: Vec<i128> = symbols
            .iter()
            .copied()
            .filter(|&symbol| !is_unique(symbol))
            .collect();
        for cell in cells.iter_mut().filter(|cell| is_unique(**cell)) {
            let stand_by = common.get(cell.unsigned_abs() as usize % common.len().max(1));
            *cell = stand_by.copied().unwrap_or(*cell);
        }
        for rule in rules.of(key) {
            for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
                let is_border = row == 0 || column == 0 || row + 1 == rows || column + 1 == columns;
                cells[row * columns + column] = match *rule {
                    Rule::Symmetric if rows == columns => {
                        cells[row.min(column) * columns + row.max(column)]
                    }
                    Rule::Diagonal(symbol) if row == column => symbol,
                    Rule::Border(symbol) if is_border => symbol,
                    Rule::Diagonal(_) | Rule::Border(_) => continue,
                    _ => break,
                };
            }
        }
        // The two ends come first, since a start and a goal there are far apart.
        let mut places = vec![0, cells.len().saturating_sub(1)];
        let has_border = rules.of(key).any(|rule| matches!(rule, Rule::Border(_)));
        let mut taken = Vec::new();
        for rule in rules.of(key) {
            let (&Rule::Once(symbol) | &Rule::Somewhere(symbol)) = rule else {
                continue;
            };
            if has_border || self.swarm.rng().percent(50) {
                places.clear();
            }
            let rng = self.swarm.rng();
            let mut anywhere =
                (0..MOST_REDRAWS).map(|_| match has_border && rows > 2 && columns > 2 {
                    true => rng.within(1..=rows - 2) * columns + rng.within(1..=columns - 2),
                    false => rng.below(cells.len()),
                });
            let place = places
                .pop()
                .or_else(|| anywhere.find(|place| !taken.contains(place)));
            if let Some(place) = place.filter(|&place| place < cells.len()) {
                cells[place] = symbol;
                taken.push(place);
            }
        }
    }

    /// Changes this site's values, and then those before it, until no two lines are the same.
    pub fn keep_rows_distinct(&mut self, site: &Site, values: &mut [Value]) {
        let others = self.plan.rules.of(site.key).find_map(|rule| match rule {
            Rule::DistinctWith(others) => Some(others),
            _ => None,
        });
        let Some(others) = others else {
            return;
        };
        let other_bounds: Vec<Option<Vec<Block>>> = others
            .iter()
            .map(|&key| self.report.site(key).filter(|site| !site.is_word()))
            .map(|other| other.map(|other| self.blocks(other)))
            .collect();
        let mut start = 0;
        for (place, block) in self.blocks(site).iter().enumerate() {
            let mut seen = HashSet::new();
            for index in start..values.len().min(start + block.count) {
                for redraw in 0..MOST_REDRAWS {
                    let row = others
                        .iter()
                        .map(|&key| self.script.values(key).get(index).cloned());
                    if seen.insert((row.collect::<Vec<_>>(), values[index].clone()))
                        || site.is_word()
                    {
                        break;
                    }
                    values[index] = Value::Number(uniform(self.swarm.rng(), &block.bounds));
                    for (&key, blocks) in others.iter().zip(&other_bounds).filter(|_| redraw > 1) {
                        let block = blocks.as_ref().and_then(|blocks| blocks.get(place));
                        if let Some((value, block)) =
                            self.script.track(key).values.get_mut(index).zip(block)
                        {
                            *value = Value::Number(uniform(self.swarm.rng(), &block.bounds));
                        }
                    }
                }
            }
            start += block.count;
        }
    }
}
