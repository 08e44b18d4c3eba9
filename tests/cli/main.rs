//! The real binary, end to end.

#![allow(clippy::unwrap_used)]

mod accidents;
mod campaign;
mod corpus;
mod diagnosis;
mod file_forms;
mod folders;
mod fuzz;
mod input;
mod processes;
mod program;
mod replay;
mod snapshots;
mod storage;
mod trace;
mod user;
mod warm_traps;
