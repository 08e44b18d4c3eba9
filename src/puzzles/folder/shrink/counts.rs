//! Removes lines, tokens, columns or characters together with the count that announces them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::document::{Document, Edit, Sequence};
use super::{Editor, Tried};
use crate::puzzle::Halt;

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
        let Some(place) = count_places(&editor.document).nth(nth) else { break };
        for kind in 0..KINDS {
            let guess = |document: &Document| Guess::new(document, place, kind);
            // Most guesses are wrong, and two tries show it.
            let mut is_plausible = false;
            for last in [true, false] {
                let Some(guess) = guess(&editor.document).filter(|_| !is_plausible) else { break };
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
        (0..if width(line) <= WIDEST_HEADER { width(line) } else { 1 })
            .map(move |token| (line, token))
    });
    places.filter(|&place| count_at(document, place).is_some()).take(MOST_COUNTS)
}

/// Every pairing of a way to read the lines with a way to read within them.
const KINDS: usize = LINE_READINGS * ROW_READINGS;
const LINE_READINGS: usize = 12;
const ROW_READINGS: usize = 5;

impl Guess {
    fn new(document: &Document, place: (usize, usize), kind: usize) -> Option<Self> {
        let count = count_at(document, place)?;
        let mut sequences = rows(document, place, count, kind % ROW_READINGS)?;
        sequences.extend(blocks(document, place.0 + 1, count, kind / ROW_READINGS)?);
        (!sequences.is_empty()).then_some(Self { place, count, sequences })
    }

    /// Other numbers may be indices into what shrinks, so they are mended if they must be.
    fn try_removing(&self, editor: &mut Editor<'_>, run: Range<usize>) -> Result<Tried, Halt> {
        for mending in 0..3 {
            let document = &editor.document;
            let is_own_line = |sequence: &Sequence| *sequence == Sequence::Tokens(self.place.0);
            let removal = |sequence: &Sequence| {
                let skipped = if is_own_line(sequence) { self.place.1 + 1 } else { 0 };
                document.removal(sequence, run.start + skipped..run.end + skipped)
            };
            let mut edits: Vec<Edit> = self.sequences.iter().map(removal).collect();
            let left = self.count - run.len();
            let mends = match mending {
                0 => Vec::new(),
                1 => self.clamped(document, left),
                _ => self.renumbered(document, &edits),
            };
            edits.push((document.lines[self.place.0][self.place.1].clone(), left.to_string()));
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
        let used = Vec::from_iter(indices.iter().map(|(_, value)| *value).collect::<BTreeSet<_>>());
        indices
            .into_iter()
            .map(|(token, value)| {
                (token, used.partition_point(|other| *other <= value).to_string())
            })
            .collect()
    }
}

/// Lines that hold `count` tokens or characters: none, the first, the first run, all, or the
/// count's own line.
fn rows(
    document: &Document,
    (header, token): (usize, usize),
    count: usize,
    reading: usize,
) -> Option<Vec<Sequence>> {
    let row = |line: usize| {
        let has = |sequence: &Sequence, wanted: usize| document.length_of(sequence) == wanted;
        let exact = [Sequence::Tokens(line), Sequence::Characters(line)]
            .into_iter()
            .find(|sequence| has(sequence, count));
        exact.or(Some(Sequence::Tokens(line)).filter(|tokens| count > 4 && has(tokens, count - 1)))
    };
    let later = (header + 1..document.lines.len()).map(row);
    let (rows, must_exceed): (Vec<Sequence>, usize) = match reading {
        0 => return Some(Vec::new()),
        1 => (later.skip_while(Option::is_none).map_while(|row| row).collect(), 0),
        2 => (later.flatten().collect(), 1),
        3 => (later.flatten().take(1).collect(), 0),
        _ => (
            Vec::from_iter(
                (document.lines[header].len() == token + 1 + count)
                    .then_some(Sequence::Tokens(header)),
            ),
            0,
        ),
    };
    (rows.len() > must_exceed).then_some(rows)
}

/// `count` groups of lines at or after the line `next`, if `reading` finds them.
fn blocks(document: &Document, next: usize, count: usize, reading: usize) -> Option<Vec<Sequence>> {
    let total = document.lines.len();
    let evenly = |first: usize, items: usize, height: usize| {
        (items > 0 && height > 0 && first >= next && first + items * height <= total)
            .then(|| Sequence::Blocks((0..=items).map(|item| first + item * height).collect()))
    };
    let sequences = match reading {
        0 => vec![],
        1..=3 => vec![evenly(next + reading - 1, count, 1)?],
        4 => vec![evenly(total.checked_sub(count)?, count, 1)?],
        // The edges of a tree.
        5 | 6 => vec![evenly(next + reading - 5, count - 1, 1)?],
        // Two grids of one size.
        7 => vec![evenly(next, count, 1)?, evenly(next + count, count, 1)?],
        // Several tests in one input: all of one height, or each with a header that gives its own.
        8 => vec![
            evenly(next, count, (total - next) / count).filter(|_| total - next >= 2 * count)?,
        ],
        _ => vec![self_sized(document, next, count, reading - 9)?],
    };
    Some(sequences)
}

/// Blocks to the end of the text, each as high as token `field` of its first line says, give or
/// take the same few lines.
fn self_sized(document: &Document, first: usize, count: usize, field: usize) -> Option<Sequence> {
    (0..=3).find_map(|extra: usize| {
        let mut bounds = vec![first];
        while bounds.len() <= count {
            let start = bounds[bounds.len() - 1];
            let height =
                usize::try_from(document.integer(document.lines.get(start)?.get(field)?)?).ok()?;
            bounds.push(start.checked_add(height)?.checked_add(extra)?);
        }
        (bounds[count] == document.lines.len()).then_some(Sequence::Blocks(bounds))
    })
}
