//! A case played by the rules, frame by frame, as data that a terminal or a page can show.

pub(crate) struct Trace {
    pub scene: Scene,
    pub side: usize,
    /// One a cell, row by row.
    pub ground: Vec<Ground>,
    /// The first is the start.
    pub frames: Vec<Frame>,
    /// How it all ends, in a sentence.
    pub ending: String,
    pub answer: String,
    /// The last second or turn worth showing. An endless game only repeats itself after that.
    pub last_novel: u32,
    pub departure: Option<Departure>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scene {
    Maze,
    Stacks,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ground {
    White,
    Red,
    Blue,
}

/// What a cell holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Content {
    Empty,
    Wall,
    /// The player could be here.
    Reachable,
    /// The player is here, on the one escape that is shown.
    Player,
    /// A wall that has just landed where the player could be.
    Crushed,
    /// From the bottom up.
    Stack(Vec<Counter>),
}

/// A game's piece, as it is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Counter {
    /// From 1.
    pub number: usize,
    pub heading: Heading,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Heading {
    Right,
    Left,
    Up,
    Down,
}

pub(crate) struct Frame {
    /// The second or the turn; 0 for the start.
    pub time: u32,
    pub words: String,
    /// The same facts in a fixed form that a user's debug prints can imitate.
    pub plain: String,
    /// Cells by index, with what they hold now.
    pub changes: Vec<(usize, Content)>,
}

/// The first frame in which a known mistake does not follow the rules.
pub(crate) struct Departure {
    pub frame: usize,
    pub words: String,
}

impl Trace {
    pub fn unit(&self) -> &'static str {
        match self.scene {
            Scene::Maze => "second",
            Scene::Stacks => "turn",
        }
    }

    /// What every cell holds in a frame.
    pub fn cells_in(&self, frame: usize) -> Vec<&Content> {
        let mut cells = vec![&Content::Empty; self.side * self.side];
        for (cell, content) in self.frames[..=frame]
            .iter()
            .flat_map(|frame| &frame.changes)
        {
            cells[*cell] = content;
        }
        cells
    }

    pub fn departure_in(&self, frame: usize) -> Option<&Departure> {
        self.departure
            .as_ref()
            .filter(|departure| departure.frame == frame)
    }
}

/// A cell as the judge's input counts it, from 1.
pub(crate) fn place((row, column): (usize, usize)) -> String {
    format!("({},{})", row + 1, column + 1)
}
