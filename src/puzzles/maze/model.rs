//! A maze solver that can be given one mistake. It is written over sets of cells, so the same code
//! is fuzzed, traced and refuted by proof.

use super::board::{Cells, FLOOR, TOP_ROW};
use super::cells::{CellSet, MazeAlgorithm};
use super::step::Step;

/// This is long after the last wall is gone, because some mistakes keep a doomed player alive.
const LAST_SECOND: i32 = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    MissingStep(Step),
    NoDiagonals,
    NeverDown,
    EntersWalls,
    NeverCrushed,
    WallsFallFirst,
    WallsPileUp,
    TopRowStays,
    GoalWallErased,
    BelowTheFloor,
    VisitedWithoutTime,
    VisitedWhenDequeued,
    NeverRevisits,
    VisitedByDirection,
    SixSeconds,
    GivesUpAfterEight,
    ShortcutOwnRow,
    ShortcutRowBelow,
    ShortcutLowestWall,
    ShortcutStaleRow,
    ShortcutNeedsAWall,
}

impl Mistake {
    fn knows(self, step: Step) -> bool {
        match self {
            Self::MissingStep(missing) => step != missing,
            Self::NoDiagonals => step.down == 0 || step.right == 0,
            Self::NeverDown => step.down != 1,
            _ => true,
        }
    }
}

impl MazeAlgorithm for Mistake {
    fn can_escape<C: CellSet>(&self, walls: C) -> C::Truth {
        if *self == Self::BelowTheFloor {
            return lifts_the_player(walls);
        }
        C::repeat(Play::start(Some(*self), walls), Play::round)
    }
}

/// The walls stand still and the player rises, which keeps the rows below the floor on the board.
fn lifts_the_player<C: CellSet>(walls: C) -> C::Truth {
    C::repeat((0, C::START & !walls), |(second, alive)| {
        let entered = alive.spread() & !walls;
        *alive = entered >> 8 & !walls;
        *second += 1;
        // The player needs the other half of the time to climb back to the goal.
        let is_over = !alive.any() | (*second == LAST_SECOND / 2).into();
        ((entered & C::from(TOP_ROW)).any(), is_over)
    })
}

/// One board, as a solver played it.
pub(super) struct Run {
    /// The start, and the position after each second that was played.
    pub positions: Vec<Position>,
    pub won: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    pub walls: Cells,
    pub alive: Cells,
}

/// Plays one board. A player who goes below the floor is left out, since `Cells` ends there.
pub(super) fn run(walls: Cells, mistake: Option<Mistake>) -> Run {
    let (mut play, mut positions) = (Play::start(mistake, walls), Vec::new());
    loop {
        let Play { walls, alive, .. } = play;
        positions.push(Position { walls, alive });
        let (won, is_over) = play.round();
        if won || is_over {
            return Run { positions, won };
        }
    }
}

struct Play<C> {
    mistake: Option<Mistake>,
    second: i32,
    first_walls: C,
    walls: C,
    /// The cells that the player moved to, before the walls fell on some of them.
    entered: C,
    alive: C,
    /// One set for each step. The first serves the mistakes that ignore the step.
    ever_visited: [C; 9],
}

impl<C: CellSet> Play<C> {
    fn start(mistake: Option<Mistake>, first_walls: C) -> Self {
        let walls = match mistake {
            // No wall lands on the start before the player has moved.
            Some(Mistake::WallsFallFirst) => first_walls << 8 & !C::START | first_walls & C::START,
            Some(Mistake::GoalWallErased) => first_walls & !C::GOAL,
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

    /// Says whether the game is won and whether it is over, and then plays the next second.
    fn round(&mut self) -> (C::Truth, C::Truth) {
        let won = self.is_won();
        let is_over = !self.alive.any() | (self.second + 1 == LAST_SECOND).into();
        self.advance();
        (won, is_over)
    }

    fn advance(&mut self) {
        self.entered = self.enter();
        self.walls = match self.mistake {
            Some(Mistake::WallsPileUp) => self.walls << 8 | self.walls & C::from(FLOOR),
            Some(Mistake::TopRowStays) => self.walls << 8 | self.walls & C::from(TOP_ROW),
            _ => self.walls << 8,
        };
        self.alive = match self.mistake {
            Some(Mistake::NeverCrushed) => self.entered,
            _ => self.entered & !self.walls,
        };
        self.second += 1;
    }

    fn enter(&mut self) -> C {
        let open = match self.mistake {
            Some(Mistake::EntersWalls) => !C::from(0),
            _ => !self.walls,
        };
        let mut reached = C::from(0);
        for (step, visited) in Step::ALL.into_iter().zip(&mut self.ever_visited) {
            let mut cells = step.apply(self.alive);
            if self.mistake == Some(Mistake::VisitedByDirection) {
                cells &= open & !*visited;
                *visited |= cells;
            }
            if self.mistake.is_none_or(|mistake| mistake.knows(step)) {
                reached |= cells;
            }
        }
        reached &= open;
        let visited = &mut self.ever_visited[0];
        let (allowed, closed) = match self.mistake {
            Some(Mistake::VisitedWithoutTime) => (!*visited | self.alive, reached),
            Some(Mistake::VisitedWhenDequeued) => (!*visited | self.alive, self.alive),
            Some(Mistake::NeverRevisits) => (!*visited, reached),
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
            Some(Mistake::SixSeconds) => self.alive.any() & (self.second == 6).into(),
            Some(Mistake::GivesUpAfterEight) => at_goal & (self.second <= 8).into(),
            Some(Mistake::ShortcutOwnRow) => any_in(self.entered, above_highest, self.second + 1),
            Some(Mistake::ShortcutRowBelow) => any_in(self.alive, above_highest, self.second + 2),
            Some(Mistake::ShortcutLowestWall) => {
                let rows = above_highest | above_lowest(self.first_walls);
                any_in(self.alive, rows, self.second)
            }
            Some(Mistake::ShortcutStaleRow) => any_in(self.alive, above_highest, 0),
            Some(Mistake::ShortcutNeedsAWall) => {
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
