//! Derived cases: those that boardfuzz makes itself, from what is known of an input's bounds.

mod blueprint;

pub(crate) use blueprint::{Blueprint, Reach};
