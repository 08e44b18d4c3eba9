//! Shrinks an input by its structure: this file chooses the edits, from the boldest to the finest.

use std::ops::Range;

use super::edit::{self, Change, EVERY_VALUE, Edit, Lowering, Part};
use super::expression::Id;
use super::model::Source;
use super::{Description, check};
use crate::input::{Halt, Probe, ShrinkPass};

/// Up to this many things are tried one by one.
const FEW: usize = 128;

/// More things than `FEW` are tried in at most this many pieces, so that the budget lasts.
const MOST_PIECES: usize = 8;

impl ShrinkPass for Description {
    fn propose(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        let Some(stats) = stats(self, probe.best()) else {
            return Ok(());
        };
        let mut search = Search {
            description: self,
            probe,
            stats,
            gains: 0,
        };
        let stages = [
            Search::halve,
            Search::flatten,
            Search::cut,
            Search::simplify,
        ];
        loop {
            let gains = search.gains;
            for stage in stages {
                let variables = &self.model.variables;
                let mut chosen = (0..variables.len()).filter(|&id| variables[id].is_chosen());
                chosen.try_for_each(|id| stage(&mut search, id))?;
            }
            if search.gains == gains {
                return Ok(());
            }
        }
    }
}

/// What the best input holds of one variable.
#[derive(Clone, Default)]
pub(super) struct Stats {
    count: usize,
    /// The largest of the values, or of the words' lengths.
    largest: usize,
    /// The values themselves, but only of a hidden count, which the input does not show.
    pub values: Vec<i128>,
}

/// The statistics of each variable, or `None` if the input is illegal.
pub(super) fn stats(description: &Description, input: &str) -> Option<Vec<Stats>> {
    let variables = &description.model.variables;
    let mut stats = vec![Stats::default(); variables.len()];
    let checked = check::check(description, input, &mut |id, value, _| {
        let own = &mut stats[id];
        own.count += 1;
        own.largest = own.largest.max(value.clamp(0, i64::MAX.into()) as usize);
        own.values
            .extend((variables[id].source == Source::OpenCount).then_some(value));
    });
    checked.ok().map(|()| stats)
}

struct Search<'a> {
    description: &'a Description,
    probe: &'a mut dyn Probe,
    stats: Vec<Stats>,
    gains: u64,
}

impl Search<'_> {
    /// Says whether the edit gave a new best.
    fn attempt(
        &mut self,
        variable: Id,
        values: Range<usize>,
        change: Change<'_>,
    ) -> Result<bool, Halt> {
        self.probe.check()?;
        let best = self.probe.best();
        let edit = Edit {
            variable,
            values,
            change,
        };
        let hidden_counts = |id: Id| &self.stats[id].values[..];
        let candidate = edit::apply(&self.description.model, best, &hidden_counts, &[edit]);
        let Some(candidate) =
            candidate.filter(|candidate| candidate != best && candidate.len() <= best.len())
        else {
            return Ok(false);
        };
        let Some(stats) = stats(self.description, &candidate) else {
            return Ok(false);
        };
        let is_gain = self.probe.fails(&candidate)? && self.probe.best() == candidate;
        if is_gain {
            self.stats = stats;
            self.gains += 1;
        }
        Ok(is_gain)
    }

    fn is_word(&self, id: Id) -> bool {
        self.description.model.variables[id].pattern().is_some()
    }

    fn can_be_cut(&self, id: Id) -> bool {
        let variable = &self.description.model.variables[id];
        variable
            .pattern()
            .map_or(variable.size.is_some(), |pattern| pattern.width().is_none())
    }

    fn can_be_lowered(&self, id: Id) -> bool {
        !self.is_word(id) && !self.can_be_cut(id)
    }

    fn halve(&mut self, id: Id) -> Result<(), Halt> {
        let half = |index| Change::Cut(Part::Piece { index, of: 2 });
        while self.can_be_cut(id)
            && (self.attempt(id, EVERY_VALUE, half(1))?
                || self.attempt(id, EVERY_VALUE, half(0))?)
        {}
        Ok(())
    }

    /// Makes all the values of a variable simple at once.
    fn flatten(&mut self, id: Id) -> Result<(), Halt> {
        if self.is_word(id) {
            self.attempt(id, EVERY_VALUE, Change::Blank(Part::WHOLE))?;
        } else if self.can_be_lowered(id)
            && !self.attempt(id, EVERY_VALUE, Change::Lower(Lowering::Near(0)))?
        {
            while self.attempt(id, EVERY_VALUE, Change::Lower(Lowering::Share(1)))? {}
        }
        Ok(())
    }

    fn cut(&mut self, id: Id) -> Result<(), Halt> {
        if !self.can_be_cut(id) {
            return Ok(());
        }
        for values in self.one_by_one(id) {
            let mut items = self.stats[id].largest.next_power_of_two() / 2;
            while items > 0 {
                if !self.attempt(id, values.clone(), Change::Cut(Part::Last(items)))? {
                    items /= 2;
                }
            }
            for part in pieces(self.stats[id].largest) {
                self.attempt(id, values.clone(), Change::Cut(part))?;
            }
        }
        Ok(())
    }

    fn simplify(&mut self, id: Id) -> Result<(), Halt> {
        let Stats { count, largest, .. } = self.stats[id];
        let is_word = self.is_word(id);
        if !is_word && !self.can_be_lowered(id) {
            return Ok(());
        }
        let simplest = if is_word {
            Change::Blank(Part::WHOLE)
        } else {
            Change::Lower(Lowering::Near(0))
        };
        for part in pieces(count) {
            self.attempt(id, part.of(count), simplest)?;
        }
        for values in self.one_by_one(id) {
            if !is_word {
                self.lower(id, values)?;
                continue;
            }
            for part in pieces(largest) {
                self.attempt(id, values.clone(), Change::Blank(part))?;
            }
        }
        Ok(())
    }

    fn lower(&mut self, id: Id, values: Range<usize>) -> Result<(), Halt> {
        let mut lower = |lowering| self.attempt(id, values.clone(), Change::Lower(lowering));
        for distance in 0..3 {
            if lower(Lowering::Near(distance))? {
                return Ok(());
            }
        }
        while lower(Lowering::Share(1))? {}
        // If the solver passes on one less, the value is at a threshold, and a search below it
        // would be wasted.
        if lower(Lowering::ByOne)? {
            for halvings in 2..120 {
                while lower(Lowering::Share(halvings))? {}
            }
        }
        Ok(())
    }

    /// Each of the variable's values alone if they are few, and otherwise all together.
    fn one_by_one(&self, id: Id) -> Vec<Range<usize>> {
        match self.stats[id].count {
            count if count <= FEW => (0..count).map(|ordinal| ordinal..ordinal + 1).collect(),
            _ => vec![EVERY_VALUE],
        }
    }
}

/// Divides a length into halves, quarters and so on. Later pieces come first, so that a cut leaves
/// the earlier ones in place.
fn pieces(length: usize) -> impl Iterator<Item = Part> {
    let most = if length <= FEW {
        length.next_power_of_two()
    } else {
        MOST_PIECES
    };
    let divisions = (1..=most.ilog2()).map(move |halvings| length.min(1 << halvings));
    divisions.flat_map(|of| (0..of).rev().map(move |index| Part::Piece { index, of }))
}
