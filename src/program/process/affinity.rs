//! Keeps a worker and its warm hosts on one processor. They take turns anyway, and waking each
//! other across processors costs up to a third of a case. Ordinary processes are never confined.

use std::cell::Cell;

use super::platform;

thread_local! {
    static HOME: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Only if there is a worker for each processor: otherwise other runs may be using the rest, and
/// the system places everybody better.
pub(crate) fn settle_worker(worker: usize, workers: usize) {
    let processors = platform::processors();
    if processors.len() == workers && platform::confine(None, &processors[worker..=worker]) {
        HOME.set(Some(processors[worker]));
    }
}

/// The processor that this thread is confined to.
pub(crate) fn home() -> Option<usize> {
    HOME.get()
}
