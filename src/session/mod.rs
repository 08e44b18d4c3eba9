//! What a command does.

pub(crate) mod check;
pub(crate) mod export;
pub(crate) mod replay;
