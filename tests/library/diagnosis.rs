//! Wrong algorithms that share no code with the known mistakes, and the names that they get.

use std::collections::HashSet;

use boardfuzz::{Check, Colour, Game, Maze};

/// A search of the maze that is right by default.
#[derive(Clone, Copy)]
struct Search {
    seconds: i32,
    rows: i32,
    columns: i32,
    /// Takes the steps down and to the right.
    may_move: fn(&Maze, i32, i32) -> bool,
    steps_into_walls: bool,
    erases_the_goal: bool,
    never_returns: bool,
    answer: fn(&Maze, bool) -> bool,
}

const SEARCH: Search = Search {
    seconds: 7,
    rows: 8,
    columns: 8,
    may_move: |_, _, _| true,
    steps_into_walls: false,
    erases_the_goal: false,
    never_returns: false,
    answer: |_, survives| survives,
};

impl Search {
    fn can_escape(self, maze: &Maze) -> bool {
        let is_wall = |second, row: i32, column: i32| {
            let is_erased = self.erases_the_goal && (row - second, column) == (0, 7);
            row >= second && !is_erased && maze.is_wall((row - second) as usize, column as usize)
        };
        let (mut alive, mut visited) = (vec![(7, 0)], HashSet::new());
        for second in 0..self.seconds {
            let mut next = Vec::new();
            for (&from, step) in alive
                .iter()
                .flat_map(|from| (0..9).map(move |step| (from, step)))
            {
                let (down, right) = (step / 3 - 1, step % 3 - 1);
                let to @ (row, column) = (from.0 + down, from.1 + right);
                let is_open = (0..self.rows).contains(&row)
                    && (0..self.columns).contains(&column)
                    && (self.steps_into_walls || !is_wall(second, row, column))
                    && !is_wall(second + 1, row, column);
                let is_barred = self.never_returns && visited.contains(&to) && !alive.contains(&to);
                if is_open
                    && !is_barred
                    && (self.may_move)(maze, down, right)
                    && !next.contains(&to)
                {
                    next.push(to);
                }
            }
            visited.extend(std::mem::replace(&mut alive, next));
        }
        (self.answer)(maze, !alive.is_empty())
    }

    fn check(self) -> Check<'static> {
        Check::maze(move |maze| self.can_escape(maze))
    }
}

/// A simulation of the stacking game that is right by default.
#[derive(Clone, Copy)]
struct Play {
    turns: u32,
    only_bottom_moves: bool,
    /// Both take whether the move bounced, and how many pieces there are.
    reverses: fn(bool, usize) -> bool,
    ends: fn(bool, usize) -> bool,
}

const PLAY: Play = Play {
    turns: 1000,
    only_bottom_moves: false,
    reverses: |_, _| true,
    ends: |_, height| height >= 4,
};

impl Play {
    fn last_turn(self, game: &Game) -> Option<u32> {
        let pieces = game.pieces().iter();
        let (mut places, mut headings): (Vec<_>, Vec<_>) = pieces
            .map(|piece| ((piece.row, piece.column), piece.direction as usize - 1))
            .unzip();
        let mut piles = vec![vec![Vec::new(); game.side()]; game.side()];
        for (piece, &(row, column)) in places.iter().enumerate() {
            piles[row][column].push(piece);
        }
        for (turn, piece) in (1..=self.turns)
            .flat_map(|turn| (0..game.pieces().len()).map(move |piece| (turn, piece)))
        {
            let (row, column) = places[piece];
            let target = |heading: usize| {
                let (down, right) = [(0, 1), (0, -1), (-1, 0), (1, 0)][heading];
                let to = (
                    row.checked_add_signed(down)?,
                    column.checked_add_signed(right)?,
                );
                let colour = game.colour(to.0, to.1)?;
                (colour != Colour::Blue).then_some((to, colour))
            };
            let below = piles[row][column]
                .iter()
                .position(|&other| other == piece)?;
            if self.only_bottom_moves && below > 0 {
                continue;
            }
            let bounces = target(headings[piece]).is_none();
            headings[piece] ^= usize::from(bounces);
            let Some((to, colour)) = target(headings[piece]) else {
                continue;
            };
            let mut load = piles[row][column].split_off(below);
            if colour == Colour::Red && (self.reverses)(bounces, load.len()) {
                load.reverse();
            }
            load.iter().for_each(|&carried| places[carried] = to);
            piles[to.0][to.1].extend(load);
            if (self.ends)(bounces, piles[to.0][to.1].len()) {
                return Some(turn);
            }
        }
        None
    }

    fn check(self) -> Check<'static> {
        Check::stacking(move |game| self.last_turn(game))
    }
}

/// The known mistakes that were not ruled out, which only the saved case lists.
fn candidates(check: Check<'_>) -> Vec<String> {
    let corpus = tempfile::tempdir().unwrap();
    let report = check.seed(1).cases(5000).corpus(corpus.path()).run();
    let finding = report.finding().unwrap();
    let saved = std::fs::read(finding.file().unwrap()).unwrap();
    let mut saved: serde_json::Value = serde_json::from_slice(&saved).unwrap();
    let names: Vec<String> =
        serde_json::from_value(saved["explanation"]["candidates"].take()).unwrap();
    assert_eq!(finding.diagnosis(), names.first().map(String::as_str));
    names
}

#[test]
fn both_algorithms_are_right_by_default() {
    for check in [SEARCH.check(), PLAY.check()] {
        check.seed(1).cases(200).run().assert_passed();
    }
}

#[rustfmt::skip]
#[test]
fn each_is_diagnosed_as_its_mistake() {
    for (mistake, check) in [
        ("no-diagonals", Search { may_move: |_, down, right| down * right == 0, ..SEARCH }.check()),
        ("never-moves-down", Search { may_move: |_, down, _| down < 1, ..SEARCH }.check()),
        ("steps-into-walls", Search { steps_into_walls: true, ..SEARCH }.check()),
        ("survives-six-seconds", Search { seconds: 6, ..SEARCH }.check()),
        ("goal-wall-erased", Search { erases_the_goal: true, ..SEARCH }.check()),
        // These two answer alike on nearly every board.
        ("missing-down-left", Search { may_move: |_, down, right| down - right < 2, ..SEARCH }.check()),
        ("visited-when-dequeued", Search { never_returns: true, ..SEARCH }.check()),
        ("stops-after-turn-999", Play { turns: 999, ..PLAY }.check()),
        ("red-after-bounce", Play { reverses: |bounced, _| !bounced, ..PLAY }.check()),
        ("misses-bounced-stack", Play { ends: |bounced, height| !bounced && height >= 4, ..PLAY }.check()),
        ("only-bottom-moves", Play { only_bottom_moves: true, ..PLAY }.check()),
    ] {
        assert_eq!(candidates(check), [mistake]);
    }
}

#[rustfmt::skip]
#[test]
fn a_mistake_that_is_not_a_known_one_gets_no_name() {
    let checks = [
        Search { answer: |_, _| true, ..SEARCH }.check(),
        Search { answer: |maze, survives| survives && !maze.is_wall(7, 1), ..SEARCH }.check(),
        Search { seconds: 5, ..SEARCH }.check(),
        Search { columns: 7, ..SEARCH }.check(),
        Search { rows: 7, ..SEARCH }.check(),
        Search { may_move: |_, _, right| right >= 0, ..SEARCH }.check(),
        // Two known mistakes at once, and one that is made only on some boards.
        Search { seconds: 6, may_move: |_, down, _| down < 1, ..SEARCH }.check(),
        Search { may_move: |maze, down, right| (down, right) != (0, 0) || maze.is_wall(2, 5), ..SEARCH }.check(),
        Play { turns: 998, ..PLAY }.check(),
        Play { turns: 1002, ..PLAY }.check(),
        Play { ends: |_, height| height >= 3, ..PLAY }.check(),
        Play { reverses: |_, carried| carried < 3, ..PLAY }.check(),
    ];
    for (row, check) in checks.into_iter().enumerate() {
        assert_eq!(candidates(check), [""; 0], "row {row}");
    }
}
