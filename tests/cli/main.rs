//! The real binary, end to end.

#![allow(clippy::unwrap_used)]

mod accidents;
mod corpus;
mod file_forms;
mod fuzz;
mod input;
mod processes;
mod program;
mod replay;
mod user;
mod warm_traps;
