//! The catalogue: what people get wrong in the maze, and how to mend it.

use super::model::Mistake;
use super::step::Step;
use crate::puzzles::definition::KnownMistake;

pub(super) const MISTAKES: [KnownMistake<Mistake>; 28] = [
    (
        "cannot-stand-still",
        Mistake::MissingStep(Step::STAY),
        "the player may also stay where they are: add (0, 0) to the table of moves",
    ),
    (
        "no-diagonals",
        Mistake::NoDiagonals,
        "the player may also move diagonally: use all 8 neighbours, and staying",
    ),
    (
        "never-moves-down",
        Mistake::NeverDown,
        "some escapes need a step towards the floor: add the three downward moves",
    ),
    (
        "missing-up",
        Mistake::MissingStep(Step::UP),
        "the move up is missing: add (-1, 0)",
    ),
    (
        "missing-left",
        Mistake::MissingStep(Step::LEFT),
        "the move left is missing: add (0, -1)",
    ),
    (
        "missing-right",
        Mistake::MissingStep(Step::RIGHT),
        "the move right is missing: add (0, 1)",
    ),
    (
        "missing-up-left",
        Mistake::MissingStep(Step::UP_LEFT),
        "the move up and left is missing: add (-1, -1)",
    ),
    (
        "missing-up-right",
        Mistake::MissingStep(Step::UP_RIGHT),
        "the move up and right is missing: add (-1, 1)",
    ),
    (
        "missing-down-left",
        Mistake::MissingStep(Step::DOWN_LEFT),
        "the move down and left is missing: add (1, -1)",
    ),
    (
        "missing-down-right",
        Mistake::MissingStep(Step::DOWN_RIGHT),
        "the move down and right is missing: add (1, 1)",
    ),
    (
        "steps-into-walls",
        Mistake::EntersWalls,
        "it checks only where the walls will be: the cell must also be empty before they fall",
    ),
    (
        "never-crushed",
        Mistake::NeverCrushed,
        "a wall that lands on the player ends that attempt: check the cell again after the fall",
    ),
    (
        "walls-fall-first",
        Mistake::WallsFallFirst,
        "its walls are one second ahead: let the player move first, and only then drop them",
    ),
    (
        "walls-pile-up",
        Mistake::WallsPileUp,
        "it keeps walls on the bottom row for good: remove them when they fall off the board",
    ),
    (
        "top-row-stays",
        Mistake::TopRowStays,
        "the top row is copied down but never cleared: empty it each time the walls fall",
    ),
    (
        "goal-wall-erased",
        Mistake::GoalWallErased,
        "a wall that starts on the goal is lost: do not write a goal marker into the board",
    ),
    (
        "below-the-floor",
        Mistake::BelowTheFloor,
        "lifting the player in place of dropping the walls lets them go below the floor: \
         raise the floor by a row each second too",
    ),
    (
        "visited-without-time",
        Mistake::VisitedWithoutTime,
        "the player may need to return to a cell later: keep a visited set for each second",
    ),
    (
        "visited-when-dequeued",
        Mistake::VisitedWhenDequeued,
        "a cell that the player has stood on is closed for good, but they may need to return to it: \
         keep a visited set for each second",
    ),
    (
        "never-waits-or-returns",
        Mistake::NeverRevisits,
        "one visited set for all seconds forbids both staying and returning: keep one a second",
    ),
    (
        "visited-by-direction",
        Mistake::VisitedByDirection,
        "the visited set is keyed by the move that led to a cell: key it by the second",
    ),
    (
        "survives-six-seconds",
        Mistake::SixSeconds,
        "it declares a win though nobody survived second 7, when the top row reaches the floor: \
         play all 7 seconds, and only then look for a survivor",
    ),
    (
        "gives-up-after-eight-seconds",
        Mistake::GivesUpAfterEight,
        "the walk to the goal can take more than 8 seconds: count surviving 7 as a win, or search on",
    ),
    (
        "shortcut-own-row",
        Mistake::ShortcutOwnRow,
        "being level with the highest wall wins only for a survivor: remove the crushed first",
    ),
    (
        "shortcut-row-below",
        Mistake::ShortcutRowBelow,
        "it declares a win too soon, in the row below the highest wall or as the walls run out: \
         the last walls can still crush the player, so require a survivor above them",
    ),
    (
        "shortcut-lowest-wall",
        Mistake::ShortcutLowestWall,
        "it takes the lowest wall for the highest: use the smallest row number that holds a wall",
    ),
    (
        "shortcut-stale-row",
        Mistake::ShortcutStaleRow,
        "the highest wall's row is never updated: move it down a row each second",
    ),
    (
        "shortcut-needs-a-wall",
        Mistake::ShortcutNeedsAWall,
        "with no wall there is no highest wall to be above: count an empty board as a win",
    ),
];
