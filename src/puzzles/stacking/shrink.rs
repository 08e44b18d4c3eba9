//! Proposals for a simpler game: a smaller board, fewer pieces, fewer colours, an earlier end.

use super::game::{Cell, Colour, Game, LAST_TURN, Variant};
use super::generate::Ranges;
use super::optimized::play;
use crate::base::rng::Rng;
use crate::input::{Halt, Probe, Size};

/// The search ends after this many rounds in a row without a smaller game.
const MOST_IDLE_ROUNDS: usize = 6;

/// Once the solver has passed this many games in a row that end on another turn, a failure at the
/// turn limit is taken to need its exact turn.
const MOST_MISSES: usize = 120;

/// The turn on which the game ends. An endless game counts as ending after every other.
fn ending(game: &Game, variant: Variant) -> u32 {
    play(game, variant, LAST_TURN + 1).map_or(LAST_TURN + 2, |ending| ending.turn)
}

pub(super) fn size(game: &Game, variant: Variant) -> Size {
    let turn = ending(game, variant) as usize;
    [
        game.side,
        game.pieces.len(),
        game.coloured_cells().count(),
        turn,
    ]
    .map(|part| part as u64)
}

pub(super) fn shrink(game: Game, variant: Variant, probe: &mut dyn Probe) -> Result<(), Halt> {
    let first_ending = ending(&game, variant);
    let mut search = Search {
        probe,
        variant,
        game,
        first_ending,
        misses: 0,
        rng: Rng::new(0, 0),
    };
    search.restart()?;
    search.simplify()?;
    let mut idle_rounds = 0;
    while idle_rounds < MOST_IDLE_ROUNDS {
        let before = search.size();
        search.rearrange()?;
        search.restart()?;
        search.simplify()?;
        idle_rounds = if search.size() < before {
            0
        } else {
            idle_rounds + 1
        };
    }
    Ok(())
}

struct Search<'a> {
    probe: &'a mut dyn Probe,
    variant: Variant,
    /// A failing game, though not always the smallest: the search also walks sideways.
    game: Game,
    first_ending: u32,
    /// On how many proposals in a row that end on another turn the solver has passed.
    misses: usize,
    rng: Rng,
}

impl Search<'_> {
    fn size(&self) -> Size {
        self.probe
            .best()
            .parse()
            .map_or([0; 4], |game| size(&game, self.variant))
    }

    /// Moves to `candidate` if the solver fails on it.
    fn adopt(&mut self, candidate: Game) -> Result<bool, Halt> {
        self.probe.check()?;
        if !candidate.is_legal() || candidate == self.game {
            return Ok(false);
        }
        // A failure at the turn limit needs its exact ending, and long games are slow to try.
        let ends_otherwise = ending(&candidate, self.variant) != self.first_ending;
        let is_at_the_limit = self.first_ending.abs_diff(LAST_TURN) <= 1;
        if ends_otherwise && is_at_the_limit && self.misses >= MOST_MISSES {
            return Ok(false);
        }
        let fails = self.probe.fails(&candidate.text())?;
        if ends_otherwise {
            self.misses = if fails { 0 } else { self.misses + 1 };
        }
        if fails {
            self.game = candidate;
        }
        Ok(fails)
    }

    fn adopt_first(&mut self, candidates: Vec<Game>) -> Result<bool, Halt> {
        for candidate in candidates {
            if self.adopt(candidate)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Removes things until none can go.
    fn simplify(&mut self) -> Result<(), Halt> {
        loop {
            let before = self.game.clone();
            self.whiten()?;
            while self.adopt_first(fewer_pieces(&self.game))? {}
            while self.adopt_first(smaller_boards(&self.game))? {}
            self.adopt_first(later_starts(&self.game, self.variant))?;
            if self.game == before {
                return Ok(());
            }
        }
    }

    /// Whitens runs of coloured cells, long ones first.
    fn whiten(&mut self) -> Result<(), Halt> {
        for run in [144, 32, 8, 3, 1] {
            let cells: Vec<Cell> = self.game.coloured_cells().collect();
            for cells in cells.chunks(run) {
                let mut game = self.game.clone();
                cells
                    .iter()
                    .for_each(|&cell| game.paint(cell, Colour::White));
                self.adopt(game)?;
            }
        }
        Ok(())
    }

    /// Walks among games of the same size that end no later.
    fn rearrange(&mut self) -> Result<(), Halt> {
        for _ in 0..120 {
            let candidate = self.game.rearranged(&mut self.rng);
            if candidate.is_legal()
                && size(&candidate, self.variant) <= size(&self.game, self.variant)
            {
                self.adopt(candidate)?;
            }
        }
        Ok(())
    }

    /// Tries unrelated small games, among which most mistakes also show.
    fn restart(&mut self) -> Result<(), Halt> {
        let mut tried = 0;
        for _ in 0..3000 {
            let (side, pieces) = (4..=self.game.side.min(5), 4..=self.game.pieces.len().min(6));
            let game = Ranges {
                side,
                pieces,
                red: 0..=30,
                blue: 0..=20,
            }
            .sample(&mut self.rng);
            let size_now = size(&self.game, self.variant);
            // Few small games end, and most mistakes show only in those that do.
            let is_telling = ending(&game, self.variant) <= LAST_TURN || self.rng.percent(5);
            if is_telling && size(&game, self.variant) < size_now {
                tried += 1;
                if self.adopt(game)? || tried == 60 {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn fewer_pieces(game: &Game) -> Vec<Game> {
    let without = |index: usize| {
        let mut game = game.clone();
        game.pieces.remove(index);
        game
    };
    (0..game.pieces.len()).rev().map(without).collect()
}

fn smaller_boards(game: &Game) -> Vec<Game> {
    let mut games: Vec<Game> = game
        .cells()
        .map(|(row, column)| game.without_lines(row, column))
        .collect();
    // Taking a piece away with its row changes more, so it is tried later.
    games.sort_by_key(|smaller| game.pieces.len() - smaller.pieces.len());
    games.retain(Game::is_legal);
    games.truncate(30);
    games
}

/// The latest few positions from which the same game could start.
fn later_starts(game: &Game, variant: Variant) -> Vec<Game> {
    let turns = play(game, variant, LAST_TURN).map_or(0, |ending| ending.turn as usize - 1);
    let starts: Vec<Game> = game
        .later_starts(variant)
        .take(turns)
        .filter(Game::is_legal)
        .collect();
    starts.into_iter().rev().take(4).collect()
}
