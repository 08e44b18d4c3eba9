//! Which rules and boundaries a maze exercises.

use super::board::{Cells, FLOOR, GOAL, RIGHT_EDGE, START};
use super::optimized::{SECONDS, deadly, reachable};
use super::step::Step;
use crate::puzzles::rules::{rules, when};

rules! {
    NO_WALLS: rare "no walls",
    DOWNWARD_FORCED: rare "downward move forced",
    LOST_IN_7: rare "lost in second 7",
    STAY_FORCED: rare "stand still forced",
    LOST: plain "answer 0",
    WON: plain "answer 1",
    UP_FORCED: plain "move up forced",
    LEFT_FORCED: plain "move left forced",
    RIGHT_FORCED: plain "move right forced",
    UP_LEFT_FORCED: plain "move up-left forced",
    UP_RIGHT_FORCED: plain "move up-right forced",
    DOWN_LEFT_FORCED: plain "move down-left forced",
    DOWN_RIGHT_FORCED: plain "move down-right forced",
    LOST_IN_1: plain "lost in second 1",
    LOST_IN_2: plain "lost in second 2",
    LOST_IN_3: plain "lost in second 3",
    LOST_IN_4: plain "lost in second 4",
    LOST_IN_5: plain "lost in second 5",
    LOST_IN_6: plain "lost in second 6",
    FLOOR_FORCED: plain "escape along the floor",
    RIGHT_EDGE_FORCED: plain "escape by the right edge",
    WALL_ON_GOAL: plain "wall on the goal",
}

const LOST_IN: [u64; SECONDS] = [
    LOST_IN_1, LOST_IN_2, LOST_IN_3, LOST_IN_4, LOST_IN_5, LOST_IN_6, LOST_IN_7,
];

/// Whether the board can be won using, in each second from 1, only the allowed steps.
#[inline(always)]
pub(super) fn can_escape_using(walls: Cells, allowed: impl Fn(usize, Step) -> bool) -> bool {
    let advance = |alive: Cells, second: usize| {
        let mut entered = 0;
        for step in Step::ALL {
            entered |= if allowed(second + 1, step) {
                step.apply(alive)
            } else {
                0
            };
        }
        entered & !(deadly(walls) << (8 * second))
    };
    (0..SECONDS).fold(START, advance) != 0
}

pub(super) fn coverage(walls: Cells) -> u64 {
    let board = when(walls == 0, NO_WALLS) | when(walls & GOAL != 0, WALL_ON_GOAL);
    let alive = &reachable(walls)[1..];
    if let Some(second) = alive.iter().position(|&cells| cells == 0) {
        return board | LOST | LOST_IN[second];
    }
    // This is a macro so that each missing step is a constant and costs nothing at run time.
    macro_rules! needs {
        ($step:ident) => {
            !can_escape_using(walls, |_, step| {
                (step.down, step.right) != (Step::$step.down, Step::$step.right)
            })
        };
    }
    board
        | WON
        | when(
            !can_escape_using(walls, |_, step| step.down != 1),
            DOWNWARD_FORCED,
        )
        | when(needs!(STAY), STAY_FORCED)
        | when(needs!(UP), UP_FORCED)
        | when(needs!(LEFT), LEFT_FORCED)
        | when(needs!(RIGHT), RIGHT_FORCED)
        | when(needs!(UP_LEFT), UP_LEFT_FORCED)
        | when(needs!(UP_RIGHT), UP_RIGHT_FORCED)
        | when(needs!(DOWN_LEFT), DOWN_LEFT_FORCED)
        | when(needs!(DOWN_RIGHT), DOWN_RIGHT_FORCED)
        | when(alive.iter().any(|cells| cells & !FLOOR == 0), FLOOR_FORCED)
        | when(alive[SECONDS - 1] & !RIGHT_EDGE == 0, RIGHT_EDGE_FORCED)
}
