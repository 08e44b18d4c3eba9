//! Decides whether a maze algorithm is right on all 2^63 legal boards.

use std::fmt;

use super::alternatives::AboveWalls;
use super::board::Maze;
use super::cells::MazeAlgorithm;
use super::diagrams::{Abandoned, Watch, with_diagrams};
use super::mistakes::MISTAKES;
use super::optimized::Bitboard;
use super::statement::Statement;
use super::symbols::{MOST_ROUNDS, Symbols};
use crate::base::stop::Stop;
use crate::base::text::counted;

/// Keeps a proof within 2 GB: a node takes 12 bytes, and several times that while it is being made.
pub(crate) const NODE_LIMIT: u64 = 30_000_000;

/// Decides whether the algorithm gives the right answer on every one of the 2^63 legal boards.
///
/// ```
/// use boardfuzz::{CellSet, MazeAlgorithm, prove_maze};
///
/// struct SevenSeconds;
///
/// impl MazeAlgorithm for SevenSeconds {
///     fn can_escape<C: CellSet>(&self, mut walls: C) -> C::Truth {
///         let mut alive = C::START;
///         for _ in 0..7 {
///             alive = alive.spread() & !walls & !(walls << 8);
///             walls <<= 8;
///         }
///         alive.any()
///     }
/// }
///
/// prove_maze(&SevenSeconds)?.assert_proved();
/// # Ok::<(), boardfuzz::ProofError>(())
/// ```
///
/// # Errors
///
/// If there is no answer either way. A wrong algorithm is no error: see [`Proof::counterexample`].
pub fn prove_maze(algorithm: &impl MazeAlgorithm) -> Result<Proof, ProofError> {
    let watch = Watch {
        node_limit: NODE_LIMIT,
        stop: Stop::default(),
        progress: Box::new(|_| {}),
    };
    prove(algorithm, watch).map(|proof| proof.expect("nobody else holds the request to stop"))
}

/// Returns `None` if `watch` asks the proof to stop.
pub(super) fn prove(
    algorithm: &impl MazeAlgorithm,
    watch: Watch,
) -> Result<Option<Proof>, ProofError> {
    let node_limit = watch.node_limit;
    let decided = with_diagrams(watch, || {
        let walls = Symbols::walls();
        let failing = algorithm.can_escape(walls) ^ Statement.can_escape(walls);
        Proof {
            failing_boards: failing.count(),
            counterexample: failing.sparsest().map(|walls| Maze { walls }),
        }
    });
    match decided {
        Ok(proof) => Ok(Some(proof)),
        Err(Abandoned::Interrupted) => Ok(None),
        Err(Abandoned::TooLarge) => Err(ProofError::TooLarge { node_limit }),
        Err(Abandoned::Endless) => Err(ProofError::Endless {
            rounds: MOST_ROUNDS,
        }),
    }
}

/// A built-in solver that is written over sets of cells.
pub(crate) struct Provable(Box<dyn Fn(Watch) -> Result<Option<Proof>, ProofError>>);

impl Provable {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "optimized" => Some(Self::new(Bitboard)),
            "above-walls" => Some(Self::new(AboveWalls)),
            _ => MISTAKES
                .into_iter()
                .find(|&(known, ..)| known == name)
                .map(|(_, mistake, _)| Self::new(mistake)),
        }
    }

    fn new(algorithm: impl MazeAlgorithm + 'static) -> Self {
        Self(Box::new(move |watch| prove(&algorithm, watch)))
    }

    /// Returns `None` if `watch` asks the proof to stop.
    pub fn prove(&self, watch: Watch) -> Result<Option<Proof>, ProofError> {
        self.0(watch)
    }
}

/// That an algorithm is right on every legal board, or exactly how wrong it is. It displays as a
/// message for people.
#[derive(Debug, Clone)]
#[must_use = "a refutation fails no test by itself: call `assert_proved`"]
pub struct Proof {
    failing_boards: u64,
    counterexample: Option<Maze>,
}

impl Proof {
    /// On how many of the 2^63 legal boards the answer is wrong.
    pub fn failing_boards(&self) -> u64 {
        self.failing_boards
    }

    /// A failing board with the fewest walls, or `None` if the algorithm is proved.
    pub fn counterexample(&self) -> Option<Maze> {
        self.counterexample
    }

    /// Fails a test if the algorithm is refuted.
    ///
    /// # Panics
    ///
    /// With the refutation as its message.
    #[track_caller]
    pub fn assert_proved(&self) {
        assert!(self.counterexample.is_none(), "{self}");
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(maze) = self.counterexample else {
            return formatter.write_str("right on all 2^63 legal boards");
        };
        let can_escape = Statement.can_escape(maze.walls);
        write!(
            formatter,
            "wrong on {}, and on none with fewer walls than\n{maze}expected: {}\nactual:   {}",
            counted(self.failing_boards, "board"),
            super::answer(can_escape),
            super::answer(!can_escape),
        )
    }
}

/// Why an algorithm was neither proved nor refuted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The algorithm's formulas grew too large.
    #[error("the proof needs more than the limit of {}", counted(*node_limit, "diagram node"))]
    #[non_exhaustive]
    TooLarge {
        /// How many nodes of decision diagrams a proof may hold.
        node_limit: u64,
    },
    /// On some board, a [`repeat`](super::cells::CellSet::repeat) does not end.
    #[error("on some board the algorithm has no answer after {}", counted(u64::from(*rounds), "round"))]
    #[non_exhaustive]
    Endless {
        /// How many rounds were played.
        rounds: u32,
    },
}
