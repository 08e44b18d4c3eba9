//! Removes lines, tokens, columns or characters together with the count that announces them.

use std::ops::Range;

use super::document::{Document, Edit, Sequence, Span, merged};
use super::ranks::Ranks;
use super::readings::{Lines, Rows};
use super::{Editor, Tried};
use crate::input::Halt;

/// Counts stand on short lines, and the ones that matter come early.
const WIDEST_HEADER: usize = 6;
const MOST_COUNTS: usize = 24;

/// A guess that one number says how long some sequences are.
struct Guess {
    /// The line and the token of the number.
    place: (usize, usize),
    number: Span,
    count: usize,
    rows: Rows,
    blocks: Vec<Sequence>,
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
            editor.probe.check()?;
            let guess = |document: &Document| Guess::new(document, place, lines, rows);
            // Most guesses are wrong, and two tries show it.
            let mut is_plausible = false;
            for last in [true, false] {
                let Some(guess) = guess(&editor.document) else {
                    break;
                };
                let item = if last { guess.count - 1 } else { 0 };
                is_plausible = guess.try_removing(editor, item..item + 1)? != Tried::Illegal;
                if is_plausible {
                    break;
                }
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

fn count_in(document: &Document, token: &Span) -> Option<usize> {
    let count = usize::try_from(document.integer(token)?).ok()?;
    (1..=document.text.len()).contains(&count).then_some(count)
}

/// Numbers on the first lines, and on lines shaped unlike the one before, which may be headers.
fn count_places(document: &Document) -> impl Iterator<Item = (usize, usize)> {
    let mut previous_width = 0;
    let places = document
        .lines_from(0)
        .enumerate()
        .flat_map(move |(line, span)| {
            let width = document.tokens(span.clone()).count();
            let is_header = line < 3 || width != previous_width || document.line_count < 12;
            previous_width = width;
            let candidates = match width {
                _ if !is_header => 0,
                ..=WIDEST_HEADER => width,
                // A long line can still begin with its own length.
                _ => 1,
            };
            let tokens = document.tokens(span).take(candidates).enumerate();
            tokens.filter_map(move |(nth, token)| count_in(document, &token).map(|_| (line, nth)))
        });
    places.take(MOST_COUNTS)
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
        let number = document.tokens(document.line(place.0)).nth(place.1)?;
        let count = count_in(document, &number)?;
        let blocks = lines.find(document, place.0 + 1, count)?;
        let counts_nothing = blocks.is_empty() && matches!(rows, Rows::None);
        (!counts_nothing && rows.fits(document, place, count)).then_some(Self {
            place,
            number,
            count,
            rows,
            blocks,
        })
    }

    /// With the least mending that leaves the text legal.
    fn try_removing(&self, editor: &mut Editor<'_>, run: Range<usize>) -> Result<Tried, Halt> {
        for mending in [Mending::None, Mending::Clamp, Mending::Renumber] {
            match editor.try_candidate(self.without(&editor.document, &run, mending))? {
                Tried::Illegal => {}
                tried => return Ok(tried),
            }
        }
        Ok(Tried::Illegal)
    }

    fn without(&self, document: &Document, run: &Range<usize>, mending: Mending) -> Option<String> {
        let left = self.count - run.len();
        let edits = merged(
            self.removals(document, run),
            [(self.number.clone(), left.to_string())],
        );
        match mending {
            Mending::None => document.edited(edits),
            Mending::Clamp => document.edited(merged(edits, self.clamped(document, left))),
            Mending::Renumber => document.edited(merged(edits, self.renumbered(document, run))),
        }
    }

    fn removals(&self, document: &Document, run: &Range<usize>) -> impl Iterator<Item = Edit> {
        let skipped = match self.rows {
            Rows::OwnLine => self.place.1 + 1,
            _ => 0,
        };
        let rows = self.rows.find(document, self.place, self.count);
        merged(
            rows.filter_map(move |row| {
                document.removal(&row, run.start + skipped..run.end + skipped)
            }),
            self.blocks
                .iter()
                .filter_map(|blocks| document.removal(blocks, run.clone())),
        )
    }

    /// Lowers every number that fitted the old count and does not fit the new one.
    fn clamped(&self, document: &Document, left: usize) -> impl Iterator<Item = Edit> {
        let too_high = left as i128 + 1..=self.count as i128;
        document
            .integers_from(self.place.0)
            .filter(move |(token, value)| *token != self.number && too_high.contains(value))
            .map(move |(token, _)| (token, left.to_string()))
    }

    /// Closes the gaps that removal leaves in a permutation or among a tree's vertices.
    fn renumbered(&self, document: &Document, run: &Range<usize>) -> impl Iterator<Item = Edit> {
        let ranks = Ranks::among(self.indices_left(document, run).map(|(_, value)| value));
        self.indices_left(document, run)
            .map(move |(token, value)| (token, ranks.of(value).to_string()))
    }

    /// The numbers that may be indices, less those that go with `run`.
    fn indices_left(
        &self,
        document: &Document,
        run: &Range<usize>,
    ) -> impl Iterator<Item = (Span, i128)> {
        let mut removals = self.removals(document, run).peekable();
        let mut removed_up_to = 0;
        document
            .integers_from(self.place.0 + 1)
            .filter(move |(token, value)| {
                while let Some((bytes, _)) =
                    removals.next_if(|(bytes, _)| bytes.start <= token.start)
                {
                    removed_up_to = bytes.end;
                }
                removed_up_to < token.end && (1..=self.count as i128).contains(value)
            })
    }
}
