//! The catalogue: what people get wrong in the stacking games, and how to mend it.

use super::game::Variant;
use super::model::Flaw;

type Mistake = (&'static str, Flaw, &'static str);

pub(super) fn mistakes(variant: Variant) -> impl Iterator<Item = Mistake> {
    let own: &[Mistake] = match variant {
        Variant::Every => &ONLY_WHEN_EVERY_PIECE_MOVES,
        Variant::Bottom => &ONLY_WHEN_THE_BOTTOM_MOVES,
    };
    IN_BOTH.into_iter().chain(own.iter().copied())
}

const IN_BOTH: [Mistake; 19] = [
    (
        "stops-after-turn-999",
        Flaw::StopsAfter999,
        "a game that ends on turn 1000 must print 1000: give up only once that turn is over",
    ),
    (
        "plays-turn-1001",
        Flaw::PlaysTurn1001,
        "a game that would end on turn 1001 must print -1: stop once turn 1000 is over",
    ),
    ("counts-from-zero", Flaw::CountsFromZero, "the answer is one too low: the first turn is 1"),
    (
        "ends-when-stuck",
        Flaw::EndsWhenStuck,
        "it prints the turn when no piece can move: such a game never ends, so print -1",
    ),
    (
        "misses-bounced-stack",
        Flaw::MissesBouncedStack,
        "a stack of four can also be made by a bounce: check the height after that move too",
    ),
    (
        "needs-exactly-four",
        Flaw::NeedsExactlyFour,
        "a stack can jump from 3 to 5 or 6: test for 4 or more",
    ),
    ("needs-five", Flaw::NeedsFive, "four pieces already end the game: test for 4 or more"),
    (
        "red-does-not-reverse",
        Flaw::RedIsWhite,
        "pieces that land on red keep their order: reverse the ones that moved",
    ),
    (
        "red-after-bounce",
        Flaw::RedAfterBounceIsWhite,
        "after a bounce it lands on red without reversing: apply the colour rules to that cell too",
    ),
    (
        "red-reverses-all",
        Flaw::RedReversesAll,
        "it also reverses the pieces already on the red cell: reverse only the ones that moved",
    ),
    (
        "white-and-red-swapped",
        Flaw::WhiteReverses,
        "the order is reversed on white and kept on red: mind that popping a stack reverses it",
    ),
    (
        "bounce-only-turns",
        Flaw::BounceOnlyTurns,
        "a piece that bounces stands still: after turning round it moves in the same turn",
    ),
    (
        "bounces-onto-blue",
        Flaw::BounceOntoBlue,
        "after a bounce it moves even onto blue: if that cell is blue too, stay",
    ),
    (
        "bounce-turns-carried",
        Flaw::BounceTurnsCarried,
        "carried pieces turn round too: reverse the direction of the moving piece alone",
    ),
    (
        "bounce-not-remembered",
        Flaw::BounceNotRemembered,
        "the reversed direction is used once and forgotten: store it in the piece",
    ),
    (
        "loses-blocked-pieces",
        Flaw::BlockedAreLost,
        "pieces blocked on both sides vanish: put them back, or lift them only once they can move",
    ),
    (
        "leaves-carried-behind",
        Flaw::MovesAlone,
        "a piece moves alone: it carries every piece above it",
    ),
    (
        "stale-positions",
        Flaw::StalePositions,
        "only the moving piece's position is updated: update the carried pieces' too",
    ),
    (
        "up-and-down-swapped",
        Flaw::UpAndDownSwapped,
        "directions 3 and 4 are swapped: 3 is up, to the previous row, and 4 is down",
    ),
];

/// When only the bottom piece moves, the first three change no answer.
const ONLY_WHEN_EVERY_PIECE_MOVES: [Mistake; 4] = [
    (
        "checks-at-end-of-turn",
        Flaw::ChecksAtEndOfTurn,
        "a stack of four can split again within the turn: check the height after every move",
    ),
    (
        "blocked-turns-back",
        Flaw::BlockedTurnsBack,
        "a piece blocked on both sides gets its old direction back: it keeps the reversed one",
    ),
    (
        "moves-pieces-below",
        Flaw::MovesThoseBelow,
        "the whole stack moves: the pieces below the moving one stay where they are",
    ),
    (
        "only-bottom-moves",
        Flaw::OtherVariant,
        "it plays by the rules of 17780: here every piece moves, at any height",
    ),
];

const ONLY_WHEN_THE_BOTTOM_MOVES: [Mistake; 1] = [(
    "every-piece-moves",
    Flaw::OtherVariant,
    "it plays by the rules of 17837: here only the bottom piece of a stack moves",
)];
