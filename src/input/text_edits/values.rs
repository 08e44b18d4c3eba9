//! Lowers numbers and makes characters alike, without changing the shape of the text.

use std::ops::Range;

use super::document::{Document, Span};
use super::ranks::Ranks;
use super::{Editor, Tried};
use crate::input::Halt;

/// More numbers than this are only lowered in runs.
const MOST_SINGLE_NUMBERS: usize = 60;

/// The first line usually holds counts, which would make every long run illegal.
fn body(document: &Document) -> impl Iterator<Item = (Span, i128)> {
    document.integers_from(1)
}

fn part<T>(items: impl Iterator<Item = T>, run: Range<usize>) -> impl Iterator<Item = T> {
    items.skip(run.start).take(run.len())
}

fn with_ranks_for_numbers(document: &Document) -> Option<String> {
    let ranks = Ranks::among(body(document).map(|(_, value)| value));
    document.edited(body(document).map(|(token, value)| (token, ranks.of(value).to_string())))
}

pub(super) fn lower_numbers(editor: &mut Editor<'_>) -> Result<(), Halt> {
    editor.try_candidate(with_ranks_for_numbers(&editor.document))?;

    let lowerings: [fn(i128) -> i128; 3] = [
        |_| 0,
        |value| value.abs().min(1),
        |value| if value.abs() > 9 { value / 10 } else { value },
    ];
    for lower in lowerings {
        editor.in_runs(
            |document| body(document).count(),
            |editor, run| {
                let lowered = part(body(&editor.document), run)
                    .map(|(token, value)| (token, lower(value).to_string()));
                editor.try_candidate(editor.document.edited(lowered))
            },
        )?;
    }
    let singles = editor
        .document
        .integers_from(0)
        .take(MOST_SINGLE_NUMBERS)
        .count();
    for nth in 0..singles {
        descend(editor, nth, false)?;
        descend(editor, nth, true)?;
    }
    drop_decimals(editor)
}

/// Moves one number towards zero, in ever smaller steps. `together` takes its equals along.
fn descend(editor: &mut Editor<'_>, nth: usize, together: bool) -> Result<(), Halt> {
    let mut next_try = 0;
    loop {
        let document = &editor.document;
        let Some((own, value)) = document.integers_from(0).nth(nth) else {
            return Ok(());
        };
        let equals = || {
            document
                .integers_from(0)
                .filter(|(_, other)| *other == value)
        };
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
            .filter(|_| !together || equals().nth(1).is_some())
        else {
            return Ok(());
        };
        let to_target = |token: Span| (token, target.to_string());
        let candidate = if together {
            document.edited(equals().map(|(token, _)| to_target(token)))
        } else {
            document.edited([to_target(own)])
        };
        let is_adopted = target.unsigned_abs() <= value.unsigned_abs()
            && editor.try_candidate(candidate)? == Tried::Adopted;
        // Stepping down by one could go on for a very long time.
        if !is_adopted || value.unsigned_abs() > 30 && next_try == targets.len() - 1 {
            next_try += 1;
        }
    }
}

fn fractions(document: &Document) -> impl Iterator<Item = Span> {
    document.tokens_from(0).filter_map(|token| {
        let text = &document.text[token.clone()];
        let point = text.find('.')?;
        text.parse::<f64>()
            .is_ok()
            .then_some(token.start + point..token.end)
    })
}

fn drop_decimals(editor: &mut Editor<'_>) -> Result<(), Halt> {
    editor.in_runs(
        |document| fractions(document).count(),
        |editor, run| {
            let edits = part(fractions(&editor.document), run).map(|bytes| (bytes, String::new()));
            editor.try_candidate(editor.document.edited(edits))
        },
    )
}

/// The characters of one kind that stand in words, with their places.
fn characters(
    document: &Document,
    is_of_kind: fn(&u8) -> bool,
) -> impl Iterator<Item = (usize, u8)> {
    // A long run of digits is a word too.
    let is_word =
        |token: &Span| token.len() > 18 || document.text[token.clone()].parse::<f64>().is_err();
    let places = document.tokens_from(0).filter(is_word).flatten();
    places
        .map(|at| (at, document.text.as_bytes()[at]))
        .filter(move |(_, byte)| is_of_kind(byte))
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
        let Some(first) = characters(&editor.document, is_of_kind)
            .map(|(_, byte)| byte)
            .min()
        else {
            continue;
        };
        // These edits keep every length, so the places stay right, but a word may become a number.
        let before = editor.document.clone();
        let count = characters(&before, is_of_kind).count();
        editor.in_runs(
            |_| count,
            |editor, run| {
                let edits = part(characters(&before, is_of_kind), run)
                    .map(|(at, _)| (at..at + 1, char::from(first).into()));
                editor.try_candidate(editor.document.edited(edits))
            },
        )?;
    }
    Ok(())
}
