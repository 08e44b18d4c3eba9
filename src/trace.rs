//! A case played by the rules, step by step, as data that a terminal or a page can show.

pub(crate) struct Trace {
    pub scene: Scene,
    pub side: usize,
    /// One character a cell, row by row: `.` white, `R` red, `B` blue.
    pub ground: String,
    /// The first is the start.
    pub steps: Vec<Step>,
    /// How it all ends, in a sentence.
    pub ending: String,
    pub answer: String,
    /// The last time worth showing. An endless game only repeats itself after it.
    pub last_novel: u32,
    pub departure: Option<Departure>,
}

/// What the contents of cells mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scene {
    /// `#` a wall, `o` reachable, `@` the player on one escape, `x` a wall that crushed them.
    Maze,
    /// The pieces from the bottom up with their directions, such as `1> 4^ 2v`.
    Stacks,
}

pub(crate) struct Step {
    /// The second or the turn; 0 for the start.
    pub time: u32,
    pub words: String,
    /// The same facts in a fixed form that a user's debug prints can imitate.
    pub plain: String,
    /// Cells by index, with what they hold now.
    pub changes: Vec<(usize, String)>,
}

/// The first step at which a known mistake does not follow the rules.
pub(crate) struct Departure {
    pub step: usize,
    pub words: String,
}

impl Trace {
    pub fn unit(&self) -> &'static str {
        match self.scene {
            Scene::Maze => "second",
            Scene::Stacks => "turn",
        }
    }

    /// What every cell holds after a step.
    pub fn cells_after(&self, step: usize) -> Vec<&str> {
        let mut cells = vec![""; self.side * self.side];
        for (cell, content) in self.steps[..=step].iter().flat_map(|step| &step.changes) {
            cells[*cell] = content;
        }
        cells
    }
}

/// A cell as the judge's input counts it, from 1.
pub(crate) fn place((row, column): (usize, usize)) -> String {
    format!("({},{})", row + 1, column + 1)
}
