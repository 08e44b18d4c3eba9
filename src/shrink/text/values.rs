//! Lowers numbers and makes characters alike, without changing the shape of the text.

use std::collections::BTreeSet;
use std::ops::Range;

use super::document::{Document, Edit};
use super::{Editor, Tried};
use crate::problem::Halt;

/// More numbers than this are only lowered in runs.
const MOST_SINGLE_NUMBERS: usize = 60;

fn all_integers(document: &Document) -> Vec<(Range<usize>, i128)> {
    document.integers(0..document.lines.len()).collect()
}

pub(super) fn lower_numbers(editor: &mut Editor<'_>) -> Result<(), Halt> {
    // The first line usually holds counts, which would make every long run illegal.
    let body = |document: &Document| {
        document
            .integers(document.lines.len().min(1)..document.lines.len())
            .collect::<Vec<_>>()
    };

    let numbers = body(&editor.document);
    let used = Vec::from_iter(
        numbers
            .iter()
            .map(|(_, value)| *value)
            .collect::<BTreeSet<_>>(),
    );
    let rank = |value: i128| used.partition_point(|other| *other <= value).to_string();
    editor.try_edits(
        numbers
            .into_iter()
            .map(|(token, value)| (token, rank(value)))
            .collect(),
    )?;

    let lowerings: [fn(i128) -> i128; 3] = [
        |_| 0,
        |value| value.abs().min(1),
        |value| if value.abs() > 9 { value / 10 } else { value },
    ];
    for lower in lowerings {
        editor.in_runs(
            |document| body(document).len(),
            |editor, run| {
                let lowered = body(&editor.document)
                    .drain(run)
                    .map(|(token, value)| (token, lower(value).to_string()))
                    .collect();
                editor.try_edits(lowered)
            },
        )?;
    }
    for nth in 0..all_integers(&editor.document)
        .len()
        .min(MOST_SINGLE_NUMBERS)
    {
        descend(editor, nth, false)?;
        descend(editor, nth, true)?;
    }
    drop_decimals(editor)
}

/// Moves one number towards zero, in ever smaller steps. `together` takes its equals along.
fn descend(editor: &mut Editor<'_>, nth: usize, together: bool) -> Result<(), Halt> {
    let mut next_try = 0;
    loop {
        let numbers = all_integers(&editor.document);
        let Some(&(_, value)) = numbers.get(nth) else {
            return Ok(());
        };
        let moving: Vec<_> = numbers
            .iter()
            .enumerate()
            .filter(|&(other, (_, same))| other == nth || together && *same == value)
            .collect();
        let one_digit_fewer = 10_i128.pow(value.unsigned_abs().max(1).ilog10()) * value.signum();
        let targets = [
            0,
            1,
            2,
            value / 1000,
            value / 10,
            one_digit_fewer - value.signum(),
            one_digit_fewer,
            value / 2,
            value - value.signum(),
        ];
        let Some(&target) = targets
            .get(next_try)
            .filter(|_| !together || moving.len() > 1)
        else {
            return Ok(());
        };
        let edits = moving
            .iter()
            .map(|(_, (token, _))| (token.clone(), target.to_string()))
            .collect();
        let is_adopted = target.unsigned_abs() <= value.unsigned_abs()
            && editor.try_edits(edits)? == Tried::Adopted;
        // Stepping down by one could go on for a very long time.
        if !is_adopted || value.unsigned_abs() > 30 && next_try == targets.len() - 1 {
            next_try += 1;
        }
    }
}

fn drop_decimals(editor: &mut Editor<'_>) -> Result<(), Halt> {
    let fractions = |document: &Document| -> Vec<Range<usize>> {
        let fraction = |token: &Range<usize>| {
            let text = &document.text[token.clone()];
            text.parse::<f64>()
                .ok()
                .and(text.find('.'))
                .map(|point| token.start + point..token.end)
        };
        document
            .lines
            .iter()
            .flatten()
            .filter_map(fraction)
            .collect()
    };
    editor.in_runs(
        |document| fractions(document).len(),
        |editor, run| {
            editor.try_edits(
                fractions(&editor.document)
                    .drain(run)
                    .map(|bytes| (bytes, String::new()))
                    .collect(),
            )
        },
    )
}

/// Replaces the characters of words and grids with the earliest one of their kind in use.
pub(super) fn make_characters_alike(editor: &mut Editor<'_>) -> Result<(), Halt> {
    let kinds: [fn(&u8) -> bool; 4] = [
        u8::is_ascii_lowercase,
        u8::is_ascii_uppercase,
        u8::is_ascii_punctuation,
        u8::is_ascii_digit,
    ];
    for is_of_kind in kinds {
        let document = &editor.document;
        // A long run of digits is a word too.
        let is_word = |token: &&Range<usize>| {
            token.len() > 18 || document.text[(*token).clone()].parse::<f64>().is_err()
        };
        let places = document
            .lines
            .iter()
            .flatten()
            .filter(is_word)
            .flat_map(Clone::clone);
        // These edits keep every length, so the places stay right.
        let places: Vec<usize> = places
            .filter(|&at| is_of_kind(&document.text.as_bytes()[at]))
            .collect();
        let Some(first) = places.iter().map(|&at| document.text.as_bytes()[at]).min() else {
            continue;
        };
        let to_first = |at: &usize| -> Edit { (*at..at + 1, char::from(first).into()) };
        editor.in_runs(
            |_| places.len(),
            |editor, run| editor.try_edits(places[run].iter().map(to_first).collect()),
        )?;
    }
    Ok(())
}
