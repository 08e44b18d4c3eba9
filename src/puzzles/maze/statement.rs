//! The maze's rules as the judge states them, with no shortcut. Every proof is against these.

use super::cells::{CellSet, MazeAlgorithm};
use super::step::Step;

pub(super) struct Statement;

impl MazeAlgorithm for Statement {
    fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
        C::repeat((walls, C::START & !walls), |(walls, player)| {
            // The player moves to a neighbouring cell or stays, and that cell must be empty.
            let mut chosen = C::from(0);
            for step in Step::ALL {
                chosen |= step.apply(*player);
            }
            *player = chosen & !*walls;
            // Every wall falls one row, and one that lands on the player ends that attempt.
            *walls = Step::DOWN.apply(*walls);
            *player &= !*walls;
            ((*player & C::GOAL).any(), !player.any())
        })
    }
}
