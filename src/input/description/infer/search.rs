//! Looks for the simplest layout that all the examples have, a step at a time.

use super::layout::{Count, EMPTY_ROW, Layout, Line, Row, Slot, Step, Times, Values, remember};
use super::observe;
use super::shape::{Shapes, Sighting};

const MOST_STEPS: usize = 10;
const MOST_GUESSES: usize = 2000;

/// In the units of `cost`. Almost any input is some lines up to the end, so that comes last.
const OPEN_END_COST: usize = 100;
const SENTINEL_COST: usize = 5;

/// A generator that always makes ten tests does not make ten a rule.
const FIXED_COUNT_COST: usize = 20;

/// How far one example has been read. Of several rounds, only the first is.
#[derive(Clone)]
struct Cursor<'a> {
    rest: &'a [Row<'a>],
    values: Values,
}

pub(super) fn simplest_layout(examples: &[Vec<Row<'_>>]) -> Option<Layout> {
    let start = |rest| Cursor {
        rest,
        values: Values::new(),
    };
    let cursors: Vec<Cursor<'_>> = examples.iter().map(|rows| start(rows.as_slice())).collect();
    let mut search = Search {
        examples,
        best: None,
        guesses: 0,
    };
    search.extend(&Layout::default(), &cursors);
    search.best
}

fn cost(layout: &Layout) -> usize {
    let count_cost = |count: &Count| match *count {
        Count::Of {
            factor: 1,
            offset: 0,
            ..
        } => 0,
        Count::Of { factor: 1, .. } => 1,
        // More than rounds of two lines, which is the likelier reading of twice as many lines.
        Count::Of { .. } | Count::Product(..) => 4,
        Count::Fixed(_) => FIXED_COUNT_COST,
    };
    let ending_cost = |times: &Times| match times {
        Times::Counted(_) => 0,
        Times::Until(Some(_)) => SENTINEL_COST,
        Times::Until(None) => OPEN_END_COST,
    };
    let vague_lines = layout
        .steps()
        .flat_map(Step::lines)
        .filter(|line| line.is_motley || line.tail.is_some() && line.list_count().is_none());
    layout.slot_count()
        + layout.steps().count()
        + usize::from(layout.rounds.is_some())
        + layout.counts().iter().map(count_cost).sum::<usize>()
        + 10 * vague_lines.count()
        + layout.repeats().map(ending_cost).sum::<usize>()
}

struct Search<'a> {
    examples: &'a [Vec<Row<'a>>],
    best: Option<Layout>,
    guesses: usize,
}

impl<'a> Search<'a> {
    fn extend(&mut self, layout: &Layout, cursors: &[Cursor<'a>]) {
        self.guesses += 1;
        if self.guesses > MOST_GUESSES
            || self
                .best
                .as_ref()
                .is_some_and(|best| cost(best) <= cost(layout))
        {
            return;
        }
        let is_at_end = cursors.iter().all(|cursor| cursor.rest.is_empty());
        let may_be_whole = layout
            .rounds
            .as_ref()
            .map_or(is_at_end, |(_, steps)| !steps.is_empty());
        if may_be_whole && observe::columns(layout, self.examples).is_some() {
            self.best = Some(layout.clone());
            return;
        }
        if is_at_end || layout.steps().count() == MOST_STEPS {
            return;
        }
        let shapes = Shapes::after(layout);
        let repeats = repeats(layout, &shapes, cursors);
        let mut rows: Vec<_> = repeats
            .iter()
            .filter_map(|times| as_rows(&shapes, times, cursors))
            .collect();
        // With `n` and `m` always equal, a grid has `n` rows, and a graph `m` edges.
        if rows
            .iter()
            .any(|(step, _)| step.lines()[0].singles.len() > 1)
        {
            rows.reverse();
        }
        for (step, cursors) in rows.into_iter().chain(as_line(&shapes, cursors)) {
            let mut longer = layout.clone();
            longer
                .rounds
                .as_mut()
                .map_or(&mut longer.head, |(_, steps)| steps)
                .push(step);
            self.extend(&longer, &cursors);
        }
        for times in repeats.into_iter().filter(|_| layout.rounds.is_none()) {
            let has_a_round =
                |cursor: &&Cursor<'a>| row_count(&times, cursor).is_some_and(|count| count > 0);
            let cursors: Vec<Cursor<'a>> = cursors.iter().filter(has_a_round).cloned().collect();
            let rounds = Some((times, Vec::new()));
            self.extend(
                &Layout {
                    rounds,
                    ..layout.clone()
                },
                &cursors,
            );
        }
    }
}

/// For an open end, all that are left.
fn row_count(times: &Times, cursor: &Cursor<'_>) -> Option<usize> {
    match times {
        Times::Counted(count) => count
            .value(&cursor.values)
            .filter(|&count| count <= cursor.rest.len()),
        Times::Until(last) => cursor.rest.len().checked_sub(usize::from(last.is_some())),
    }
}

/// How often something may be repeated from here on.
fn repeats(layout: &Layout, shapes: &Shapes, cursors: &[Cursor<'_>]) -> Vec<Times> {
    let mut repeats: Vec<Times> = shapes.counts(&[]).into_iter().map(Times::Counted).collect();
    if let (None, [first, others @ ..]) = (&layout.rounds, cursors) {
        let last_line = |cursor: &Cursor<'_>| cursor.rest.last().map(|row| row.text.to_owned());
        let sentinel = last_line(first).filter(|_| {
            others
                .iter()
                .all(|other| last_line(other) == last_line(first))
        });
        // A grid of one height may also always end in the same row.
        let looks_like_one = sentinel
            .as_ref()
            .is_some_and(|line| line.split(' ').all(|token| ["0", "-1"].contains(&token)));
        let is_fixed = others
            .iter()
            .all(|other| other.rest.len() == first.rest.len());
        repeats.push(if is_fixed && !looks_like_one {
            Times::Counted(Count::Fixed(first.rest.len()))
        } else {
            Times::Until(sentinel)
        });
    }
    repeats.retain(|times| {
        let counts: Option<Vec<usize>> = cursors
            .iter()
            .map(|cursor| row_count(times, cursor))
            .collect();
        counts.is_some_and(|counts| counts.into_iter().any(|count| count > 1))
    });
    repeats
}

fn as_rows<'a>(
    shapes: &Shapes,
    times: &Times,
    cursors: &[Cursor<'a>],
) -> Option<(Step, Vec<Cursor<'a>>)> {
    let (mut sightings, mut after) = (Vec::new(), Vec::new());
    for cursor in cursors {
        let (rows, rest) = cursor.rest.split_at(row_count(times, cursor)?);
        sightings.extend(rows.iter().map(|row| Sighting {
            tokens: &row.tokens,
            values: &cursor.values,
        }));
        after.push(Cursor {
            rest: if matches!(times, Times::Until(_)) {
                &[]
            } else {
                rest
            },
            values: cursor.values.clone(),
        });
    }
    let lines = shapes
        .choices(&sightings)
        .or_else(|| Some(vec![shapes.line(&sightings)?]))?;
    Some((Step::Rows(times.clone(), lines), after))
}

fn as_line<'a>(shapes: &Shapes, cursors: &[Cursor<'a>]) -> Option<(Step, Vec<Cursor<'a>>)> {
    let tokens = |cursor: &Cursor<'a>| cursor.rest.first().unwrap_or(&EMPTY_ROW).tokens.as_slice();
    let sightings: Vec<Sighting<'_>> = cursors
        .iter()
        .map(|cursor| Sighting {
            tokens: tokens(cursor),
            values: &cursor.values,
        })
        .collect();
    let line: Line = shapes.line(&sightings)?;
    let advance = |cursor: &Cursor<'a>| {
        let mut values = cursor.values.clone();
        let singles = line.singles.iter().zip(tokens(cursor));
        singles.for_each(|(&slot, token): (&Slot, _)| remember(&mut values, slot, token));
        Cursor {
            rest: cursor.rest.get(1..).unwrap_or_default(),
            values,
        }
    };
    let after = cursors.iter().map(advance).collect();
    Some((Step::Line(line), after))
}
