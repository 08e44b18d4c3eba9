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

pub(crate) mod base;
pub(crate) mod campaign;
pub(crate) mod cli;
pub(crate) mod corpus;
pub(crate) mod input;
pub(crate) mod judge;
pub(crate) mod os;
pub(crate) mod package;
pub(crate) mod problem;
pub(crate) mod program;
pub(crate) mod puzzles;
#[path = "../reference/mod.rs"]
pub(crate) mod reference;
pub(crate) mod repair;
pub(crate) mod session;
pub(crate) mod speed;
pub(crate) mod triage;

pub use base::text::InputError;
#[doc(hidden)]
pub use cli::main as __command_line;
pub use program::outcome::Kind;
pub use puzzles::maze::board::Maze;
pub use puzzles::maze::cells::{CellSet, MazeAlgorithm};
pub use puzzles::maze::proof::{Proof, ProofError, prove_maze};
pub use puzzles::stacking::game::{Colour, Direction, Game, Piece};
pub use session::check::{Check, Finding, Report, Timing};
