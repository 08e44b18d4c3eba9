//! What a program costs. `hunt` looks for the input on which it is slowest, `growth` measures how
//! its cost grows along a `ladder` of smaller inputs, and `lines` says where the time goes. None of
//! them gives a verdict.

mod fit;
mod gauge;
mod growth;
pub(crate) mod hunt;
mod ladder;
mod lines;
#[cfg(test)]
mod tests;

pub(crate) use gauge::{ProgramGauge, Resource, is_near_the_limit};
pub(crate) use growth::{Measured, measure};
pub(crate) use ladder::{Ladder, Shape};
pub(crate) use lines::hot_lines;
