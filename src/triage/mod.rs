//! What happens to a failing case once it is confirmed: it is shrunk, and then explained.

pub(crate) mod explain;
pub(crate) mod shrink;
