//! What is known of a problem's input, and the ways to generate, list and edit inputs from that.
//!
//! A `Description` is the one model of an input. A user may write it, and `statement`, `function`,
//! `lift` and `infer` each write one from something else. `derived` makes a run's cases from it.

mod ceilings;
pub(crate) mod derived;
pub(crate) mod description;
mod enumeration;
mod family;
pub(crate) mod function;
mod gaps;
mod infer;
pub(crate) mod lift;
mod model;
pub(crate) mod shapes;
mod shrinking;
pub(crate) mod statement;
mod text_size;
mod union_find;

pub(crate) use enumeration::{Enumeration, EnumerationError};
pub(crate) use family::Family;
pub(crate) use gaps::{Gap, TestedRanges};
pub(crate) use infer::infer_scalable;
pub(crate) use model::{Filter, InputModel, Source};
pub(crate) use shrinking::{Candidates, Halt, Measure, Probe, ShrinkPass, Size};
pub(crate) use text_size::TextMeasure;
