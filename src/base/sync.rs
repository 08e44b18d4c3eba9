//! Threads and locks. One thread's panic is reported once, where that thread is joined.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle, ScopedJoinHandle};

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Work on a thread of its own. It is waited for even if nobody wants it, so that it can tidy up.
pub(crate) struct Background<T>(Mutex<Option<JoinHandle<T>>>);

impl<T> Background<T> {
    pub fn none() -> Self {
        Self(Mutex::new(None))
    }

    /// If no thread can be had, there is no result to take.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self
    where
        T: Send + 'static,
    {
        Self(Mutex::new(thread::Builder::new().spawn(work).ok()))
    }

    pub fn take(&self) -> Option<T> {
        lock(&self.0).take()?.join().ok()
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.take();
    }
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Returns the results in the order of the items. Each thread takes the next item when it is free.
pub(crate) fn parallel_map<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || lock(&queue).next();
    let work_through = || -> Vec<(usize, R)> {
        std::iter::from_fn(next)
            .map(|(position, item)| (position, work(item)))
            .collect()
    };
    let mut results: Vec<(usize, R)> = thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(items.len()))
            .map(|_| scope.spawn(work_through))
            .collect();
        work_through()
            .into_iter()
            .chain(others.into_iter().flat_map(join))
            .collect()
    });
    results.sort_by_key(|(position, _)| *position);
    results.into_iter().map(|(_, result)| result).collect()
}
