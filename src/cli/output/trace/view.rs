//! A trace in the terminal. Colour only repeats what the characters say, and lines fit 80 columns.

use std::ops::RangeInclusive;

use anstyle::{AnsiColor, Style};

use crate::cli::output::terminal::{self, BAD, BOLD, GOOD, wrapped};
use crate::problem::trace::{Content, Ground, Heading, Scene, Trace, place};

/// Turns shown at each end of a long game.
const TURNS_AT_EACH_END: u32 = 3;

/// Moves in a finding's report.
const COMPACT_MOVES: usize = 8;

const MAZE_LEGEND: &str = "# wall   o within reach   @ one escape   x crushed";
const BOARD_LEGEND: &str = ". white   R red   B blue   stacks read from the bottom up";

pub fn whole(trace: &Trace, turns: Option<RangeInclusive<u32>>) {
    let frames_in = |turns: &RangeInclusive<u32>| {
        let first = trace
            .frames
            .partition_point(|frame| frame.time < *turns.start())
            .max(1);
        first
            ..=trace
                .frames
                .partition_point(|frame| frame.time <= *turns.end())
                - 1
    };
    let stretches = turns.map_or_else(|| highlights(trace), |turns| vec![turns]);
    if trace.scene == Scene::Maze {
        film(trace);
        terminal::say("");
    }
    let mut shown = 0;
    for turns in &stretches {
        let frames = frames_in(turns);
        if shown > 0 {
            terminal::say(format!(
                "\n... (--turns {}-{} shows these)\n",
                shown + 1,
                turns.start() - 1
            ));
        }
        board(trace, frames.start() - 1);
        moves(trace, frames.clone());
        shown = *turns.end();
    }
    if let Some(turns) = stretches.last().filter(|_| trace.scene == Scene::Stacks) {
        board(trace, *frames_in(turns).end());
        terminal::say(BOARD_LEGEND);
    }
    ending(trace);
}

/// The start, the departure and the end, joined where they touch.
fn highlights(trace: &Trace) -> Vec<RangeInclusive<u32>> {
    let last = trace.last_novel;
    if trace.scene == Scene::Maze || last <= 3 * TURNS_AT_EACH_END {
        let departure = trace
            .departure
            .as_ref()
            .map(|departure| trace.frames[departure.frame].time);
        return [1..=last]
            .into_iter()
            .chain(
                departure
                    .filter(|&turn| turn > last)
                    .map(|turn| turn..=turn),
            )
            .collect();
    }
    let mut turns: Vec<u32> = (1..=TURNS_AT_EACH_END)
        .chain(last + 1 - TURNS_AT_EACH_END..=last)
        .collect();
    turns.extend(
        trace
            .departure
            .as_ref()
            .map(|departure| trace.frames[departure.frame].time.max(1)),
    );
    turns.sort_unstable();
    turns
        .chunk_by(|earlier, later| later - earlier <= 1)
        .map(|run| run[0]..=run[run.len() - 1])
        .collect()
}

/// One line a frame and then the answer, for a diff against a program's own debug prints.
pub fn plain(trace: &Trace, turns: Option<RangeInclusive<u32>>) {
    let is_wanted =
        |time: u32| time > 0 && turns.as_ref().is_none_or(|turns| turns.contains(&time));
    let frames = trace.frames.iter().filter(|frame| is_wanted(frame.time));
    let lines: String = frames.map(|frame| format!("{}\n", frame.plain)).collect();
    terminal::data(&format!("{lines}answer {}\n", trace.answer));
}

/// For a finding's report: the moves up to the departure, or else the last ones.
pub fn compact(trace: &Trace) {
    if trace.scene == Scene::Maze {
        film(trace);
    } else {
        let end = trace
            .frames
            .partition_point(|frame| frame.time <= trace.last_novel)
            - 1;
        let last = trace
            .departure
            .as_ref()
            .map_or(end, |departure| departure.frame.max(1));
        let first = last.saturating_sub(COMPACT_MOVES) + 1;
        board(trace, first - 1);
        moves(trace, first..=last);
    }
    if let Some(departure) = trace
        .departure
        .as_ref()
        .filter(|_| trace.scene == Scene::Maze)
    {
        mark_departure(&departure.words);
    }
    ending(trace);
}

fn ending(trace: &Trace) {
    terminal::say(wrapped(
        &format!("answer {}: ", trace.answer),
        &trace.ending,
    ));
}

fn mark_departure(words: &str) {
    terminal::say_styled(&[(
        BAD,
        &wrapped(
            "!! ",
            &format!("the mistake departs from the rules: {words}"),
        ),
    )]);
}

fn maze_mark(content: &Content) -> (Style, &'static str) {
    match content {
        Content::Wall => (Style::new(), "#"),
        Content::Reachable => (AnsiColor::Cyan.on_default(), "o"),
        Content::Player => (GOOD, "@"),
        Content::Crushed => (BAD, "x"),
        Content::Empty | Content::Stack(_) => (Style::new().dimmed(), "."),
    }
}

/// The seconds side by side.
fn film(trace: &Trace) {
    let frames: Vec<Vec<&Content>> = (0..trace.frames.len())
        .map(|frame| trace.cells_in(frame))
        .collect();
    let title = |frame: usize| {
        let name = if frame == 0 {
            "start".to_owned()
        } else {
            format!("sec {frame}")
        };
        format!(
            "{:10}",
            name + if trace.departure_in(frame).is_some() {
                " !!"
            } else {
                ""
            }
        )
    };
    terminal::say_styled(&[(
        BOLD,
        (0..frames.len()).map(title).collect::<String>().trim_end(),
    )]);
    for row in 0..trace.side {
        let mut spans = Vec::new();
        for cells in &frames {
            spans.extend(
                cells[row * trace.side..][..trace.side]
                    .iter()
                    .copied()
                    .map(maze_mark),
            );
            spans.push((Style::new(), "  "));
        }
        spans.pop();
        terminal::say_styled(&spans);
    }
    terminal::say(MAZE_LEGEND);
}

fn moves(trace: &Trace, frames: RangeInclusive<usize>) {
    let first = *frames.start();
    if let (1, Some(departure)) = (first, trace.departure_in(0)) {
        mark_departure(&departure.words);
    }
    for index in frames {
        let frame = &trace.frames[index];
        let mut label = format!("{} {}  ", trace.unit(), frame.time);
        if index > first && trace.frames[index - 1].time == frame.time {
            label = " ".repeat(label.len());
        }
        terminal::say(wrapped(&label, &frame.words));
        if let Some(departure) = trace.departure_in(index) {
            mark_departure(&departure.words);
        }
    }
}

/// Such as `4^`, from the bottom up.
fn counters(content: &Content) -> Vec<String> {
    let Content::Stack(stack) = content else {
        return Vec::new();
    };
    let arrow = |heading: Heading| match heading {
        Heading::Right => '>',
        Heading::Left => '<',
        Heading::Up => '^',
        Heading::Down => 'v',
    };
    stack
        .iter()
        .map(|counter| format!("{}{}", counter.number, arrow(counter.heading)))
        .collect()
}

fn ground_mark(ground: Ground) -> (Style, char) {
    match ground {
        Ground::White => (Style::new(), '.'),
        Ground::Red => (AnsiColor::BrightWhite.on(AnsiColor::Red), 'R'),
        Ground::Blue => (AnsiColor::BrightWhite.on(AnsiColor::Blue), 'B'),
    }
}

/// A game's board in a frame. Where stacks do not fit in their cells, they are listed below it.
fn board(trace: &Trace, frame: usize) {
    if trace.scene != Scene::Stacks {
        return;
    }
    // Three columns hold the row's number, and each cell has a space and its colour.
    let room = (terminal::WIDTH - 3) / trace.side - 2;
    let (mut labels, mut overflow) = (Vec::new(), Vec::new());
    for (cell, stack) in trace.cells_in(frame).into_iter().map(counters).enumerate() {
        if stack.concat().len() <= room {
            labels.push(stack.concat());
        } else {
            labels.push(format!("{}+", stack[0]));
            overflow.push(format!(
                "{} {}",
                place((cell / trace.side, cell % trace.side)),
                stack.join(" ")
            ));
        }
    }
    let width = labels.iter().map(String::len).max().unwrap_or(0);

    let heading: String = (1..=trace.side)
        .map(|column| format!("{column:<0$}", width + 2))
        .collect();
    terminal::say(format!("   {}", heading.trim_end()));
    let draw = |(&ground, label): (&Ground, &String)| {
        let (style, mark) = ground_mark(ground);
        (style, format!("{mark}{label:width$}"))
    };
    let cells: Vec<(Style, String)> = trace.ground.iter().zip(&labels).map(draw).collect();
    for (row, cells) in cells.chunks(trace.side).enumerate() {
        let number = format!("{:>2}", row + 1);
        let mut spans = vec![(Style::new(), number.as_str())];
        for (style, text) in cells {
            spans.extend([(Style::new(), " "), (*style, text.as_str())]);
        }
        if let Some((_, last)) = spans.last_mut() {
            *last = last.trim_end();
        }
        terminal::say_styled(&spans);
    }
    for stack in overflow {
        terminal::say(format!("   + {stack}"));
    }
}
