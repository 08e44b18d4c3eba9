//! A maze second by second: the walls, the cells within reach, and one escape.

use super::answer;
use super::board::{Cells, Maze, START, Step, each};
use super::model::{Mistake, Model};
use super::optimized::{SECONDS, escapes, reachable};
use crate::base::text::counted;
use crate::problem::trace::{Content, Departure, Frame, Ground, Scene, Trace, place};

fn places(cells: Cells) -> String {
    let names = each(cells)
        .map(Cells::trailing_zeros)
        .map(|bit| place((bit as usize / 8, bit as usize % 8)));
    names.collect::<Vec<_>>().join(" ")
}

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
            let entered = Step::ALL
                .iter()
                .fold(0, |cells, step| cells | step.apply(alive[second - 1]));
            crushed = entered & walls & !(maze.walls << (8 * (second - 1)));
            let taken = Step::ALL
                .into_iter()
                .find(|step| step.apply(player) & escapes[second] != 0);
            player = taken.map_or(0, |step| step.apply(player));
            walk.push(places(player));
            let reach = counted(alive[second].count_ones().into(), "cell");
            words = match taken {
                Some(Step::STAY) => {
                    format!(
                        "the player stays on {}; {reach} within reach",
                        places(player)
                    )
                }
                Some(step) => format!(
                    "the player moves {} to {}; {reach} within reach",
                    step.name,
                    places(player)
                ),
                None if alive[second] == 0 => {
                    format!("walls land on {}, and no cell is left", places(crushed))
                }
                None => format!("{reach} within reach"),
            };
        }
        let marks = [
            (crushed, Content::Crushed),
            (walls, Content::Wall),
            (player, Content::Player),
            (alive[second], Content::Reachable),
        ];
        let mark = |bit: usize| {
            marks
                .iter()
                .find(|(cells, _)| cells >> bit & 1 == 1)
                .map_or(Content::Empty, |(_, mark)| mark.clone())
        };
        frames.push(Frame {
            time: second as u32,
            words,
            plain: format!("second {second}: {}", places(alive[second]))
                .trim_end()
                .to_owned(),
            changes: (0..64).map(|bit| (bit, mark(bit))).collect(),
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
            words: format!("{} {words}", when(second)),
        }),
    }
}

fn when(second: usize) -> String {
    if second == 0 {
        "at the start".to_owned()
    } else {
        format!("in second {second}")
    }
}

/// The first second in which the mistaken solver sees other walls, reaches other cells or stops.
fn departure(maze: Maze, mistake: Mistake) -> Option<(usize, String)> {
    let (sound, mistaken) = (
        Model {
            maze,
            mistake: None,
        },
        Model {
            maze,
            mistake: Some(mistake),
        },
    );
    let (right, wrong) = (sound.play(), mistaken.play());
    let name = |(row, column): (i32, i32)| place((row as usize, column as usize));
    for (second, (right, wrong)) in right.alive.iter().zip(&wrong.alive).enumerate() {
        let differs = |&cell: &(i32, i32)| {
            sound.is_wall(second as i32, cell) != mistaken.is_wall(second as i32, cell)
        };
        let wall = (0..64)
            .map(|bit| (bit / 8, bit % 8))
            .find(differs)
            .map(|cell| {
                format!(
                    "it has {} wall on {}",
                    if mistaken.is_wall(second as i32, cell) {
                        "a"
                    } else {
                        "no"
                    },
                    name(cell)
                )
            });
        let missed = right
            .iter()
            .find(|cell| !wrong.contains(cell))
            .map(|&cell| format!("it does not reach {}", name(cell)));
        let extra = wrong
            .iter()
            .find(|cell| !right.contains(cell))
            .map(|&cell| format!("it lets the player be on {}", name(cell)));
        if let Some(words) = wall.or(missed).or(extra) {
            return Some((second, words));
        }
    }
    let second = right.alive.len().min(wrong.alive.len()) - 1;
    let words = if wrong.won {
        "it declares a win"
    } else {
        "it declares no win"
    };
    (right.won != wrong.won).then(|| (second, words.to_owned()))
}
