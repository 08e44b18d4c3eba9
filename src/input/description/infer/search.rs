//! Looks for the simplest layout that all the examples have, a step at a time.

use super::layout::{Count, EMPTY_ROW, Layout, Row, Step, Times, Values, remember};
use super::lines::{LineGuesser, Observation};
use super::observe;

const MOST_STEPS: usize = 10;
const MOST_GUESSES: usize = 2000;

/// Almost any input can be read as lines up to the end, so that reading is the last resort.
const OPEN_END_COST: usize = 100;
const SENTINEL_COST: usize = 5;

/// A fixed count is costly, because a generator that always makes ten tests does not make ten a
/// rule.
const FIXED_COUNT_COST: usize = 20;

/// How far one example has been read. The search reads only the first of several rounds.
#[derive(Clone)]
struct Cursor<'a> {
    rest: &'a [Row<'a>],
    values: Values,
}

impl Cursor<'_> {
    fn observation<'a>(&'a self, row: &'a Row<'a>) -> Observation<'a> {
        Observation {
            tokens: &row.tokens,
            values: &self.values,
        }
    }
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
        Count::Plus(_, 0) => 0,
        Count::Plus(..) => 1,
        // These cost more than rounds of two lines, which is the likelier reading of twice as many
        // lines.
        Count::Twice(_) | Count::Product(..) => 4,
        Count::Fixed(_) => FIXED_COUNT_COST,
    };
    let ending_cost = |times: &Times| match times {
        Times::Counted(_) => 0,
        Times::Until(Some(_)) => SENTINEL_COST,
        Times::Until(None) => OPEN_END_COST,
    };
    let vague_lines = layout
        .lines()
        .filter(|line| line.is_mixed || line.tail.is_some() && line.list_count().is_none());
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
    /// Tries the layout, and every longer one that begins with it.
    fn extend(&mut self, layout: &Layout, cursors: &[Cursor<'a>]) {
        self.guesses += 1;
        let is_beaten = |best: &Layout| cost(best) <= cost(layout);
        if self.guesses > MOST_GUESSES || self.best.as_ref().is_some_and(is_beaten) {
            return;
        }
        let is_at_end = cursors.iter().all(|cursor| cursor.rest.is_empty());
        let may_be_whole = match &layout.rounds {
            Some((_, steps)) => !steps.is_empty(),
            None => is_at_end,
        };
        if may_be_whole && observe::columns(layout, self.examples).is_some() {
            self.best = Some(layout.clone());
            return;
        }
        if is_at_end || layout.steps().count() == MOST_STEPS {
            return;
        }
        let guesser = LineGuesser::after(layout);
        let repeats = repeats(layout, &guesser, cursors);
        for (step, cursors) in next_steps(&guesser, &repeats, cursors) {
            let mut longer = layout.clone();
            match &mut longer.rounds {
                Some((_, steps)) => steps.push(step),
                None => longer.head.push(step),
            }
            self.extend(&longer, &cursors);
        }
        for times in repeats.into_iter().filter(|_| layout.rounds.is_none()) {
            let mut cursors = cursors.to_vec();
            cursors.retain(|cursor| row_count(&times, cursor) > Some(0));
            let mut with_rounds = layout.clone();
            with_rounds.rounds = Some((times, Vec::new()));
            self.extend(&with_rounds, &cursors);
        }
    }
}

/// A step that the examples may have next, and how far it takes each of them.
type Guess<'a> = (Step, Vec<Cursor<'a>>);

/// The steps that the examples may have next, the likeliest first.
fn next_steps<'a>(
    guesser: &LineGuesser,
    repeats: &[Times],
    cursors: &[Cursor<'a>],
) -> Vec<Guess<'a>> {
    let rows = |times| as_rows(guesser, times, cursors);
    let mut guesses: Vec<_> = repeats.iter().filter_map(rows).collect();
    // If `n` and `m` are always equal, the earlier counts a grid's rows and the later a graph's
    // edges.
    let has_edges = |(step, _): &Guess<'_>| step.lines()[0].singles.len() > 1;
    if guesses.iter().any(has_edges) {
        guesses.reverse();
    }
    guesses.extend(as_line(guesser, cursors));
    guesses
}

/// How many rows are repeated in this example. An open ending takes all that are left.
fn row_count(times: &Times, cursor: &Cursor<'_>) -> Option<usize> {
    match times {
        Times::Counted(count) => count
            .value(&cursor.values)
            .filter(|&count| count <= cursor.rest.len()),
        Times::Until(last) => cursor.rest.len().checked_sub(usize::from(last.is_some())),
    }
}

/// How often something may be repeated from here on.
fn repeats(layout: &Layout, guesser: &LineGuesser, cursors: &[Cursor<'_>]) -> Vec<Times> {
    let mut repeats: Vec<Times> = guesser
        .counts(&[])
        .into_iter()
        .map(Times::Counted)
        .collect();
    if layout.rounds.is_none() {
        repeats.extend(up_to_the_end(cursors));
    }
    repeats.retain(|times| {
        let mut counts = cursors.iter().map(|cursor| row_count(times, cursor));
        counts.clone().all(|count| count.is_some()) && counts.any(|count| count > Some(1))
    });
    repeats
}

/// How to repeat something for the rest of the input, which no number counts.
fn up_to_the_end(cursors: &[Cursor<'_>]) -> Option<Times> {
    let (first, others) = cursors.split_first()?;
    let last_line = |cursor: &Cursor<'_>| cursor.rest.last().map(|row| row.text.to_owned());
    let ends_alike = others
        .iter()
        .all(|other| last_line(other) == last_line(first));
    let sentinel = last_line(first).filter(|_| ends_alike);
    // A shared last line may be only a grid's last row, unless it looks like a usual sentinel.
    let is_usual = |line: &String| line.split(' ').all(|token| ["0", "-1"].contains(&token));
    let rows = first.rest.len();
    let is_fixed = others.iter().all(|other| other.rest.len() == rows);
    Some(if is_fixed && !sentinel.as_ref().is_some_and(is_usual) {
        Times::Counted(Count::Fixed(rows))
    } else {
        Times::Until(sentinel)
    })
}

fn as_rows<'a>(guesser: &LineGuesser, times: &Times, cursors: &[Cursor<'a>]) -> Option<Guess<'a>> {
    let (mut observations, mut after) = (Vec::new(), cursors.to_vec());
    for (cursor, next) in cursors.iter().zip(&mut after) {
        let (rows, rest) = cursor.rest.split_at(row_count(times, cursor)?);
        observations.extend(rows.iter().map(|row| cursor.observation(row)));
        next.rest = match times {
            Times::Counted(_) => rest,
            Times::Until(_) => &[],
        };
    }
    let lines = match guesser.choices(&observations) {
        Some(choices) => choices,
        None => vec![guesser.line(&observations)?],
    };
    Some((Step::Rows(times.clone(), lines), after))
}

fn as_line<'a>(guesser: &LineGuesser, cursors: &[Cursor<'a>]) -> Option<Guess<'a>> {
    let observations = cursors
        .iter()
        .map(|cursor| cursor.observation(cursor.rest.first().unwrap_or(&EMPTY_ROW)));
    let line = guesser.line(&observations.collect::<Vec<_>>())?;
    let mut after = cursors.to_vec();
    for cursor in &mut after {
        let row = cursor.rest.split_off_first().unwrap_or(&EMPTY_ROW);
        for (&slot, token) in line.singles.iter().zip(&row.tokens) {
            remember(&mut cursor.values, slot, token);
        }
    }
    Some((Step::Line(line), after))
}
