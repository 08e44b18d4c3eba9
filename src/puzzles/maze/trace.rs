//! A maze second by second: the walls, the cells within reach, and one escape.

use super::answer;
use super::board::{Cells, Maze, START, cell, each};
use super::cells::CellSet;
use super::model::{self, Mistake, Position};
use super::optimized::{SECONDS, escapes, reachable};
use super::step::Step;
use crate::base::text::counted;
use crate::problem::trace::{Content, Departure, Frame, Ground, Scene, Trace, place};

pub(super) fn trace(maze: Maze, mistake: Option<Mistake>) -> Trace {
    let (alive, escapes) = (reachable(maze.walls), escapes(maze.walls));
    let lost_in = alive.iter().position(|&cells| cells == 0);
    let last = lost_in.unwrap_or(SECONDS);

    let mut player = START & escapes[0];
    let (mut frames, mut walk) = (Vec::new(), Vec::new());
    for second in 0..=last {
        let walls = maze.walls << (8 * second);
        let (mut crushed, mut words) = (0, "the player starts at (8,1)".to_owned());
        if second > 0 {
            let walls_before = maze.walls << (8 * (second - 1));
            crushed = alive[second - 1].spread() & walls & !walls_before;
            let escapes = |step: &Step| step.apply(player) & escapes[second] != 0;
            let step = Step::ALL.into_iter().find(escapes);
            player = step.map_or(0, |step| step.apply(player));
            walk.push(places(player));
            words = narrate(step, player, alive[second], crushed);
        }
        let layers = [
            (crushed, Content::Crushed),
            (walls, Content::Wall),
            (player, Content::Player),
            (alive[second], Content::Reachable),
        ];
        let content = |bit: usize| {
            let top = layers.iter().find(|(cells, _)| cells >> bit & 1 == 1);
            top.map_or(Content::Empty, |(_, content)| content.clone())
        };
        let plain = format!("second {second}: {}", places(alive[second]));
        frames.push(Frame {
            time: second as u32,
            words,
            plain: plain.trim_end().to_owned(),
            changes: (0..64).map(|bit| (bit, content(bit))).collect(),
        });
    }

    let ending = match lost_in {
        Some(0) => "there is a wall on the start".to_owned(),
        Some(second) => format!("the last cell is lost in second {second}"),
        None => format!(
            "by way of {} the player outlasts the walls and can walk to the goal",
            walk.join(" ")
        ),
    };
    let departure = mistake.and_then(|mistake| departure(maze, mistake));
    Trace {
        scene: Scene::Maze,
        side: 8,
        ground: vec![Ground::White; 64],
        frames,
        ending,
        answer: answer(lost_in.is_none()),
        last_novel: last as u32,
        departure: departure.map(|(second, words)| Departure {
            frame: second.min(last),
            words: match second {
                0 => format!("at the start {words}"),
                _ => format!("in second {second} {words}"),
            },
        }),
    }
}

fn places(cells: Cells) -> String {
    let bits = each(cells).map(|cell| cell.trailing_zeros() as usize);
    let names: Vec<String> = bits.map(|bit| place((bit / 8, bit % 8))).collect();
    names.join(" ")
}

/// Says what happens in one second. There is no `step` on a board without an escape.
fn narrate(step: Option<Step>, player: Cells, alive: Cells, crushed: Cells) -> String {
    let (player, reach) = (places(player), counted(alive.count_ones().into(), "cell"));
    match step {
        Some(Step::STAY) => format!("the player stays on {player}; {reach} within reach"),
        Some(Step { name, .. }) => {
            format!("the player moves {name} to {player}; {reach} within reach")
        }
        None if alive == 0 => format!("walls land on {}, and no cell is left", places(crushed)),
        None => format!("{reach} within reach"),
    }
}

/// The first second in which the mistaken solver sees other walls, reaches other cells or stops.
fn departure(maze: Maze, mistake: Mistake) -> Option<(usize, String)> {
    let right = model::run(maze.walls, None);
    let wrong = model::run(maze.walls, Some(mistake));
    // The cells that a breadth-first search would try in this second, in its order.
    let mut tried = vec![(7, 0)];
    for (second, (sound, mistaken)) in right.positions.iter().zip(&wrong.positions).enumerate() {
        if let Some(wall) = each(sound.walls ^ mistaken.walls).next() {
            let has = if mistaken.walls & wall != 0 {
                "a"
            } else {
                "no"
            };
            return Some((second, format!("it has {has} wall on {}", places(wall))));
        }
        let is_right =
            |&(row, column): &(usize, usize)| row < 8 && sound.alive & cell(row, column) != 0;
        let is_reached = |&(row, column): &(usize, usize)| match row {
            8 => {
                mistake == Mistake::BelowTheFloor
                    && is_safe_below(&right.positions[..second], column)
            }
            _ => mistaken.alive & cell(row, column) != 0,
        };
        if let Some(&missed) = tried.iter().find(|at| is_right(at) && !is_reached(at)) {
            return Some((second, format!("it does not reach {}", place(missed))));
        }
        if let Some(&extra) = tried.iter().find(|at| is_reached(at) && !is_right(at)) {
            return Some((second, format!("it lets the player be on {}", place(extra))));
        }
        tried.retain(is_right);
        tried = neighbours(&tried);
    }
    let second = right.positions.len().min(wrong.positions.len()) - 1;
    let words = if wrong.won {
        "it declares a win"
    } else {
        "it declares no win"
    };
    (right.won != wrong.won).then(|| (second, words.to_owned()))
}

/// Whether the cell below the floor is free both before and after the next fall. Its walls are
/// those that were on the floor a second earlier.
fn is_safe_below(history: &[Position], column: usize) -> bool {
    matches!(history, [.., before, last] if (before.walls | last.walls) & cell(7, column) == 0)
}

/// The cells within one move, each once, including those in the row below the floor.
fn neighbours(cells: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let mut neighbours = Vec::new();
    for &(row, column) in cells {
        for step in Step::ALL {
            let (row, column) = (row as i32 + step.down, column as i32 + step.right);
            let next = (row as usize, column as usize);
            if row >= 0 && (0..8).contains(&column) && !neighbours.contains(&next) {
                neighbours.push(next);
            }
        }
    }
    neighbours
}
