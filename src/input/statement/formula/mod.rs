//! The formulas of a statement, which may or may not be marked as such.

mod chain;
mod expression;
mod parser;
mod tokens;

pub(super) use chain::Chain;
pub(super) use expression::{Expression, Name};
pub(super) use parser::Parser;
pub(super) use tokens::{Kind, Token, tokens};
