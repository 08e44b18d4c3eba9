//! How long each solver takes. That depends on the machine, so it is no part of the ledger.

mod runs;
mod stopwatch;
mod worst;

pub(super) use stopwatch::Stopwatch;
pub(crate) use worst::Timing;
