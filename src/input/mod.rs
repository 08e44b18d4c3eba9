//! What is known of a problem's input, and the ways to generate, list and edit inputs from that.

pub(crate) mod derived;
pub(crate) mod description;
mod enumeration;
pub(crate) mod lift;
pub(crate) mod shapes;
mod shrinking;
pub(crate) mod statement;
pub(crate) mod text_edits;

pub(crate) use enumeration::{Enumeration, EnumerationError};
pub(crate) use shrinking::{Halt, Measure, Probe, ShrinkPass, Size};
