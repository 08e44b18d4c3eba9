//! A game move by move.

use std::collections::HashMap;

use super::answer;
use super::game::{Cell, Colour, Direction, Game, LAST_TURN, Piece, Variant};
use super::model::{Action, Mistake, Model};
use crate::problem::trace::{
    Content, Counter, Departure, Frame, Ground, Heading, Scene, Trace, place,
};

/// Each piece, and its cell and level if it is on the board.
type Position = Vec<(Piece, Option<(Cell, usize)>)>;

fn position(game: &Game, model: &Model<'_>) -> Position {
    let mut position: Position = model.pieces.iter().map(|&piece| (piece, None)).collect();
    for cell in game.cells() {
        for (level, &number) in model.stack(cell).iter().enumerate() {
            position[number].1 = Some((cell, level));
        }
    }
    position
}

/// The position at the start and after every action, and the answer.
fn positions(
    game: &Game,
    variant: Variant,
    mistake: Option<Mistake>,
) -> (Vec<Position>, Option<u32>) {
    let model = Model::new(game, variant, mistake);
    let mut positions = vec![position(game, &model)];
    let answer = model.watch(|_, _, _, model| positions.push(position(game, model)));
    (positions, answer)
}

fn numbers(pieces: &[usize]) -> String {
    pieces
        .iter()
        .map(|piece| (piece + 1).to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn heading(direction: Direction) -> (&'static str, Heading) {
    match direction {
        Direction::Right => ("right", Heading::Right),
        Direction::Left => ("left", Heading::Left),
        Direction::Up => ("up", Heading::Up),
        Direction::Down => ("down", Heading::Down),
    }
}

fn ground(colour: Colour) -> Ground {
    match colour {
        Colour::White => Ground::White,
        Colour::Red => Ground::Red,
        Colour::Blue => Ground::Blue,
    }
}

fn content(game: &Game, model: &Model<'_>, cell: Cell) -> (usize, Content) {
    let counter = |&piece: &usize| Counter {
        number: piece + 1,
        heading: heading(model.pieces[piece].direction).1,
    };
    let content = match model.stack(cell) {
        [] => Content::Empty,
        stack => Content::Stack(stack.iter().map(counter).collect()),
    };
    (cell.0 * game.side + cell.1, content)
}

fn frame(game: &Game, turn: u32, number: usize, action: &Action, model: &Model<'_>) -> Frame {
    let (piece, name) = (model.pieces[number], number + 1);
    let (here, stack) = (piece.cell(), model.stack(piece.cell()));
    let mut changes = vec![content(game, model, here)];
    let words = match action {
        Action::Skipped => format!("piece {name} is not at the bottom and stays"),
        Action::Blocked => format!(
            "piece {name} is blocked on both sides and now faces {}",
            heading(piece.direction).0
        ),
        Action::Moved {
            from,
            bounced,
            load,
            ..
        } => {
            changes.push(content(game, model, *from));
            let bounce = if *bounced { "bounces and " } else { "" };
            let verb = if load.len() > 1 {
                format!("carries {}", numbers(&load[1..]))
            } else {
                "moves".to_owned()
            };
            let onto = if game.colour(here.0, here.1) == Some(Colour::Red) {
                "onto red"
            } else {
                "to"
            };
            let result = if stack.len() > 1 {
                format!(": the stack is now {}", numbers(stack))
            } else {
                String::new()
            };
            format!("piece {name} {bounce}{verb} {onto} {}{result}", place(here))
        }
    };
    let plain = format!(
        "{turn} {name} {} {} {} : {}",
        piece.row + 1,
        piece.column + 1,
        piece.direction as u8,
        numbers(stack)
    );
    Frame {
        time: turn,
        words,
        plain,
        changes,
    }
}

pub(super) fn trace(game: &Game, variant: Variant, mistake: Option<Mistake>) -> Trace {
    let model = Model::new(game, variant, None);
    let changes = game
        .pieces
        .iter()
        .map(|piece| content(game, &model, piece.cell()))
        .collect();
    let mut frames = vec![Frame {
        time: 0,
        words: "the pieces are set out".to_owned(),
        plain: String::new(),
        changes,
    }];

    let mut turn_after = HashMap::from([(position(game, &model), 0)]);
    let (mut repeat, mut last_cell) = (None, (0, 0));
    let ended = model.watch(|turn, number, action, model| {
        frames.push(frame(game, turn, number, action, model));
        last_cell = model.pieces[number].cell();
        if number + 1 == game.pieces.len() && repeat.is_none() {
            repeat = turn_after
                .insert(position(game, model), turn)
                .map(|earlier| (earlier + 1, turn));
        }
    });
    Trace {
        scene: Scene::Stacks,
        side: game.side,
        ground: game
            .cells()
            .map(|(row, column)| ground(game.colours[row][column]))
            .collect(),
        frames,
        ending: ending(ended, repeat, last_cell),
        answer: answer(ended),
        last_novel: ended.or(repeat.map(|(_, last)| last)).unwrap_or(LAST_TURN),
        departure: mistake.and_then(|mistake| departure(game, variant, mistake)),
    }
}

/// Says how the game ends. `repeat` is the first and last turn of a cycle, if there is one.
fn ending(ended: Option<u32>, repeat: Option<(u32, u32)>, last_cell: Cell) -> String {
    match (ended, repeat) {
        (Some(turn), _) => {
            format!(
                "four or more pieces meet on {} in turn {turn}",
                place(last_cell)
            )
        }
        (None, Some((first, last))) if first == last => {
            format!("the game never ends: turn {first} repeats for ever")
        }
        (None, Some((first, last))) => {
            format!("the game never ends: turns {first} to {last} repeat for ever")
        }
        (None, None) => format!("the game has not ended after turn {LAST_TURN}"),
    }
}

/// The first action after which the mistaken solver has another position, or else its answer.
fn departure(game: &Game, variant: Variant, mistake: Mistake) -> Option<Departure> {
    let (right, right_answer) = positions(game, variant, None);
    let (wrong, wrong_answer) = positions(game, variant, Some(mistake));
    for (frame, (right, wrong)) in right.iter().zip(&wrong).enumerate() {
        if let Some(number) = (0..right.len()).find(|&number| right[number] != wrong[number]) {
            return Some(Departure {
                frame,
                words: difference(number, right, wrong),
            });
        }
    }
    let does = if wrong.len() > right.len() {
        "plays on from here"
    } else {
        "stops here"
    };
    let words = format!("it {does}, and answers {}", answer(wrong_answer));
    (right_answer != wrong_answer).then(|| Departure {
        frame: right.len().min(wrong.len()) - 1,
        words,
    })
}

fn difference(number: usize, right: &Position, wrong: &Position) -> String {
    let (name, (piece, standing)) = (number + 1, wrong[number]);
    let Some((cell, _)) = standing else {
        return format!("it loses piece {name}");
    };
    if standing == right[number].1 {
        return match piece.cell() == cell {
            true => format!("it has piece {name} facing {}", heading(piece.direction).0),
            false => format!(
                "it still takes piece {name} to be on {}",
                place(piece.cell())
            ),
        };
    }
    let mut stack: Vec<usize> = (0..wrong.len())
        .filter(|&other| wrong[other].1.is_some_and(|(at, _)| at == cell))
        .collect();
    stack.sort_by_key(|&other| wrong[other].1);
    format!(
        "it has {} {} on {}",
        if stack.len() == 1 {
            "piece"
        } else {
            "the stack"
        },
        numbers(&stack),
        place(cell)
    )
}
