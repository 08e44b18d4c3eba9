//! The catalogue: what people get wrong in the stacking games, and how to mend it.

use super::game::Variant;
use super::model::Mistake;
use crate::puzzles::definition::KnownMistake;

pub(super) fn mistakes(variant: Variant) -> Vec<KnownMistake<Mistake>> {
    let own = match variant {
        Variant::Every => ONLY_WHEN_EVERY_PIECE_MOVES,
        Variant::Bottom => ONLY_WHEN_THE_BOTTOM_MOVES,
    };
    [IN_BOTH, own].concat()
}

const IN_BOTH: &[KnownMistake<Mistake>] = &[
    (
        "stops-after-turn-999",
        Mistake::StopsAfter999,
        "it prints -1 for a game that ends on turn 1000: give up only once that turn is over",
    ),
    (
        "plays-turn-1001",
        Mistake::PlaysTurn1001,
        "it prints 1001 where the answer is -1: stop once turn 1000 is over",
    ),
    (
        "counts-from-zero",
        Mistake::CountsFromZero,
        "its answer is one too low: the first turn is 1",
    ),
    (
        "ends-when-stuck",
        Mistake::EndsWhenStuck,
        "it prints the turn when no piece can move: such a game never ends, so print -1",
    ),
    (
        "misses-bounced-stack",
        Mistake::MissesBouncedStack,
        "it misses a stack of four that a bounce makes: check the height after that move too",
    ),
    (
        "needs-exactly-four",
        Mistake::NeedsExactlyFour,
        "it misses a stack that jumps from 3 to 5 or 6: test for 4 or more",
    ),
    (
        "needs-five",
        Mistake::NeedsFive,
        "it waits for a fifth piece: test for 4 or more",
    ),
    (
        "red-does-not-reverse",
        Mistake::RedIsWhite,
        "it keeps the order of pieces that land on red: reverse the ones that moved",
    ),
    (
        "red-after-bounce",
        Mistake::RedAfterBounceIsWhite,
        "after a bounce it lands on red without reversing: apply the colour rules to that cell too",
    ),
    (
        "red-reverses-all",
        Mistake::RedReversesAll,
        "it also reverses the pieces already on the red cell: reverse only the ones that moved",
    ),
    (
        "white-and-red-swapped",
        Mistake::WhiteReverses,
        "it reverses the order on white and keeps it on red: mind that popping a stack reverses it",
    ),
    (
        "bounce-only-turns",
        Mistake::BounceOnlyTurns,
        "it leaves a bouncing piece where it is: after turning round, a piece moves in the same turn",
    ),
    (
        "bounces-onto-blue",
        Mistake::BounceOntoBlue,
        "after a bounce it moves even onto blue: if that cell is blue too, stay",
    ),
    (
        "bounce-turns-carried",
        Mistake::BounceTurnsCarried,
        "it turns the carried pieces round too: reverse the direction of the moving piece alone",
    ),
    (
        "bounce-not-remembered",
        Mistake::BounceNotRemembered,
        "it uses the reversed direction once and forgets it: store it in the piece",
    ),
    (
        "loses-blocked-pieces",
        Mistake::BlockedAreLost,
        "it loses pieces that are blocked on both sides: put them back, or lift them only once they can move",
    ),
    (
        "leaves-carried-behind",
        Mistake::MovesAlone,
        "it moves a piece alone: carry every piece above that one",
    ),
    (
        "stale-positions",
        Mistake::StalePositions,
        "it updates only the moving piece's position: update the carried pieces' too",
    ),
    (
        "up-and-down-swapped",
        Mistake::UpAndDownSwapped,
        "it swaps directions 3 and 4: 3 is up, to the previous row, and 4 is down",
    ),
];

/// When only the bottom piece moves, the first three change no answer.
const ONLY_WHEN_EVERY_PIECE_MOVES: &[KnownMistake<Mistake>] = &[
    (
        "checks-at-end-of-turn",
        Mistake::ChecksAtEndOfTurn,
        "it misses a stack of four that splits again within the turn: check the height after every move",
    ),
    (
        "blocked-turns-back",
        Mistake::BlockedTurnsBack,
        "it gives a piece that is blocked on both sides its old direction back: keep the reversed one",
    ),
    (
        "moves-pieces-below",
        Mistake::MovesThoseBelow,
        "it moves the whole stack: the pieces below the moving one stay where they are",
    ),
    (
        "only-bottom-moves",
        Mistake::OtherVariant,
        "it plays by the rules of 17780: here every piece moves, at any height",
    ),
];

const ONLY_WHEN_THE_BOTTOM_MOVES: &[KnownMistake<Mistake>] = &[(
    "every-piece-moves",
    Mistake::OtherVariant,
    "it plays by the rules of 17837: here only the bottom piece of a stack moves",
)];
