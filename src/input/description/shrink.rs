//! Shrinks an input by its structure: this file chooses the edits, from the boldest to the finest.

use std::ops::Range;

use super::Description;
use super::edit::{self, Change, EVERY_VALUE, Edit, Lowering, Part};
use super::expression::Id;
use super::stats::Stats;
use crate::input::{Halt, Probe};

/// Up to this many things are tried one by one.
const FEW: usize = 128;

/// More things than `FEW` are tried in at most this many pieces, so that the budget lasts.
const MOST_PIECES: usize = 8;

/// What a candidate must pass besides the description.
type Validator<'a> = &'a (dyn Fn(&str) -> bool + Sync);

impl Description {
    /// Proposes legal inputs to `probe`, in a fixed order, until no edit gains.
    pub fn shrink(&self, probe: &mut dyn Probe, accepts: Validator<'_>) -> Result<(), Halt> {
        let Some(stats) = Stats::of(self, probe.best()) else {
            return Ok(());
        };
        let mut search = Search {
            description: self,
            accepts,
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

struct Search<'a> {
    description: &'a Description,
    accepts: Validator<'a>,
    probe: &'a mut dyn Probe,
    stats: Stats,
    gains: u64,
}

impl Search<'_> {
    /// The position of the first edit that gives a new best.
    fn first_gain(&mut self, edits: &[Edit<'_>]) -> Result<Option<usize>, Halt> {
        let (description, hidden_counts) = (self.description, &self.stats.hidden_counts);
        let make = |best: &str, number: usize| {
            let edit = &edits[number..=number];
            edit::apply(&description.model, best, hidden_counts, edit).filter(|candidate| {
                candidate != best
                    && candidate.len() <= best.len()
                    && description.check(candidate).is_ok()
                    && (self.accepts)(candidate)
            })
        };
        let gain = self.probe.first_gain(edits.len(), &make)?;
        if gain.is_some() {
            self.stats = Stats::of(description, self.probe.best()).ok_or(Halt)?;
            self.gains += 1;
        }
        Ok(gain)
    }

    fn try_each(&mut self, mut edits: &[Edit<'_>]) -> Result<(), Halt> {
        while let Some(gain) = self.first_gain(edits)? {
            edits = &edits[gain + 1..];
        }
        Ok(())
    }

    /// Makes each edit for as long as it gains.
    fn exhaust_each(&mut self, mut edits: &[Edit<'_>]) -> Result<(), Halt> {
        while let Some(gain) = self.first_gain(edits)? {
            edits = &edits[gain..];
        }
        Ok(())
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
        let halves = [1, 0].map(|index| Change::Cut(Part::Piece { index, of: 2 }));
        let edits = edits_of(id, &EVERY_VALUE, halves);
        while self.can_be_cut(id) && self.first_gain(&edits)?.is_some() {}
        Ok(())
    }

    /// Makes all the values of a variable simple at once.
    fn flatten(&mut self, id: Id) -> Result<(), Halt> {
        if self.is_word(id) {
            return self.try_each(&edits_of(id, &EVERY_VALUE, [Change::Blank(Part::WHOLE)]));
        }
        let lowerings = [Lowering::Near(0), Lowering::Share(1)].map(Change::Lower);
        let edits = edits_of(id, &EVERY_VALUE, lowerings);
        if self.can_be_lowered(id) && self.first_gain(&edits)? == Some(1) {
            self.exhaust_each(&edits[1..])?;
        }
        Ok(())
    }

    fn cut(&mut self, id: Id) -> Result<(), Halt> {
        if !self.can_be_cut(id) {
            return Ok(());
        }
        for values in self.one_by_one(id) {
            let powers = (0..self.stats.largest[id].next_power_of_two().ilog2()).rev();
            let ends = powers.map(|power| Change::Cut(Part::Last(1 << power)));
            self.exhaust_each(&edits_of(id, &values, ends))?;
            let parts = pieces(self.stats.largest[id]).map(Change::Cut);
            self.try_each(&edits_of(id, &values, parts))?;
        }
        Ok(())
    }

    fn simplify(&mut self, id: Id) -> Result<(), Halt> {
        let (count, largest) = (self.stats.counts[id], self.stats.largest[id]);
        let is_word = self.is_word(id);
        if !is_word && !self.can_be_lowered(id) {
            return Ok(());
        }
        let simplest = if is_word {
            Change::Blank(Part::WHOLE)
        } else {
            Change::Lower(Lowering::Near(0))
        };
        let by_piece = pieces(count).flat_map(|part| edits_of(id, &part.of(count), [simplest]));
        self.try_each(&Vec::from_iter(by_piece))?;
        for values in self.one_by_one(id) {
            match is_word {
                true => {
                    self.try_each(&edits_of(id, &values, pieces(largest).map(Change::Blank)))?
                }
                false => self.lower(id, &values)?,
            }
        }
        Ok(())
    }

    fn lower(&mut self, id: Id, values: &Range<usize>) -> Result<(), Halt> {
        let lowering = |lowerings: &[Lowering]| {
            edits_of(id, values, lowerings.iter().copied().map(Change::Lower))
        };
        if self
            .first_gain(&lowering(&[0, 1, 2].map(Lowering::Near)))?
            .is_some()
        {
            return Ok(());
        }
        let coarse = lowering(&[Lowering::Share(1), Lowering::ByOne]);
        let mut gain = self.first_gain(&coarse)?;
        while gain == Some(0) {
            gain = self.first_gain(&coarse)?;
        }
        // If the solver passes on one less, the value is at a threshold, and a search below it
        // would be wasted.
        if gain.is_some() {
            self.exhaust_each(&lowering(&Vec::from_iter((2..120).map(Lowering::Share))))?;
        }
        Ok(())
    }

    /// Each of the variable's values alone if they are few, and otherwise all together.
    fn one_by_one(&self, id: Id) -> Vec<Range<usize>> {
        match self.stats.counts[id] {
            count if count <= FEW => (0..count).map(|ordinal| ordinal..ordinal + 1).collect(),
            _ => vec![EVERY_VALUE],
        }
    }
}

fn edits_of<'a>(
    variable: Id,
    values: &Range<usize>,
    changes: impl IntoIterator<Item = Change<'a>>,
) -> Vec<Edit<'a>> {
    let edit = |change| Edit {
        variable,
        values: values.clone(),
        change,
    };
    changes.into_iter().map(edit).collect()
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
