//! Every maze with at most so many walls.

use std::sync::LazyLock;

use super::board::{Maze, START};
use super::optimized::{self, Bitboard};
use super::proof::prove_maze;
use crate::base::text::counted;
use crate::input::{Enumeration, EnumerationError};
use crate::puzzles::subsets::{Totals, binomial, subset};

/// Every cell but the start may hold a wall.
const CELLS: u32 = 63;

/// The reference answers this many boards in less time than the proof takes.
const QUICKER_THAN_A_PROOF: u64 = 100_000;

static OPTIMIZED_IS_PROVED: LazyLock<bool> =
    LazyLock::new(|| prove_maze(&Bitboard).is_ok_and(|proof| proof.counterexample().is_none()));

pub(super) struct AllMazes {
    totals: Totals,
    judges_by_optimized: bool,
}

impl AllMazes {
    pub fn up_to(walls: u32) -> Result<Self, EnumerationError> {
        let counts = (0..=CELLS).map(|walls| binomial(CELLS, walls));
        let totals = Totals::up_to(walls, counts)?;
        let judges_by_optimized =
            totals.at(totals.largest_size()) > QUICKER_THAN_A_PROOF && *OPTIMIZED_IS_PROVED;
        Ok(Self {
            totals,
            judges_by_optimized,
        })
    }

    fn maze(&self, index: u64) -> Maze {
        let (walls, rank) = self.totals.locate(index);
        let chosen = subset(CELLS, walls, rank);
        let before_start = START - 1;
        Maze {
            walls: chosen & before_start | (chosen & !before_start) << 1,
        }
    }
}

impl Enumeration for AllMazes {
    fn largest_size(&self) -> u32 {
        self.totals.largest_size()
    }

    fn count_up_to(&self, size: u32) -> u64 {
        self.totals.at(size)
    }

    fn write(&self, index: u64, text: &mut String) {
        text.clear();
        self.maze(index).append_to(text);
    }

    fn proved_answer(&self, index: u64) -> Option<String> {
        self.judges_by_optimized
            .then(|| super::answer(optimized::can_escape(self.maze(index).walls)))
    }

    fn scope(&self, size: u32) -> String {
        format!("maze with at most {}", counted(size.into(), "wall"))
    }

    fn noun(&self) -> &'static str {
        "board"
    }
}

#[cfg(test)]
mod tests {
    use super::super::board::GOAL;
    use super::*;

    /// So many different legal boards with so few walls can only be all of them.
    #[test]
    fn the_boards_are_legal_different_and_ordered_by_their_walls() {
        let all = AllMazes::up_to(4).unwrap();
        assert_eq!(all.count(), 637_393);
        let order = |index| {
            let walls = all.maze(index).walls;
            assert_eq!(walls & START, 0);
            (walls.count_ones(), walls)
        };
        assert!((0..all.count()).map(order).is_sorted_by(|a, b| a < b));
        for size in 0..=4 {
            assert_eq!(order(all.count_up_to(size) - 1).0, size);
        }
    }

    #[test]
    fn the_text_is_that_of_the_board_whatever_was_there_before() {
        let (all, mut text) = (AllMazes::up_to(6).unwrap(), "old".to_owned());
        assert_eq!(all.count(), 75_611_761);
        all.write(8, &mut text);
        assert_eq!(text, Maze { walls: GOAL }.text());
        all.write(all.count() - 1, &mut text);
        assert!(text.ends_with("........\n..######\n"));
        assert_eq!(all.scope(4), "maze with at most 4 walls");
    }

    #[test]
    fn too_many_walls_are_refused_with_the_most_that_fit() {
        assert!(AllMazes::up_to(11).is_ok());
        for walls in [12, 64, u32::MAX] {
            let error = AllMazes::up_to(walls).err().unwrap().to_string();
            assert!(
                error.ends_with("the largest size that fits is 11"),
                "{error}"
            );
        }
    }
}
