//! `model.rs` over sets of cells, so that each known mistake can be refuted on every board. A test
//! holds the two to the same answers.

use super::board::{FLOOR, Step, TOP_ROW};
use super::cells::{CellSet, MazeAlgorithm};
use super::model::{LAST_SECOND, Mistake};

impl MazeAlgorithm for Mistake {
    fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
        if *self == Self::BelowTheFloor {
            return lifts_the_player(walls);
        }
        C::repeat(Play::start(*self, walls), |play| {
            let is_over = !play.alive.any() | (play.second + 1 == LAST_SECOND).into();
            let won = play.is_won();
            play.advance();
            (won, is_over)
        })
    }
}

/// The walls stand still and the player rises, which keeps the rows below the floor on the board.
fn lifts_the_player<C: CellSet>(walls: C) -> C::Truth {
    C::repeat((0, C::START & !walls), |(second, alive)| {
        let entered = alive.spread() & !walls;
        *alive = entered >> 8 & !walls;
        *second += 1;
        // The model's player needs the other half of its time to climb back to the goal.
        let is_over = !alive.any() | (*second == LAST_SECOND / 2).into();
        ((entered & C::from(TOP_ROW)).any(), is_over)
    })
}

struct Play<C> {
    mistake: Mistake,
    second: i32,
    first_walls: C,
    walls: C,
    /// Still holds the crushed.
    entered: C,
    alive: C,
    /// One set for each step. The first serves the mistakes that ignore the step.
    ever_visited: [C; 9],
}

impl<C: CellSet> Play<C> {
    fn start(mistake: Mistake, first_walls: C) -> Self {
        let walls = match mistake {
            Mistake::WallsFallFirst => first_walls << 8,
            Mistake::GoalWallErased => first_walls & !C::GOAL,
            _ => first_walls,
        };
        let alive = C::START & !first_walls;
        let mut ever_visited = [C::from(0); 9];
        ever_visited[0] = C::START;
        Self {
            mistake,
            second: 0,
            first_walls,
            walls,
            entered: alive,
            alive,
            ever_visited,
        }
    }

    fn advance(&mut self) {
        self.entered = self.enter();
        self.walls = match self.mistake {
            Mistake::WallsPileUp => self.walls << 8 | self.walls & C::from(FLOOR),
            Mistake::TopRowStays => self.walls << 8 | self.walls & C::from(TOP_ROW),
            _ => self.walls << 8,
        };
        self.alive = match self.mistake {
            Mistake::NeverCrushed => self.entered,
            _ => self.entered & !self.walls,
        };
        self.second += 1;
    }

    fn enter(&mut self) -> C {
        let open = match self.mistake {
            Mistake::EntersWalls => !C::from(0),
            // The model takes the start for empty until the player has moved.
            Mistake::WallsFallFirst if self.second == 0 => !self.walls | C::START,
            _ => !self.walls,
        };
        let mut reached = C::from(0);
        for (step, visited) in Step::ALL.into_iter().zip(&mut self.ever_visited) {
            let mut cells = step.apply(self.alive);
            if self.mistake == Mistake::VisitedByDirection {
                cells &= open & !*visited;
                *visited |= cells;
            }
            if self.mistake.knows(step) {
                reached |= cells;
            }
        }
        reached &= open;
        let visited = &mut self.ever_visited[0];
        let (allowed, closed) = match self.mistake {
            Mistake::VisitedWithoutTime => (!*visited | self.alive, reached),
            Mistake::VisitedWhenDequeued => (!*visited | self.alive, self.alive),
            Mistake::NeverRevisits => (!*visited, reached),
            _ => return reached,
        };
        *visited |= closed;
        reached & allowed
    }

    fn is_won(&self) -> C::Truth {
        let above_highest = self.first_walls.rows_above();
        let any_in = |cells: C, rows: C, lower_by: i32| {
            let lower = |rows: C, _| rows << 8 | C::from(TOP_ROW);
            (cells & (0..lower_by).fold(rows, lower)).any()
        };
        let at_goal = (self.alive & C::GOAL).any();
        match self.mistake {
            Mistake::SixSeconds => self.alive.any() & (self.second == 6).into(),
            Mistake::GivesUpAfterEight => at_goal & (self.second <= 8).into(),
            Mistake::ShortcutOwnRow => any_in(self.entered, above_highest, self.second + 1),
            Mistake::ShortcutRowBelow => any_in(self.alive, above_highest, self.second + 2),
            Mistake::ShortcutLowestWall => {
                let rows = above_highest | above_lowest(self.first_walls);
                any_in(self.alive, rows, self.second)
            }
            Mistake::ShortcutStaleRow => any_in(self.alive, above_highest, 0),
            Mistake::ShortcutNeedsAWall => {
                self.first_walls.any() & any_in(self.alive, above_highest, self.second)
            }
            _ => at_goal,
        }
    }
}

/// The rows that have a wall in some lower row.
fn above_lowest<C: CellSet>(walls: C) -> C {
    (0..7).fold(C::from(0), |rows, row| {
        rows | (C::from(TOP_ROW) << (8 * row)).only_if((walls >> (8 * (row + 1))).any())
    })
}
