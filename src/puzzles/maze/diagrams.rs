//! Sets of boards as binary decision diagrams, with one variable for each cell that may be a wall.
//!
//! A `Boards` is a number in a table that belongs to the thread's current proof. That makes it
//! `Copy`, so an algorithm reads as it would for a `u64`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::rc::Rc;

use biodivine_lib_bdd::{Bdd, BddVariable, BddVariableSet, op_function};

use super::board::{Cells, START, cell};
use crate::base::stop::Stop;

const VARIABLES: u16 = 63;

/// The cells in the order in which a diagram asks about them. Column by column, the diagrams are
/// half the size that they are row by row.
fn cells_in_order() -> impl Iterator<Item = Cells> {
    let upwards = |column| (0..8).rev().map(move |row| cell(row, column));
    (0..8).flat_map(upwards).filter(|&cell| cell != START)
}

/// The limits of a proof, and who is told of its progress.
pub(crate) struct Watch {
    /// How many nodes may be held at once.
    pub node_limit: u64,
    pub stop: Stop,
    /// Called with the number of nodes that are held.
    pub progress: Box<dyn Fn(u64)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Abandoned {
    TooLarge,
    Endless,
    Interrupted,
}

thread_local! {
    static TABLE: RefCell<Option<Table>> = const { RefCell::new(None) };
}

/// Gives `work` a table of its own. No `Boards` may outlive the call.
pub(super) fn with_diagrams<T>(watch: Watch, work: impl FnOnce() -> T) -> Result<T, Abandoned> {
    /// Frees the table even if the algorithm panics.
    struct Restore(Option<Table>);
    impl Drop for Restore {
        fn drop(&mut self) {
            TABLE.set(self.0.take());
        }
    }
    let _restore = Restore(TABLE.replace(Some(Table::new(watch))));
    let result = work();
    with_table(|table| table.abandoned).map_or(Ok(result), Err)
}

/// Gives up the proof. Every later operation returns no boards at once, so the algorithm soon ends.
pub(super) fn abandon(reason: Abandoned) {
    with_table(|table| table.abandoned = table.abandoned.or(Some(reason)));
}

fn with_table<T>(work: impl FnOnce(&mut Table) -> T) -> T {
    TABLE.with_borrow_mut(|table| work(table.as_mut().expect("symbols exist only in a proof")))
}

/// The legal boards on which something is true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Boards(u32);

impl Boards {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(1);

    pub fn with_wall_on(cell: Cells) -> Self {
        let Some(position) = cells_in_order().position(|other| other == cell) else {
            return Self::NONE;
        };
        let variables = BddVariableSet::new_anonymous(VARIABLES);
        with_table(|table| table.keep(&variables.mk_var(BddVariable::from_index(position))))
    }

    pub fn count(self) -> u64 {
        u64::try_from(self.diagram().exact_cardinality()).expect("there are 2^63 boards")
    }

    /// The walls of a board in the set that has the fewest walls.
    pub fn sparsest(self) -> Option<Cells> {
        let values = self.diagram().most_negative_valuation()?;
        let is_wall = |&(position, _): &(usize, Cells)| values[BddVariable::from_index(position)];
        let walls = cells_in_order().enumerate().filter(is_wall);
        Some(walls.map(|(_, cell)| cell).sum())
    }

    /// The cells on which it can depend whether a board is in the set.
    #[cfg(test)]
    pub fn cells_that_matter(self) -> usize {
        self.diagram().support_set().len()
    }

    #[cfg(test)]
    pub fn contains(self, walls: Cells) -> bool {
        let values = cells_in_order().map(|cell| walls & cell != 0).collect();
        self.diagram()
            .eval_in(&biodivine_lib_bdd::BddValuation::new(values))
    }

    fn diagram(self) -> Rc<Bdd> {
        with_table(|table| Rc::clone(&table.diagrams[self.0 as usize]))
    }
}

impl From<bool> for Boards {
    fn from(is_true: bool) -> Self {
        if is_true { Self::ALL } else { Self::NONE }
    }
}

impl Not for Boards {
    type Output = Self;

    fn not(self) -> Self {
        self.bitxor(Self::ALL)
    }
}

impl BitAnd for Boards {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        with_table(|table| table.combine(Operator::And, self, other))
    }
}

impl BitOr for Boards {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        with_table(|table| table.combine(Operator::Or, self, other))
    }
}

impl BitXor for Boards {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        with_table(|table| table.combine(Operator::Xor, self, other))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operator {
    And,
    Or,
    Xor,
}

struct Table {
    diagrams: Vec<Rc<Bdd>>,
    /// Many cells come to hold the same formula, which is then stored and worked on once.
    numbers: HashMap<Rc<Bdd>, Boards>,
    results: HashMap<(Operator, Boards, Boards), Boards>,
    nodes: u64,
    watch: Watch,
    abandoned: Option<Abandoned>,
}

impl Table {
    fn new(watch: Watch) -> Self {
        let mut table = Self {
            diagrams: Vec::new(),
            numbers: HashMap::new(),
            results: HashMap::new(),
            nodes: 0,
            watch,
            abandoned: None,
        };
        let variables = BddVariableSet::new_anonymous(VARIABLES);
        table.keep(&variables.mk_false());
        table.keep(&variables.mk_true());
        table
    }

    fn keep(&mut self, diagram: &Bdd) -> Boards {
        if let Some(&known) = self.numbers.get(diagram) {
            return known;
        }
        let boards = Boards(self.diagrams.len() as u32);
        // Cloning drops the diagram's spare capacity.
        let diagram = Rc::new(diagram.clone());
        self.nodes += diagram.size() as u64;
        self.diagrams.push(Rc::clone(&diagram));
        self.numbers.insert(diagram, boards);
        (self.watch.progress)(self.nodes);
        boards
    }

    fn combine(&mut self, operator: Operator, one: Boards, other: Boards) -> Boards {
        let (one, other) = (one.min(other), one.max(other));
        match (operator, one) {
            _ if self.abandoned.is_some() => return Boards::NONE,
            (Operator::And, Boards::NONE) | (Operator::Or, Boards::ALL) => return one,
            (Operator::And, Boards::ALL) | (_, Boards::NONE) => return other,
            (Operator::And | Operator::Or, _) if one == other => return one,
            _ => {}
        }
        if let Some(&known) = self.results.get(&(operator, one, other)) {
            return known;
        }
        match self.apply(operator, one, other) {
            Ok(diagram) => {
                let result = self.keep(&diagram);
                self.results.insert((operator, one, other), result);
                result
            }
            Err(reason) => {
                self.abandoned = Some(reason);
                Boards::NONE
            }
        }
    }

    /// Combines two diagrams. The operation remembers every pair of nodes that it visits, however
    /// small its result, so those pairs count towards the limit while it lasts.
    fn apply(&self, operator: Operator, one: Boards, other: Boards) -> Result<Bdd, Abandoned> {
        let room = self.watch.node_limit.saturating_sub(self.nodes);
        let visits = Cell::new(0);
        let must_end = || visits.get() > room || self.watch.stop.requested();
        let diagram = Bdd::binary_op(
            &self.diagrams[one.0 as usize],
            &self.diagrams[other.0 as usize],
            |left, right| {
                visits.set(visits.get() + 1);
                match operator {
                    // The crate cannot cancel an operation, but answering every pair at once ends
                    // it quickly.
                    _ if must_end() => Some(false),
                    Operator::And => op_function::and(left, right),
                    Operator::Or => op_function::or(left, right),
                    Operator::Xor => op_function::xor(left, right),
                }
            },
        );
        if self.watch.stop.requested() {
            Err(Abandoned::Interrupted)
        } else if visits.get() > room {
            Err(Abandoned::TooLarge)
        } else {
            Ok(diagram)
        }
    }
}
