//! Shrinks text that we know nothing about. The passes guess at its structure, and the validator
//! alone says which guesses are legal.

mod counts;
mod document;
mod values;

use std::time::{Duration, Instant};

use super::FolderPuzzle;
use crate::outcome::RunMode;
use crate::puzzle::{Draw, Halt, Probe, Puzzle, Size};
use document::{Document, Edit, Sequence};

/// Of other seeds: how many to draw, how many bytes to generate, how many to put to the solver.
const OTHER_SEEDS: u64 = 400;
const OTHER_SEEDS_BYTES: usize = 24 << 20;
const OTHER_SEEDS_TRIED: usize = 200;

/// A slow generator must leave time for the other passes.
const OTHER_SEEDS_TIME: Duration = Duration::from_secs(8);

/// The validator's own budget. A large candidate counts as several.
const VALIDATIONS: usize = 20_000;
const BYTES_PER_VALIDATION: usize = 16 << 10;

/// Shorter first, then with earlier characters: smaller digits, more alike letters.
pub(super) fn size(input: &str) -> Size {
    [input.len() as u64, input.bytes().map(u64::from).sum(), 0, 0]
}

pub(super) fn shrink(puzzle: &FolderPuzzle, probe: &mut dyn Probe) -> Result<(), Halt> {
    try_other_seeds(puzzle, probe)?;
    if puzzle.validator.is_none() {
        return Ok(());
    }
    let is_legal =
        |input: &str| matches!(puzzle.objection(input, RunMode::WarmUnchecked), Ok(None));
    edit_text(probe, &is_legal)
}

fn try_other_seeds(puzzle: &FolderPuzzle, probe: &mut dyn Probe) -> Result<(), Halt> {
    // With no validator this is all that can be done, so more of it is.
    let effort = if puzzle.validator.is_some() { 1 } else { 4 };
    let (mut smaller, mut bytes, started) = (Vec::new(), 0, Instant::now());
    for index in 0..effort * OTHER_SEEDS {
        probe.check()?;
        let Ok(input) = puzzle.generate(Draw { profile: None, seed: 0, index }) else { break };
        bytes += input.len();
        smaller.extend(Some(input).filter(|input| input.len() < probe.best().len()));
        if bytes > OTHER_SEEDS_BYTES || started.elapsed() > OTHER_SEEDS_TIME {
            break;
        }
    }
    smaller.sort_by_cached_key(|input| (size(input), input.clone()));
    smaller.dedup();
    for input in smaller.iter().take(effort as usize * OTHER_SEEDS_TRIED) {
        if probe.fails(input)? {
            break;
        }
    }
    Ok(())
}

fn edit_text(probe: &mut dyn Probe, is_legal: &dyn Fn(&str) -> bool) -> Result<(), Halt> {
    let document = Document::new(probe.best());
    let mut editor =
        Editor { probe, is_legal, document, validations: 0, illegal: Default::default() };
    loop {
        let before = size(&editor.document.text);
        counts::remove_counted(&mut editor)?;
        editor.remove_uncounted()?;
        values::lower_numbers(&mut editor)?;
        values::make_characters_alike(&mut editor)?;
        if size(&editor.document.text) == before {
            return Ok(());
        }
    }
}

/// Ordered by how far a candidate got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tried {
    Illegal,
    Passes,
    Adopted,
}

struct Editor<'a> {
    probe: &'a mut dyn Probe,
    is_legal: &'a dyn Fn(&str) -> bool,
    /// The smallest failing text.
    document: Document,
    validations: usize,
    illegal: std::collections::HashSet<String>,
}

impl Editor<'_> {
    fn try_edits(&mut self, edits: Vec<Edit>) -> Result<Tried, Halt> {
        self.probe.check()?;
        let candidate = self.document.edited(edits);
        let key = crate::digest::digest([&candidate]);
        if size(&candidate) >= size(&self.document.text) || self.illegal.contains(&key) {
            return Ok(Tried::Illegal);
        }
        self.validations += 1 + candidate.len() / BYTES_PER_VALIDATION;
        if self.validations > VALIDATIONS {
            return Err(Halt);
        }
        if !(self.is_legal)(&candidate) {
            self.illegal.insert(key);
            return Ok(Tried::Illegal);
        }
        if !self.probe.fails(&candidate)? {
            return Ok(Tried::Passes);
        }
        self.document = Document::new(&candidate);
        Ok(Tried::Adopted)
    }

    /// Offers `try_run` ever shorter runs of the items that `length` counts, from the last back.
    /// It gives up early on items whose removal is never legal, or hardly ever keeps the failure.
    fn in_runs(
        &mut self,
        length: impl Fn(&Document) -> usize,
        mut try_run: impl FnMut(&mut Self, std::ops::Range<usize>) -> Result<Tried, Halt>,
    ) -> Result<(), Halt> {
        let mut run = length(&self.document);
        while run > 0 {
            let (mut end, mut illegal, mut passing) = (length(&self.document), 0, 0);
            while end > 0 && illegal < 4 && passing < 40 {
                let start = end.saturating_sub(run);
                match try_run(self, start..end)? {
                    Tried::Illegal => illegal += 1,
                    Tried::Passes => (illegal, passing) = (0, passing + 1),
                    Tried::Adopted => (illegal, passing) = (0, 0),
                }
                end = start.min(length(&self.document));
            }
            run = if run == 1 || passing == 40 {
                0
            } else {
                run.min(length(&self.document)).div_ceil(2)
            };
        }
        Ok(())
    }

    /// For input that ends at a sentinel or at the end of the file, and for words of any length.
    fn remove_uncounted(&mut self) -> Result<(), Halt> {
        self.remove_from(|document| Sequence::Blocks((0..=document.lines.len()).collect()))?;
        for line in 0..self.document.lines.len().min(12) {
            self.remove_from(|_| Sequence::Tokens(line))?;
            let is_word = |document: &Document| {
                document.lines.get(line).is_some_and(|tokens| tokens.len() == 1)
            };
            if is_word(&self.document) {
                self.remove_from(|_| Sequence::Characters(line))?;
            }
        }
        Ok(())
    }

    fn remove_from(&mut self, sequence: impl Fn(&Document) -> Sequence) -> Result<(), Halt> {
        self.in_runs(
            |document| document.length_of(&sequence(document)),
            |editor, run| {
                editor.try_edits(vec![editor.document.removal(&sequence(&editor.document), run)])
            },
        )
    }
}

#[cfg(test)]
mod tests;
