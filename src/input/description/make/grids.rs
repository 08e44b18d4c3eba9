//! A block whose rounds are the rows of a grid. The swarm shapes all of its cells at once.

use super::quotas::{codes, letters};
use super::{Made, Maker, Stuck};
use crate::input::description::bytes::{INPUT_LIMIT, LARGEST_CASE};
use crate::input::description::expression::Id;
use crate::input::description::model::{BlockId, RuleKind};
use crate::input::description::pattern::Pattern;
use crate::input::description::text::end_line;

const CELLS_OF_A_TILE: usize = 1 << 20;

impl Maker<'_, '_> {
    /// Makes the block if it is a grid, and says whether it was.
    pub(super) fn grid(&mut self, block: BlockId, rows: usize) -> Made<bool> {
        let Some((id, width)) = self.model.grid(block) else {
            return Ok(false);
        };
        let variable = &self.model.variables[id];
        if variable.is_linked() || !width.precedes(self.model.blocks[block].variables.start) {
            return Ok(false);
        }
        let width = self.count(width, variable.place)?;
        let is_count = |kind: &RuleKind| matches!(kind, RuleKind::Count { .. });
        if width == 0 || !self.model.rule_kinds(id).all(is_count) {
            return Ok(false);
        }
        let made = match variable.pattern().and_then(Pattern::alphabet) {
            _ if rows as i128 * width as i128 > INPUT_LIMIT => None,
            Some(alphabet) => self.letter_grid(id, rows, width, alphabet),
            None => self.number_grid(id, rows, width),
        };
        made.map(|()| true).ok_or(Stuck(variable.place))
    }

    fn letter_grid(&mut self, id: Id, rows: usize, width: usize, alphabet: &[char]) -> Option<()> {
        let name = &self.model.variables[id].name;
        let common = self.common_letters(id, alphabet, rows * width);
        let indices = 0..=common.len() as i128 - 1;
        // Each cell takes 16 bytes while it is shaped, so a huge grid repeats its first rows.
        let is_huge = (rows * width) as i128 > LARGEST_CASE;
        let shaped_rows = match is_huge && self.model.variables[id].rules.is_empty() {
            true => CELLS_OF_A_TILE.div_ceil(width),
            false => rows,
        };
        let mut cells = self.swarm.grid(name, shaped_rows, width, &indices);
        for cell in &mut cells {
            *cell = common[*cell as usize] as i128;
        }
        self.meet_quotas(id, &mut cells, codes(alphabet))?;
        let lines: Vec<String> = cells
            .chunks(width)
            .map(|row| letters(row).collect())
            .collect();
        for line in lines.iter().cycle().take(rows) {
            self.text.extend([line, "\n"]);
        }
        Some(())
    }

    fn number_grid(&mut self, id: Id, rows: usize, width: usize) -> Option<()> {
        let (variable, domain) = (&self.model.variables[id], self.model.domain(id));
        let span = domain.exact(&self.values);
        let mut cells = self
            .swarm
            .grid(&variable.name, rows, width, &span.bounds()?);
        self.meet_quotas(id, &mut cells, span.least..=span.most)?;
        for row in cells.chunks(width) {
            let start = self.text.len();
            for &cell in row {
                let value = match variable.limits.others.is_empty() {
                    true => cell,
                    false => domain.nearest_allowed(cell, span, &self.values)?,
                };
                self.write_number(id, value);
            }
            end_line(&mut self.text, start);
        }
        Some(())
    }
}
