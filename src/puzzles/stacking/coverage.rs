//! Which rules and boundaries a game exercises.

use super::game::{Cell, Colour, Game, LAST_TURN, Variant};
use super::optimized::{Ending, Move, Square, square, watch};
use crate::problem::Rule;
use crate::puzzles::rules::{rules, when};

rules! {
    ENDS_ON_1001: rare "would end on turn 1001",
    ENDS_ON_1000: rare "ends on turn 1000",
    ALL_STUCK: rare "every piece stuck",
    ENDED_BY_BOUNCE: rare "ended by a bounce",
    ENDLESS: plain "answer -1",
    ENDS_ON_1: plain "ends on turn 1",
    ENDS_BY_100: plain "ends on turns 2 to 100",
    ENDS_AFTER_100: plain "ends after turn 100",
    ENDS_AFTER_900: plain "ends after turn 900",
    ENDS_ON_999: plain "ends on turn 999",
    ENDED_BY_LAST_PIECE: plain "ended by the last piece",
    ENDED_MID_TURN: plain "ended in mid-turn",
    ENDED_ON_RED: plain "ended on red",
    STACK_OF_5: plain "stack of five",
    STACK_OF_6: plain "stack of six",
    CARRY: plain "stack carried",
    SPLIT: plain "split stack",
    REVERSAL: plain "stack reversed on red",
    ONTO_OCCUPIED_RED: plain "landing on occupied red",
    OFF_EDGE: plain "bounce off the edge",
    OFF_BLUE: plain "bounce off blue",
    BOUNCE_ONTO_RED: plain "bounce onto red",
    STACK_BOUNCES: plain "stack bounces",
    STACK_BOUNCES_ONTO_RED: plain "stack bounces onto red",
    BLOCKED: plain "blocked on both sides",
    STACK_BLOCKED: plain "stack blocked on both sides",
    STARTS_ON_BLUE: plain "start on blue",
    SMALLEST_BOARD: plain "N = 4",
    LARGEST_BOARD: plain "N = 12",
    FEWEST_PIECES: plain "K = 4",
    MOST_PIECES: plain "K = 10",
    TOP_LEFT: plain "top-left corner",
    TOP_RIGHT: plain "top-right corner",
    BOTTOM_LEFT: plain "bottom-left corner",
    BOTTOM_RIGHT: plain "bottom-right corner",
}

pub(super) fn rules(variant: Variant) -> Vec<Rule> {
    let applies = |rule: &&Rule| rule.bit != SPLIT || variant == Variant::Every;
    RULES.iter().filter(applies).copied().collect()
}

pub(super) fn coverage(game: &Game, variant: Variant) -> u64 {
    // There are many moves and few kinds of move, so each move only marks its kind, and the rules
    // are read from the marks afterwards.
    let mut kinds = [false; 64];
    let mut faced = [false; 256];
    let mut moves_since_motion = 0;
    let ending = watch(game, variant, LAST_TURN + 1, |step| {
        kinds[MoveKind::of(step).0] = true;
        faced[usize::from(step.faced)] = true;
        moves_since_motion = if step.blocked {
            moves_since_motion + 1
        } else {
            0
        };
    });

    let seen = (0..64).filter(|&kind| kinds[kind]);
    seen.fold(0, |rules, kind| rules | MoveKind(kind).rules())
        | of_places(game, &faced)
        | ending.map_or(ENDLESS, |ending| of_ending(game, ending))
        | when(
            ending.is_none() && moves_since_motion >= game.pieces.len(),
            ALL_STUCK,
        )
}

/// Six facts about a move, one bit each.
#[derive(Clone, Copy)]
struct MoveKind(usize);

impl MoveKind {
    #[inline(always)]
    fn of(step: Move) -> Self {
        let facts = [
            step.bounced,
            step.blocked,
            step.onto_red,
            step.carried > 1,
            step.below > 0,
            step.waiting > 0,
        ];
        Self(
            facts
                .into_iter()
                .rev()
                .fold(0, |bits, fact| bits << 1 | usize::from(fact)),
        )
    }

    fn rules(self) -> u64 {
        let [bounced, blocked, red, carries, from_above, occupied] =
            std::array::from_fn(|bit| self.0 >> bit & 1 == 1);
        if blocked {
            return BLOCKED | when(carries, STACK_BLOCKED);
        }
        when(carries, CARRY)
            | when(carries && red, REVERSAL)
            | when(carries && bounced, STACK_BOUNCES)
            | when(bounced && red, BOUNCE_ONTO_RED)
            | when(carries && bounced && red, STACK_BOUNCES_ONTO_RED)
            | when(from_above, SPLIT)
            | when(red && occupied, ONTO_OCCUPIED_RED)
    }
}

fn of_places(game: &Game, faced: &[bool; 256]) -> u64 {
    let was_faced = |square: Square| faced[usize::from(square)];
    let is_blue = |(row, column): Cell| game.colours[row][column] == Colour::Blue;
    let last = game.side - 1;
    let past_the_edge = |at: usize| {
        [
            square(0, at) - 16,
            square(last + 1, at),
            square(at, 0) - 1,
            square(at, last + 1),
        ]
    };
    let corner = |row: usize, column: usize| {
        let was_entered = was_faced(square(row, column)) && !is_blue((row, column));
        was_entered || !game.is_free((row, column))
    };
    let faces_edge = (0..game.side).flat_map(past_the_edge).any(was_faced);
    let faces_blue = |cell: Cell| was_faced(square(cell.0, cell.1)) && is_blue(cell);
    let starts_on_blue = game.pieces.iter().any(|piece| is_blue(piece.cell()));
    when(faces_edge, OFF_EDGE)
        | when(game.cells().any(faces_blue), OFF_BLUE)
        | when(starts_on_blue, STARTS_ON_BLUE)
        | when(game.side == 4, SMALLEST_BOARD)
        | when(game.side == 12, LARGEST_BOARD)
        | when(game.pieces.len() == 4, FEWEST_PIECES)
        | when(game.pieces.len() == 10, MOST_PIECES)
        | when(corner(0, 0), TOP_LEFT)
        | when(corner(0, last), TOP_RIGHT)
        | when(corner(last, 0), BOTTOM_LEFT)
        | when(corner(last, last), BOTTOM_RIGHT)
}

fn of_ending(game: &Game, Ending { turn, last }: Ending) -> u64 {
    let timing = match turn {
        1 => ENDS_ON_1,
        2..=100 => ENDS_BY_100,
        101..=900 => ENDS_AFTER_100,
        901..=LAST_TURN => ENDS_AFTER_100 | ENDS_AFTER_900,
        _ => return ENDLESS | ENDS_ON_1001,
    };
    timing
        | when(turn == 999, ENDS_ON_999)
        | when(turn == 1000, ENDS_ON_1000)
        | when(last.piece == game.pieces.len(), ENDED_BY_LAST_PIECE)
        | when(last.piece < game.pieces.len(), ENDED_MID_TURN)
        | when(last.bounced, ENDED_BY_BOUNCE)
        | when(last.onto_red, ENDED_ON_RED)
        | when(last.carried + last.waiting == 5, STACK_OF_5)
        | when(last.carried + last.waiting == 6, STACK_OF_6)
}
