//! A trace in the terminal. Colour only repeats what the characters say, and lines fit 80 columns.

use std::ops::RangeInclusive;

use anstyle::{AnsiColor, Style};

use crate::cli::terminal::{self, BAD, BOLD, GOOD, wrapped};
use crate::trace::{Scene, Trace, place};

/// Turns shown at each end of a long game.
const TURNS_AT_EACH_END: u32 = 3;

/// Moves in a finding's report.
const COMPACT_MOVES: usize = 8;

const MAZE_LEGEND: &str = "# wall   o within reach   @ one escape   x crushed";
const BOARD_LEGEND: &str = ". white   R red   B blue   stacks read from the bottom up";

pub fn whole(trace: &Trace, turns: Option<RangeInclusive<u32>>) {
    let steps_in = |turns: &RangeInclusive<u32>| {
        let first = trace.steps.partition_point(|step| step.time < *turns.start()).max(1);
        first..=trace.steps.partition_point(|step| step.time <= *turns.end()) - 1
    };
    let stretches = turns.map_or_else(|| highlights(trace), |turns| vec![turns]);
    if trace.scene == Scene::Maze {
        film(trace);
        terminal::say("");
    }
    let mut shown = 0;
    for turns in &stretches {
        let steps = steps_in(turns);
        if shown > 0 {
            terminal::say(format!(
                "\n... (--turns {}-{} shows these)\n",
                shown + 1,
                turns.start() - 1
            ));
        }
        board(trace, steps.start() - 1);
        moves(trace, steps.clone());
        shown = *turns.end();
    }
    if let Some(turns) = stretches.last().filter(|_| trace.scene == Scene::Stacks) {
        board(trace, *steps_in(turns).end());
        terminal::say(BOARD_LEGEND);
    }
    ending(trace);
}

/// The start, the departure and the end, joined where they touch.
fn highlights(trace: &Trace) -> Vec<RangeInclusive<u32>> {
    let last = trace.last_novel;
    if trace.scene == Scene::Maze || last <= 3 * TURNS_AT_EACH_END {
        let departure = trace.departure.as_ref().map(|departure| trace.steps[departure.step].time);
        return [1..=last]
            .into_iter()
            .chain(departure.filter(|&turn| turn > last).map(|turn| turn..=turn))
            .collect();
    }
    let mut turns: Vec<u32> =
        (1..=TURNS_AT_EACH_END).chain(last + 1 - TURNS_AT_EACH_END..=last).collect();
    turns.extend(trace.departure.as_ref().map(|departure| trace.steps[departure.step].time.max(1)));
    turns.sort_unstable();
    turns
        .chunk_by(|earlier, later| later - earlier <= 1)
        .map(|run| run[0]..=run[run.len() - 1])
        .collect()
}

/// For a finding's report: the moves up to the departure, or else the last ones.
pub fn compact(trace: &Trace) {
    if trace.scene == Scene::Maze {
        film(trace);
    } else {
        let end = trace.steps.partition_point(|step| step.time <= trace.last_novel) - 1;
        let last = trace.departure.as_ref().map_or(end, |departure| departure.step.max(1));
        let first = last.saturating_sub(COMPACT_MOVES) + 1;
        board(trace, first - 1);
        moves(trace, first..=last);
    }
    if let Some(departure) = trace.departure.as_ref().filter(|_| trace.scene == Scene::Maze) {
        mark_departure(&departure.words);
    }
    ending(trace);
}

fn ending(trace: &Trace) {
    terminal::say(wrapped(&format!("answer {}: ", trace.answer), &trace.ending));
}

fn mark_departure(words: &str) {
    terminal::say_styled(&[(
        BAD,
        &wrapped("!! ", &format!("the mistake departs from the rules: {words}")),
    )]);
}

/// The seconds side by side.
fn film(trace: &Trace) {
    let frames: Vec<Vec<&str>> =
        (0..trace.steps.len()).map(|step| trace.cells_after(step)).collect();
    let is_departure =
        |step: usize| trace.departure.as_ref().is_some_and(|departure| departure.step == step);
    let title = |step: usize| {
        let name = if step == 0 { "start".to_owned() } else { format!("sec {step}") };
        format!("{:10}", name + if is_departure(step) { " !!" } else { "" })
    };
    terminal::say_styled(&[(BOLD, (0..frames.len()).map(title).collect::<String>().trim_end())]);
    for row in 0..trace.side {
        let mut spans = Vec::new();
        for frame in &frames {
            spans.extend(frame[row * trace.side..][..trace.side].iter().map(|&mark| match mark {
                "" => (Style::new().dimmed(), "."),
                "@" => (GOOD, mark),
                "o" => (AnsiColor::Cyan.on_default(), mark),
                "x" => (BAD, mark),
                _ => (Style::new(), mark),
            }));
            spans.push((Style::new(), "  "));
        }
        spans.pop();
        terminal::say_styled(&spans);
    }
    terminal::say(MAZE_LEGEND);
}

fn moves(trace: &Trace, steps: RangeInclusive<usize>) {
    let first = *steps.start();
    let departure =
        |step: usize| trace.departure.as_ref().filter(|departure| departure.step == step);
    departure(0).filter(|_| first == 1).inspect(|departure| mark_departure(&departure.words));
    for index in steps {
        let step = &trace.steps[index];
        let label = format!("{} {}  ", trace.unit(), step.time);
        let is_first_of_turn = index == first || trace.steps[index - 1].time != step.time;
        terminal::say(wrapped(
            &if is_first_of_turn { label } else { " ".repeat(label.len()) },
            &step.words,
        ));
        departure(index).inspect(|departure| mark_departure(&departure.words));
    }
}

/// A game's board after a step. Where stacks do not fit in their cells, they are listed below it.
fn board(trace: &Trace, step: usize) {
    if trace.scene != Scene::Stacks {
        return;
    }
    let cells = trace.cells_after(step);
    let room = (80 - 3) / trace.side - 2;
    let mut overflow = Vec::new();
    let mut label = |(cell, stack): (usize, &&str)| match stack.replace(' ', "") {
        joined if joined.len() <= room => joined,
        _ => {
            overflow.push(format!("{} {stack}", place((cell / trace.side, cell % trace.side))));
            format!("{}+", stack.split(' ').next().unwrap_or_default())
        }
    };
    let labels: Vec<String> = cells.iter().enumerate().map(&mut label).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(0);

    let heading: String =
        (1..=trace.side).map(|column| format!("{column:<0$}", width + 2)).collect();
    terminal::say(format!("   {}", heading.trim_end()));
    let texts: Vec<String> = trace
        .ground
        .chars()
        .zip(&labels)
        .map(|(ground, label)| format!("{ground}{label:width$}"))
        .collect();
    for (row, texts) in texts.chunks(trace.side).enumerate() {
        let number = format!("{:>2}", row + 1);
        let mut spans = vec![(Style::new(), number.as_str())];
        for text in texts {
            let style = match text.as_bytes()[0] {
                b'R' => AnsiColor::BrightWhite.on(AnsiColor::Red),
                b'B' => AnsiColor::BrightWhite.on(AnsiColor::Blue),
                _ => Style::new(),
            };
            spans.extend([(Style::new(), " "), (style, text.as_str())]);
        }
        spans.last_mut().into_iter().for_each(|(_, text)| *text = text.trim_end());
        terminal::say_styled(&spans);
    }
    overflow.iter().for_each(|stack| terminal::say(format!("   + {stack}")));
}
