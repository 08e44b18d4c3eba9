//! A random-instance fuzzer and differential tester for online-judge puzzles.
//!
//! Most people want the `boardfuzz` command. This library validates an algorithm written in Rust,
//! from a `#[test]`: [`Check`] tests it against a deliberately naive reference, and [`prove_maze`]
//! decides whether a maze algorithm is right on every board.
//!
//! ```
//! use boardfuzz::{Check, Kind};
//!
//! // Wrong: most games do end.
//! let report = Check::stacking(|_game| None).cases(1000).run();
//! let finding = report.finding().expect("a counterexample");
//! assert_eq!(finding.kind(), Kind::WrongAnswer);
//! assert!(finding.input().starts_with("4 4\n"));
//! ```

pub(crate) mod build;
pub(crate) mod campaign;
pub(crate) mod check;
pub(crate) mod cli;
pub(crate) mod corpus;
pub(crate) mod derived;
pub(crate) mod dice;
pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod folder;
pub(crate) mod format;
pub(crate) mod judge;
pub(crate) mod languages;
pub(crate) mod migration;
pub(crate) mod os;
pub(crate) mod outcome;
pub(crate) mod problem;
pub(crate) mod program;
pub(crate) mod puzzles;
#[path = "../reference/mod.rs"]
pub(crate) mod reference;
pub(crate) mod repair;
pub(crate) mod replay;
#[cfg(test)]
pub(crate) mod seeded;
pub(crate) mod shapes;
pub(crate) mod shrink;
pub(crate) mod solver;
pub(crate) mod stop;
pub(crate) mod store;
pub(crate) mod sync;
pub(crate) mod syntax;
pub(crate) mod text;
pub(crate) mod trace;

pub use check::{Check, Finding, Report, Timing};
#[doc(hidden)]
pub use cli::main as __command_line;
pub use outcome::Kind;
pub use puzzles::maze::board::Maze;
pub use puzzles::maze::cells::{CellSet, MazeAlgorithm};
pub use puzzles::maze::proof::{Proof, ProofError, prove_maze};
pub use puzzles::stacking::game::{Colour, Direction, Game, Piece};
pub use text::InputError;
