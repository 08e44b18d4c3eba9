//! Looks for the simplest layout that all the examples have, growing the cheapest guess first.

use std::collections::BTreeMap;

use super::layout::{Count, EMPTY_ROW, Layout, Line, Row, Slot, Step, Times};
use super::lines::{LineGuesser, Observation};
use super::observe::{self, Cursor};

const MOST_STEPS: usize = 12;
const DEEPEST_NESTING: usize = 2;
const MOST_GUESSES: usize = 3000;

/// Guesses are grown on the first examples, up to this many tokens, and then tried on all.
const GUIDING_TOKENS: usize = 4000;
/// How many tokens all the guesses together may read.
const MOST_WORK: usize = 4_000_000;

/// Almost any input can be read as lines up to the end, so that reading is the last resort.
const OPEN_END_COST: usize = 100;
const VAGUE_LINE_COST: usize = 10;
const SENTINEL_COST: usize = 5;

/// A fixed count is costly, because a generator that always makes ten tests does not make ten a
/// rule.
const FIXED_COUNT_COST: usize = 20;

pub(super) fn simplest_layout(examples: &[Vec<Row<'_>>]) -> Option<Layout> {
    let tokens = |rows: &Vec<Row<'_>>| rows.iter().map(|row| 1 + row.tokens.len()).sum::<usize>();
    let (mut guiding, mut size) = (0, 0);
    while guiding < examples.len() && size < GUIDING_TOKENS {
        size += tokens(&examples[guiding]);
        guiding += 1;
    }
    let guides = &examples[..guiding];

    // Among guesses of one cost, the one that was made first is the likeliest.
    let mut queue = BTreeMap::from([((0, 0), Layout::default())]);
    let (mut best, mut made): (Option<Layout>, usize) = (None, 0);
    for _ in 0..(MOST_WORK / size.max(1)).clamp(2 * MOST_STEPS, MOST_GUESSES) {
        let Some((_, layout)) = queue.pop_first() else {
            break;
        };
        for (longer, is_whole) in longer_layouts(&layout, guides) {
            let cost = cost(&longer);
            if best.as_ref().is_some_and(|best| self::cost(best) <= cost) {
                continue;
            }
            if is_whole && observe::columns(&longer, examples).is_some() {
                queue.retain(|&(other, _), _| other < cost);
                best = Some(longer);
            } else if !is_whole {
                made += 1;
                queue.insert((cost, made), longer);
            }
        }
    }
    best
}

fn cost(layout: &Layout) -> usize {
    let count_cost = |count: &Count| match *count {
        Count::Plus(_, 0) => 0,
        Count::Plus(_, -1) => 1,
        Count::Plus(..) => 3,
        // These cost more than rounds of two lines, which is the likelier reading of twice as many
        // lines.
        Count::Twice(_) | Count::Product(..) => 4,
        Count::Fixed(_) => FIXED_COUNT_COST,
    };
    let ending_cost = |times: &Times| match times {
        Times::Counted(_) => 0,
        // A last line of several zeros is seldom data.
        Times::Until(Some(last)) if last.starts_with("0 0") => 1,
        Times::Until(Some(_)) => SENTINEL_COST,
        Times::Until(None) => OPEN_END_COST,
    };
    // A few rows can always be told apart by their first tokens, so each further kind of line costs.
    let step_cost = |step: &Step| {
        let slots = step.lines().iter().map(|line| line.slots().count()).max();
        slots.unwrap_or(0) + step.lines().len().max(1)
    };
    // Values before a list seldom stand there without counting it.
    let has_idle_values = |line: &&Line| {
        let is_own = |slot: &Slot| line.singles.contains(slot);
        !line.singles.is_empty()
            && line
                .list_count()
                .is_some_and(|count| !count.slots().iter().any(is_own))
    };
    // Two runs of `n` lines are more often `n` tests of two lines.
    let slots_of = |times: &Times| match times {
        Times::Counted(count) => count.slots(),
        Times::Until(_) => Vec::new(),
    };
    let repeats: Vec<Slot> = layout.repeats().flat_map(slots_of).collect();
    let is_used_again = |&at: &usize| repeats[..at].contains(&repeats[at]);
    layout.steps().map(step_cost).sum::<usize>()
        + 3 * layout.lines().filter(has_idle_values).count()
        + 2 * (0..repeats.len()).filter(is_used_again).count()
        + layout.counts().iter().map(count_cost).sum::<usize>()
        + VAGUE_LINE_COST * layout.lines().filter(|line| line.is_vague()).count()
        + layout.repeats().map(ending_cost).sum::<usize>()
}

/// The layouts that are one move longer and still fit, each with whether it reads the examples whole.
fn longer_layouts(layout: &Layout, examples: &[Vec<Row<'_>>]) -> Vec<(Layout, bool)> {
    let Some(cursors) = observe::cursors(layout, examples) else {
        return Vec::new();
    };
    let mut longer = Vec::new();
    let with = |step: Step| {
        let mut layout = layout.clone();
        let is_block = matches!(step, Step::Block(..));
        layout.growing().push(step);
        layout.open += usize::from(is_block);
        layout
    };
    // A block of one line is the same as repeated rows.
    if layout.open > 0 && !matches!(layout.clone().growing()[..], [] | [Step::Line(_)]) {
        let open = layout.open - 1;
        longer.push(Layout {
            open,
            ..layout.clone()
        });
    }
    if layout.steps().count() < MOST_STEPS && cursors.iter().any(|at| !at.rest.is_empty()) {
        let guesser = LineGuesser::after(layout);
        let repeats = repeats(layout, &guesser, &cursors);
        longer.extend(
            next_steps(&guesser, &repeats, &cursors)
                .into_iter()
                .map(with),
        );
        let blocks = repeats
            .into_iter()
            .filter(|_| layout.open < DEEPEST_NESTING);
        longer.extend(blocks.map(|times| with(Step::Block(times, Vec::new()))));
    }
    let with_its_end = |layout: Layout| {
        let cursors = observe::cursors(&layout, examples)?;
        let is_whole = layout.open == 0 && cursors.iter().all(|at| at.rest.is_empty());
        Some((layout, is_whole))
    };
    longer.into_iter().filter_map(with_its_end).collect()
}

/// The lines and rows that the examples may have next, the likeliest first.
fn next_steps(guesser: &LineGuesser, repeats: &[Times], cursors: &[Cursor<'_>]) -> Vec<Step> {
    let next = cursors
        .iter()
        .map(|at| observation(at, at.rest.first().unwrap_or(&EMPTY_ROW)));
    let lines = guesser.lines(&next.collect::<Vec<_>>(), false);
    let mut rows: Vec<Vec<Step>> = (repeats.iter())
        .map(|times| as_rows(guesser, times, cursors))
        .collect();
    // If `n` and `m` are always equal, the earlier counts a grid's rows and the later a graph's
    // edges.
    let has_edges = |steps: &Vec<Step>| {
        (steps.first()).is_some_and(|step| step.lines().iter().any(|line| line.singles.len() > 1))
    };
    if rows.iter().any(has_edges) {
        rows.reverse();
        rows.sort_by_key(|steps| {
            steps
                .first()
                .is_some_and(|step| guesser.is_counted_again(step))
        });
    }
    let lines = lines.into_iter().map(Step::Line);
    lines.chain(rows.into_iter().flatten()).collect()
}

fn observation<'a>(cursor: &'a Cursor<'a>, row: &'a Row<'a>) -> Observation<'a> {
    Observation {
        tokens: &row.tokens,
        values: &cursor.values,
    }
}

/// How often something may be repeated from here on.
fn repeats(layout: &Layout, guesser: &LineGuesser, cursors: &[Cursor<'_>]) -> Vec<Times> {
    let mut repeats: Vec<Times> = guesser
        .counts(&[])
        .into_iter()
        .map(Times::Counted)
        .collect();
    if layout.open == 0 {
        repeats.extend(up_to_the_end(cursors));
    }
    // What a block's first round has once, its later rounds may have more often.
    let enough = if layout.open == 0 { 2 } else { 1 };
    repeats.retain(|times| {
        let mut counts = cursors
            .iter()
            .map(|at| observe::repeats(times, at.rest, &at.values));
        counts.clone().all(|count| count.is_some()) && counts.any(|count| count >= Some(enough))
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

fn as_rows(guesser: &LineGuesser, times: &Times, cursors: &[Cursor<'_>]) -> Vec<Step> {
    let mut observations = Vec::new();
    for cursor in cursors {
        let count = observe::repeats(times, cursor.rest, &cursor.values).unwrap_or(0);
        observations.extend(
            cursor.rest[..count]
                .iter()
                .map(|row| observation(cursor, row)),
        );
    }
    let (mut alike, choices) = (
        guesser.lines(&observations, true),
        guesser.choices(&observations),
    );
    // Plain values are cheaper, and would hide that the first is a keyword.
    alike.retain(|line| choices.is_none() || line.tail.is_some());
    let kinds = choices
        .into_iter()
        .chain(alike.into_iter().map(|line| vec![line]));
    kinds
        .map(|lines| Step::Rows(times.clone(), lines))
        .collect()
}
