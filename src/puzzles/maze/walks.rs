//! Walks that force a move. Some moves are forced by so few walks that sampling misses them.

use super::board::{Cells, START};
use super::step::Step;

/// For each move but straight down, every second in which a board can force it, with a walk that
/// does so when walled in. Digits are moves as on a number pad: 5 stays, 9 goes up and right.
/// A test checks the table against all walks.
pub(super) const FORCING_WALKS: [&[(usize, &str)]; 8] = [
    &[(5, "9394179"), (6, "9639417")],
    &[
        (2, "9399999"),
        (3, "9939339"),
        (4, "9993339"),
        (5, "9993339"),
        (6, "9993339"),
    ],
    &[
        (2, "9496339"),
        (3, "6949339"),
        (4, "9394179"),
        (5, "9639417"),
        (6, "9394149"),
    ],
    &[(1, "5999999"), (2, "9596339"), (3, "6959339")],
    &[
        (1, "6999999"),
        (2, "9696339"),
        (3, "9966339"),
        (4, "9966339"),
        (5, "9963639"),
        (6, "9963369"),
    ],
    &[
        (2, "9793339"),
        (3, "9676339"),
        (4, "9367999"),
        (5, "9636799"),
        (6, "9933679"),
        (7, "9963367"),
    ],
    &[(1, "8993339"), (2, "9893339")],
    &[
        (1, "9999999"),
        (2, "9993339"),
        (3, "9993339"),
        (4, "9939339"),
        (5, "9933999"),
        (6, "9963399"),
        (7, "9993339"),
    ],
];

pub(super) fn steps(walk: &str) -> impl Iterator<Item = Step> {
    const PAD: [Step; 9] = [
        Step::DOWN_LEFT,
        Step::DOWN,
        Step::DOWN_RIGHT,
        Step::LEFT,
        Step::STAY,
        Step::RIGHT,
        Step::UP_LEFT,
        Step::UP,
        Step::UP_RIGHT,
    ];
    walk.bytes().map(|digit| PAD[usize::from(digit - b'1')])
}

/// Walls on every cell that neither blocks nor crushes a player who takes these steps.
pub(super) fn walls_around(steps: impl IntoIterator<Item = Step>) -> Cells {
    let (mut at, mut open) = (START, START);
    for (elapsed, step) in steps.into_iter().enumerate() {
        at = step.apply(at);
        open |= (at | at >> 8) >> (8 * elapsed);
    }
    !open
}
