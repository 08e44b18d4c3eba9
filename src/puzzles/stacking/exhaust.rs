//! Every game of 4 pieces on 4 by 4 cells, of which at most so many are red or blue.

use super::game::{Cell, Colour, Direction, Game, Piece};
use crate::base::text::counted;
use crate::input::{Enumeration, EnumerationError};
use crate::puzzles::subsets::{Totals, binomial, subset};

const SIDE: usize = 4;
const CELLS: u32 = 16;
const PIECES: u32 = 4;

/// Each piece in turn takes a free cell and one of four directions.
const PLACEMENTS: u64 = (16 * 4) * (15 * 4) * (14 * 4) * (13 * 4);

/// The games are the same for both stacking puzzles.
pub(super) struct AllGames {
    totals: Totals,
}

impl AllGames {
    pub fn up_to(coloured: u32) -> Result<Self, EnumerationError> {
        let counts = (0..=CELLS).map(|size| (binomial(CELLS, size) << size) * PLACEMENTS);
        Totals::up_to(coloured, counts).map(|totals| Self { totals })
    }

    fn game(&self, index: u64) -> Game {
        let (coloured, mut rank) = self.totals.locate(index);
        let mut choose = |choices: u32| {
            let choice = rank % u64::from(choices);
            rank /= u64::from(choices);
            choice as usize
        };
        let mut game = Game::blank(SIDE);
        let mut free: [usize; CELLS as usize] = std::array::from_fn(|number| number);
        for placed in 0..PIECES {
            let left = &mut free[placed as usize..];
            left[..=choose(CELLS - placed)].rotate_right(1);
            let direction = Direction::ALL[choose(4)];
            game.pieces.push(Piece::new(cell(left[0]), direction));
        }
        let mut colours = choose(1 << coloured);
        let chosen = subset(CELLS, coloured, rank);
        for number in (0..CELLS as usize).filter(|number| chosen >> number & 1 == 1) {
            game.paint(cell(number), [Colour::Red, Colour::Blue][colours % 2]);
            colours /= 2;
        }
        game
    }
}

fn cell(number: usize) -> Cell {
    (number / SIDE, number % SIDE)
}

impl Enumeration for AllGames {
    fn largest_size(&self) -> u32 {
        self.totals.largest_size()
    }

    fn count_up_to(&self, size: u32) -> u64 {
        self.totals.at(size)
    }

    fn write(&self, index: u64, text: &mut String) {
        *text = self.game(index).text();
    }

    fn scope(&self, size: u32) -> String {
        let coloured = counted(size.into(), "coloured cell");
        format!("4 by 4 game with 4 pieces and at most {coloured}")
    }

    fn noun(&self) -> &'static str {
        "game"
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    #[ignore = "exhaustive"]
    fn every_placement_is_legal_and_comes_once() {
        let all = AllGames::up_to(0).unwrap();
        let number = |index| {
            let game = all.game(index);
            assert!(game.is_legal());
            game.pieces.iter().fold(0, |number, piece| {
                64 * number + 16 * piece.row + 4 * piece.column + piece.direction as usize - 1
            })
        };
        let mut is_seen = vec![false; 1 << 24];
        assert_eq!(all.count(), 43_680 * 256);
        assert!(
            (0..all.count()).all(|index| !std::mem::replace(&mut is_seen[number(index)], true))
        );
    }

    #[test]
    fn every_colouring_comes_once_for_a_placement_with_the_fewest_colours_first() {
        let all = AllGames::up_to(3).unwrap();
        let placement = 1_234_567;
        let indices = (placement..all.count()).step_by(PLACEMENTS as usize);
        let games: Vec<Game> = indices.map(|index| all.game(index)).collect();
        assert!(games.iter().all(|game| game.pieces == games[0].pieces));
        let sizes = || games.iter().map(|game| game.coloured_cells().count());
        assert!(sizes().is_sorted() && sizes().max() == Some(3));
        let different: HashSet<&Game> = games.iter().collect();
        let colourings = 1 + 16 * 2 + 120 * 4 + 560 * 8;
        assert_eq!((games.len(), different.len()), (colourings, colourings));
    }

    #[test]
    fn the_text_reads_back_as_the_game() {
        let (all, mut text) = (AllGames::up_to(4).unwrap(), "old".to_owned());
        all.write(all.count() - 1, &mut text);
        assert_eq!(text.parse::<Game>().unwrap(), all.game(all.count() - 1));
    }

    #[test]
    fn too_many_colours_are_refused_with_the_most_that_fit() {
        let error = AllGames::up_to(5).err().unwrap();
        assert!(matches!(
            error,
            EnumerationError::TooMany { fits: Some(4), .. }
        ));
    }
}
