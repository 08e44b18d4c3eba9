//! A readable maze solver that can be given one mistake. Every known mistake runs as this code,
//! and is refuted as `set_model.rs`.

use std::ops::Range;

use super::board::{Maze, Step};

/// (row, column), from 0. A mistaken solver can take the row below the floor.
pub(super) type Cell = (i32, i32);

const START: Cell = (7, 0);
const GOAL: Cell = (0, 7);

/// Long past the last wall, for the mistakes that keep a doomed player alive.
pub(super) const LAST_SECOND: i32 = 40;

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
    pub fn knows(self, step: Step) -> bool {
        match self {
            Self::MissingStep(missing) => step != missing,
            Self::NoDiagonals => step.down == 0 || step.right == 0,
            Self::NeverDown => step.down != 1,
            _ => true,
        }
    }
}

pub(super) struct Run {
    /// Where the player can be at the start and after each second that was played.
    pub alive: Vec<Vec<Cell>>,
    pub won: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Model {
    pub maze: Maze,
    pub mistake: Option<Mistake>,
}

/// A set of cells.
struct Marks([u8; 8 + LAST_SECOND as usize]);

impl Marks {
    fn new() -> Self {
        Self([0; _])
    }

    fn contains(&self, (row, column): Cell) -> bool {
        self.0[row as usize] >> column & 1 == 1
    }

    /// Whether the cell is new.
    fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        self.0[cell.0 as usize] |= 1 << cell.1;
        is_new
    }
}

impl Model {
    pub fn play(self) -> Run {
        let mut history = vec![if self.is_wall(0, START) {
            vec![]
        } else {
            vec![START]
        }];
        // Only a mistake looks at these. The first serves those that ignore the step.
        let mut ever_visited = Step::ALL.map(|_| Marks::new());
        ever_visited[0].insert(START);
        let mut entered = history[0].clone();

        for second in 0..LAST_SECOND {
            let alive = &history[second as usize];
            if let Some(won) = self.verdict(second, &entered, alive) {
                return Run {
                    alive: history,
                    won,
                };
            }
            entered = self.enter(second, alive, &mut ever_visited);
            let is_spared =
                |cell: &Cell| !self.is_wall(second + 1, *cell) || self.has(Mistake::NeverCrushed);
            history.push(entered.iter().copied().filter(is_spared).collect());
        }
        Run {
            alive: history,
            won: false,
        }
    }

    /// The cells that the player can move to after `second` seconds, before the walls fall.
    fn enter(self, second: i32, alive: &[Cell], ever_visited: &mut [Marks]) -> Vec<Cell> {
        let floor = if self.has(Mistake::BelowTheFloor) {
            7 + second
        } else {
            7
        };
        let mut visited_now = Marks::new();
        let mut entered = Vec::new();
        for &(row, column) in alive {
            if self.has(Mistake::VisitedWhenDequeued) {
                ever_visited[0].insert((row, column));
            }
            for (index, step) in Step::ALL
                .into_iter()
                .enumerate()
                .filter(|&(_, step)| self.knows(step))
            {
                let cell = (row + step.down, column + step.right);
                let on_board = (0..=floor).contains(&cell.0) && (0..8).contains(&cell.1);
                if !on_board || self.is_wall(second, cell) && !self.has(Mistake::EntersWalls) {
                    continue;
                }
                let is_allowed = match self.mistake {
                    Some(Mistake::VisitedWithoutTime) => {
                        ever_visited[0].insert(cell) || step == Step::STAY
                    }
                    Some(Mistake::VisitedWhenDequeued) => {
                        !ever_visited[0].contains(cell) || step == Step::STAY
                    }
                    Some(Mistake::NeverRevisits) => ever_visited[0].insert(cell),
                    Some(Mistake::VisitedByDirection) => ever_visited[index].insert(cell),
                    _ => true,
                };
                if is_allowed && visited_now.insert(cell) {
                    entered.push(cell);
                }
            }
        }
        entered
    }

    fn knows(self, step: Step) -> bool {
        self.mistake.is_none_or(|mistake| mistake.knows(step))
    }

    /// Whether a wall is on the cell after `second` seconds.
    pub fn is_wall(self, second: i32, (row, column): Cell) -> bool {
        let began_in = |row: i32| row >= 0 && self.maze.is_wall(row as usize, column as usize);
        match self.mistake {
            Some(Mistake::WallsFallFirst) if second > 0 || (row, column) != START => {
                began_in(row - second - 1)
            }
            Some(Mistake::WallsPileUp) if row == 7 => (7 - second..=7).any(began_in),
            Some(Mistake::TopRowStays) => began_in((row - second).max(0)),
            Some(Mistake::GoalWallErased) if (row - second, column) == GOAL => false,
            _ => began_in(row - second),
        }
    }

    /// The answer, if it is settled after `second` seconds. `entered` still holds the crushed.
    fn verdict(self, second: i32, entered: &[Cell], alive: &[Cell]) -> Option<bool> {
        let any_above = |cells: &[Cell], limit: i32| cells.iter().any(|&(row, _)| row < limit);
        let rows = self.wall_rows();
        let (highest, lowest) = (rows.start + second, rows.end - 1 + second);
        let at_goal = alive.contains(&GOAL);
        let won = match self.mistake {
            Some(Mistake::SixSeconds) => second == 6 && !alive.is_empty(),
            Some(Mistake::GivesUpAfterEight) => at_goal && second <= 8,
            Some(Mistake::ShortcutOwnRow) => any_above(entered, highest + 1),
            Some(Mistake::ShortcutRowBelow) => any_above(alive, highest + 2),
            Some(Mistake::ShortcutLowestWall) => any_above(alive, lowest.max(highest)),
            Some(Mistake::ShortcutStaleRow) => any_above(alive, rows.start),
            Some(Mistake::ShortcutNeedsAWall) => !rows.is_empty() && any_above(alive, highest),
            _ => at_goal,
        };
        (won || alive.is_empty()).then_some(won)
    }

    /// From the highest to the lowest row with a wall at the start; `8..0` if there is none.
    fn wall_rows(self) -> Range<i32> {
        let walls = self.maze.walls;
        (walls.trailing_zeros() / 8) as i32..8 - (walls.leading_zeros() / 8) as i32
    }

    fn has(self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }
}
