//! The ways to read one passage of prose.

use super::passages::Passage;
use super::{Field, Item, Line, Reading, Shape, Slot, Support};
use crate::input::statement::formula::Expression;
use crate::input::statement::sentence::Sentence;
use Support::{Allowed, Guessed, Said};

/// The most values without names that one line is tried with.
const MOST_UNNAMED: usize = 6;
/// How many of the latest values are tried as a count that the passage does not give.
const MOST_COUNTS: usize = 4;

pub(super) fn first_value(passage: &Passage) -> Expression {
    let first = passage.fields.first().cloned();
    Expression::Name(
        first
            .unwrap_or_else(|| passage.unnamed(0, Shape::Single))
            .written,
    )
}

pub(super) fn of(
    passage: &Passage,
    earlier: &[Passage],
    later: &[Passage],
    sentences: &[Sentence],
    is_count_of_tests: bool,
) -> Slot {
    let mut slot = Slot::new();
    let count = passage.count.clone().filter(|_| !is_count_of_tests);
    if let Some(count) = passage.count.clone().filter(|_| !passage.kinds.is_empty()) {
        slot.push(Reading::new(
            Item::Choice(count, passage.kinds.clone()),
            Said,
        ));
    }
    // "Each test case consists of two lines" only announces the passages that follow.
    let is_fixed = count
        .as_ref()
        .is_none_or(|count| count.constant().is_some());
    let is_heading = !passage.is_a_line() || passage.has_many_lines && is_fixed;
    slot.push(Reading::nothing(
        match passage.fields.iter().any(|field| field.is_named) {
            false if passage.is_empty() && is_heading && !later.is_empty() => Said,
            false => Allowed,
            true => Guessed,
        },
    ));
    let counts = counts(earlier);
    for (line, support) in lines(passage, later, sentences) {
        let arranged = arrangements(passage, &line, count.as_ref(), &counts);
        slot.extend(
            arranged
                .into_iter()
                .map(|(item, own)| Reading::new(item, own.max(support))),
        );
    }
    if let Some(count) = count.filter(|_| passage.is_empty() && !later.is_empty()) {
        slot.push(Reading::new(Item::Tests(count), Guessed));
    }
    slot
}

/// What may count the values or the lines of a passage that does not say. The only value so far
/// is a safe choice; one of several is a guess, since a sample may have them equal.
fn counts(earlier: &[Passage]) -> Vec<(Expression, Support)> {
    let singles = |passage: &Passage| match passage.fields.is_empty() {
        true if passage.is_a_line() => (0..2)
            .map(|position| passage.unnamed(position, Shape::Single))
            .collect(),
        _ => Vec::from_iter(
            passage
                .fields
                .iter()
                .filter(|field| field.shape == Shape::Single)
                .cloned(),
        ),
    };
    let once = earlier
        .iter()
        .rev()
        .filter(|passage| !passage.has_many_lines);
    let fields: Line = once.flat_map(singles).take(MOST_COUNTS).collect();
    let support = if fields.len() == 1 { Allowed } else { Guessed };
    let names = Vec::from_iter(
        fields
            .into_iter()
            .map(|field| Expression::Name(field.written)),
    );
    let one_less = |name: &Expression| (name.clone().with('-', Expression::number(1)), Guessed);
    (names.iter().map(|name| (name.clone(), support)))
        .chain(names.iter().map(one_less))
        .collect()
}

/// Which values the passage's line may have.
fn lines(passage: &Passage, later: &[Passage], sentences: &[Sentence]) -> Vec<(Line, Support)> {
    let is_compared = |field: &Field| {
        let mut chains = sentences.iter().flat_map(Sentence::chains);
        !["i", "j"].contains(&field.written.base.as_str())
            && chains.any(|(_, chain)| {
                chain
                    .names()
                    .iter()
                    .any(|name| name.base == field.written.base)
            })
    };
    let is_free = |field: &&Field| {
        let mut taken = later
            .iter()
            .chain([passage])
            .flat_map(|other| &other.fields);
        !taken.any(|other| other.written.stem() == field.written.stem())
    };
    let is_likely = |field: &&Field| is_compared(field) || field.written.is_indexed();
    let mut mentioned: Line = passage
        .mentioned
        .iter()
        .filter(is_free)
        .filter(is_likely)
        .cloned()
        .collect();
    let mut given = passage.fields.clone();
    // "n integers (1 ≤ a_i ≤ 9)" names its values only later.
    for list in given.iter_mut().filter(|field| !field.is_named) {
        if let Some(at) = mentioned
            .iter()
            .position(|field| field.written.is_indexed())
        {
            *list = mentioned.remove(at).shaped(list.shape.clone());
        }
    }
    let only = |keeps: &dyn Fn(&Field) -> bool| {
        Vec::from_iter(given.iter().filter(|field| keeps(field)).cloned())
    };
    let mut lines = vec![
        (given.clone(), Said),
        (only(&|field| field.is_named), Allowed),
        (
            only(&|field| is_compared(field) || !field.is_named),
            Allowed,
        ),
        (
            [given.clone(), mentioned.clone()].concat(),
            if given.is_empty() { Allowed } else { Guessed },
        ),
        (mentioned, Guessed),
    ];
    lines.extend(
        (1..given.len())
            .rev()
            .map(|kept| (given[..kept].to_vec(), Guessed)),
    );
    let has_names = given.iter().any(|field| field.is_named);
    let large = passage
        .amount
        .filter(|&amount| amount > MOST_UNNAMED as i128 && given.is_empty());
    lines.extend(large.map(|amount| {
        (
            vec![passage.unnamed(0, Shape::List(Expression::number(amount)))],
            Allowed,
        )
    }));
    for width in 1..=MOST_UNNAMED {
        let mut line = only(&|field| field.is_named && field.shape == Shape::Single);
        let is_said = passage
            .amount
            .map_or(width == 1, |amount| amount == width as i128);
        line.extend((line.len()..width).map(|position| passage.unnamed(position, Shape::Single)));
        lines.push((
            line,
            if is_said && !has_names {
                Allowed
            } else {
                Guessed
            },
        ));
    }
    let mut distinct: Vec<(Line, Support)> = Vec::new();
    for (line, support) in lines {
        if !line.is_empty() && distinct.iter().all(|(known, _)| *known != line) {
            distinct.push((line, support));
        }
    }
    distinct
}

/// How the values may be spread over lines.
fn arrangements(
    passage: &Passage,
    line: &Line,
    count: Option<&Expression>,
    counts: &[(Expression, Support)],
) -> Vec<(Item, Support)> {
    let Some((last, others)) = line.split_last() else {
        return Vec::new();
    };
    let ending_in = |shape: Shape| [others, &[last.shaped(shape)]].concat();
    let mut forms = vec![(line.clone(), Said)];
    match last.length() {
        Some(length) => forms.push((ending_in(Shape::Glued(length.clone())), Allowed)),
        None => {
            let amount = passage
                .amount
                .filter(|&amount| amount > 1 && others.is_empty());
            forms.extend(
                amount.map(|amount| (ending_in(Shape::List(Expression::number(amount))), Allowed)),
            );
            if others.is_empty() {
                let list = |(length, support): &(Expression, Support)| {
                    (ending_in(Shape::List(length.clone())), *support)
                };
                forms.extend(counts.iter().map(list));
            }
            forms.extend(
                passage
                    .speaks_of_text
                    .then(|| (ending_in(Shape::Text), Guessed)),
            );
        }
    }
    let mut repeats = vec![(count.cloned(), Said)];
    if count.is_none() {
        let doubt = if passage.has_many_lines {
            Allowed
        } else {
            Guessed
        };
        repeats.extend(
            counts
                .iter()
                .map(|(count, support)| (Some(count.clone()), doubt.max(*support))),
        );
    }
    let mut items = Vec::new();
    for (count, repeat_support) in &repeats {
        for (line, support) in &forms {
            items.push((
                Item::Lines(count.clone(), vec![line.clone()]),
                *support.max(repeat_support),
            ));
        }
    }
    // A list may run down the page, and the values of a sentence may have a line each.
    if let Some(length) = line.iter().find_map(Field::length) {
        let singles = line
            .iter()
            .map(|field| field.shaped(Shape::Single))
            .collect();
        items.push((
            Item::Lines(Some(count.unwrap_or(length).clone()), vec![singles]),
            Allowed,
        ));
    }
    if !others.is_empty() {
        let apart = Vec::from_iter(line.iter().map(|field| vec![field.clone()]));
        let is_one_each = count.and_then(Expression::constant) == Some(line.len() as i128);
        items.push((
            Item::Lines(count.cloned().filter(|_| !is_one_each), apart),
            Allowed,
        ));
    }
    items
}
