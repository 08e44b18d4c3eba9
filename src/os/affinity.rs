//! Keeps a worker and its warm hosts on one processor. They take turns anyway, and waking each
//! other across processors costs up to a third of a case. Cold runs are never pinned.

use std::cell::Cell;

use super::platform;

thread_local! {
    static OWN_PROCESSOR: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Pins this thread, but only if there is a worker for each processor. With fewer workers, other
/// runs may be using some processors, and the system's scheduler does better.
pub(crate) fn pin_worker(worker: usize, workers: usize) {
    let processors = platform::processors();
    if processors.len() == workers && platform::pin_this_thread(processors[worker]) {
        OWN_PROCESSOR.set(Some(processors[worker]));
    }
}

/// The processor that this thread is pinned to.
pub(crate) fn own_processor() -> Option<usize> {
    OWN_PROCESSOR.get()
}
