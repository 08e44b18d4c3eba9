//! Proposals for a maze with fewer walls. A board with the other answer is unlikely to fail for
//! the same reason, so those are filtered out in batches before the solver is asked.

use super::board::{Cells, Maze, START, each};
use super::generate::{barrier, keyhole, sparse, tight};
use super::optimized::{can_escape, survivors_of_each};
use super::step::Step;
use crate::base::rng::Rng;
use crate::input::{Halt, Probe};

/// The search ends after this many rounds in a row without a smaller board.
const MOST_IDLE_ROUNDS: usize = 12;

pub(super) fn shrink(walls: Cells, probe: &mut dyn Probe) -> Result<(), Halt> {
    let mut search = Search {
        probe,
        wins: can_escape(walls),
        rng: Rng::new(0, 0),
    };
    if search.fails(0)? {
        return Ok(());
    }
    let mut current = search.remove_walls(walls)?;
    let mut idle_rounds = 0;
    while idle_rounds < MOST_IDLE_ROUNDS {
        let before = best(search.probe)?.count_ones();
        current = search.rearrange(current)?;
        if let Some(fresh) = search.restart(before)? {
            current = fresh;
        }
        let is_smaller = best(search.probe)?.count_ones() < before;
        idle_rounds = if is_smaller { 0 } else { idle_rounds + 1 };
    }
    Ok(())
}

fn best(probe: &dyn Probe) -> Result<Cells, Halt> {
    probe
        .best()
        .parse()
        .map(|maze: Maze| maze.walls)
        .map_err(|_| Halt)
}

struct Search<'a> {
    probe: &'a mut dyn Probe,
    wins: bool,
    rng: Rng,
}

impl Search<'_> {
    fn fails(&mut self, walls: Cells) -> Result<bool, Halt> {
        self.probe.fails(&Maze { walls }.text())
    }

    /// The first of at most `most` boards with the original answer on which the solver fails.
    fn first_failing(&mut self, boards: Vec<Cells>, most: usize) -> Result<Option<Cells>, Halt> {
        let boards: Vec<Cells> = boards.into_iter().map(|walls| walls & !START).collect();
        let mut survivors = boards.clone();
        survivors_of_each(&mut survivors);
        let wins = self.wins;
        let alike = boards
            .into_iter()
            .zip(survivors)
            .filter(|&(_, left)| (left != 0) == wins);
        for (walls, _) in alike.take(most) {
            if self.fails(walls)? {
                return Ok(Some(walls));
            }
        }
        Ok(None)
    }

    /// Removes runs of walls, long ones first, until every wall is needed.
    fn remove_walls(&mut self, mut walls: Cells) -> Result<Cells, Halt> {
        let mut run = 16;
        while run > 0 {
            let cells: Vec<Cells> = each(walls).collect();
            let without = cells
                .chunks(run)
                .map(|run| walls ^ run.iter().sum::<Cells>())
                .collect();
            match self.first_failing(without, usize::MAX)? {
                Some(fewer) => walls = fewer,
                None => run /= 2,
            }
        }
        Ok(walls)
    }

    /// Walks to a neighbouring board of the same size, from which a wall may be removable.
    fn rearrange(&mut self, walls: Cells) -> Result<Cells, Halt> {
        let mut boards = Vec::new();
        for step in Step::ALL.into_iter().filter(|&step| step != Step::STAY) {
            let moving = |cells: Cells| walls ^ cells | step.apply(cells);
            boards.extend(each(walls).map(moving));
            // These move all the walls before one wall, or from that wall on, in reading order.
            boards.extend(each(walls).map(|wall| moving(walls & (wall - 1))));
            boards.extend(each(walls).map(|wall| moving(walls & !(wall - 1))));
        }
        boards.retain(|&board| board != walls);
        self.rng.shuffle(&mut boards);
        match self.first_failing(boards, 30)? {
            Some(moved) => self.remove_walls(moved),
            None => Ok(walls),
        }
    }

    /// Tries unrelated small boards: a different shape may need fewer walls than this one can.
    fn restart(&mut self, fewer_than: u32) -> Result<Option<Cells>, Halt> {
        let makers = [barrier, keyhole, keyhole, sparse, tight];
        let mut boards: Vec<Cells> = (0..1000).map(|n| makers[n % 5](&mut self.rng)).collect();
        boards.retain(|walls| walls.count_ones() < fewer_than);
        match self.first_failing(boards, 60)? {
            Some(fresh) => self.remove_walls(fresh).map(Some),
            None => Ok(None),
        }
    }
}
