//! The real binary, end to end.

#![allow(clippy::unwrap_used)]

mod corpus;
mod fuzz;
mod input;
mod replay;
mod user;
