//! Removes lines, tokens, columns or characters together with the count that announces them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::document::{Document, Edit, Sequence};
use super::readings::{Lines, Rows};
use super::{Editor, Tried};
use crate::problem::Halt;

/// Counts stand on short lines, and the ones that matter come early.
const WIDEST_HEADER: usize = 6;
const MOST_COUNTS: usize = 24;

/// A guess that one number says how long some sequences are.
struct Guess {
    /// The line and the token of the number.
    place: (usize, usize),
    count: usize,
    sequences: Vec<Sequence>,
}

pub(super) fn remove_counted(editor: &mut Editor<'_>) -> Result<(), Halt> {
    for nth in 0.. {
        let Some(place) = count_places(&editor.document).nth(nth) else {
            break;
        };
        for (lines, rows) in Lines::ALL
            .into_iter()
            .flat_map(|lines| Rows::ALL.map(|rows| (lines, rows)))
        {
            let guess = |document: &Document| Guess::new(document, place, lines, rows);
            // Most guesses are wrong, and two tries show it.
            let mut is_plausible = false;
            for last in [true, false] {
                let Some(guess) = guess(&editor.document).filter(|_| !is_plausible) else {
                    break;
                };
                let item = if last { guess.count - 1 } else { 0 };
                is_plausible = guess.try_removing(editor, item..item + 1)? != Tried::Illegal;
            }
            if is_plausible {
                editor.in_runs(
                    |document| guess(document).map_or(0, |guess| guess.count),
                    |editor, run| {
                        guess(&editor.document)
                            .map_or(Ok(Tried::Illegal), |guess| guess.try_removing(editor, run))
                    },
                )?;
            }
        }
    }
    Ok(())
}

fn count_at(document: &Document, (line, token): (usize, usize)) -> Option<usize> {
    let count = usize::try_from(document.integer(document.lines.get(line)?.get(token)?)?).ok()?;
    (1..=document.text.len()).contains(&count).then_some(count)
}

/// Numbers on the first lines, and on lines shaped unlike the one before, which may be headers.
fn count_places(document: &Document) -> impl Iterator<Item = (usize, usize)> {
    let width = |line: usize| document.lines[line].len();
    let headers = (0..document.lines.len()).filter(move |&line| {
        line < 3 || width(line) != width(line - 1) || document.lines.len() < 12
    });
    // A long line can still begin with its own length.
    let places = headers.flat_map(move |line| {
        (0..if width(line) <= WIDEST_HEADER {
            width(line)
        } else {
            1
        })
            .map(move |token| (line, token))
    });
    places
        .filter(|&place| count_at(document, place).is_some())
        .take(MOST_COUNTS)
}

/// What to do about other numbers, which may be indices into what shrinks.
#[derive(Clone, Copy)]
enum Mending {
    None,
    Clamp,
    Renumber,
}

impl Guess {
    fn new(document: &Document, place: (usize, usize), lines: Lines, rows: Rows) -> Option<Self> {
        let count = count_at(document, place)?;
        let mut sequences = rows.find(document, place, count)?;
        sequences.extend(lines.find(document, place.0 + 1, count)?);
        (!sequences.is_empty()).then_some(Self {
            place,
            count,
            sequences,
        })
    }

    /// With the least mending that leaves the text legal.
    fn try_removing(&self, editor: &mut Editor<'_>, run: Range<usize>) -> Result<Tried, Halt> {
        for mending in [Mending::None, Mending::Clamp, Mending::Renumber] {
            let document = &editor.document;
            let is_own_line = |sequence: &Sequence| *sequence == Sequence::Tokens(self.place.0);
            let removal = |sequence: &Sequence| {
                let skipped = if is_own_line(sequence) {
                    self.place.1 + 1
                } else {
                    0
                };
                document.removal(sequence, run.start + skipped..run.end + skipped)
            };
            let mut edits: Vec<Edit> = self.sequences.iter().map(removal).collect();
            let left = self.count - run.len();
            let mends = match mending {
                Mending::None => Vec::new(),
                Mending::Clamp => self.clamped(document, left),
                Mending::Renumber => self.renumbered(document, &edits),
            };
            edits.push((
                document.lines[self.place.0][self.place.1].clone(),
                left.to_string(),
            ));
            edits.extend(mends);
            match editor.try_edits(edits)? {
                Tried::Illegal => {}
                tried => return Ok(tried),
            }
        }
        Ok(Tried::Illegal)
    }

    /// Lowers every number that fitted the old count and does not fit the new one.
    fn clamped(&self, document: &Document, left: usize) -> Vec<Edit> {
        let too_high = left as i128 + 1..=self.count as i128;
        let own = &document.lines[self.place.0][self.place.1];
        let integers = document.integers(self.place.0..document.lines.len());
        integers
            .filter(|(token, value)| token != own && too_high.contains(value))
            .map(|(token, _)| (token, left.to_string()))
            .collect()
    }

    /// Closes the gaps that removal leaves in a permutation or among a tree's vertices.
    fn renumbered(&self, document: &Document, removals: &[Edit]) -> Vec<Edit> {
        let mut gone: Vec<&Range<usize>> = removals.iter().map(|(bytes, _)| bytes).collect();
        gone.sort_by_key(|bytes| bytes.start);
        let stays = |token: &Range<usize>| {
            gone[..gone.partition_point(|bytes| bytes.start <= token.start)]
                .last()
                .is_none_or(|bytes| bytes.end < token.end)
        };
        let integers = document.integers(self.place.0 + 1..document.lines.len());
        let indices: Vec<_> = integers
            .filter(|(token, value)| (1..=self.count as i128).contains(value) && stays(token))
            .collect();
        let used = Vec::from_iter(
            indices
                .iter()
                .map(|(_, value)| *value)
                .collect::<BTreeSet<_>>(),
        );
        indices
            .into_iter()
            .map(|(token, value)| {
                (
                    token,
                    used.partition_point(|other| *other <= value).to_string(),
                )
            })
            .collect()
    }
}
