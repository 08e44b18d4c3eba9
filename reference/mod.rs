//! The naive solvers that define the right answers.
//!
//! They are written to be checked by eye against `docs/built-in.md`, never to be fast. They use
//! the standard library alone and read the judge's text themselves, so that they cannot share a
//! bug with the rest of the crate. Like any judged program, they assume legal input.

pub mod maze;
pub mod stacking;
