//! Hands out positions in the run to workers, and keeps them from running far ahead of the ledger.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::base::sync::lock;

pub(super) struct WorkQueue {
    state: Mutex<State>,
    changed: Condvar,
    /// How many positions may be handed out but not yet settled. It bounds memory.
    window: u64,
    /// The latest position that a worker has stopped at until it is settled.
    awaited: AtomicU64,
    abandoned: AtomicBool,
}

struct State {
    next: u64,
    end: u64,
    settled: u64,
    waiting: usize,
}

impl WorkQueue {
    pub fn new(end: u64, window: u64) -> Self {
        let state = Mutex::new(State {
            next: 0,
            end,
            settled: 0,
            waiting: 0,
        });
        Self {
            state,
            changed: Condvar::new(),
            window,
            awaited: AtomicU64::new(u64::MAX),
            abandoned: AtomicBool::new(false),
        }
    }

    /// The next positions, as many as `size` asks for given the first. `None` ends the worker.
    pub fn claim(&self, size: impl FnOnce(u64) -> u64) -> Option<Range<u64>> {
        let mut state = self.wait_while(|state| {
            state.next < state.end && state.next - state.settled >= self.window
        });
        let start = state.next;
        state.next = state.end.min(start.saturating_add(size(start)));
        (start < state.next && !self.is_abandoned()).then_some(start..state.next)
    }

    /// Returns false if the run ends first.
    pub fn wait_until_settled(&self, position: u64) -> bool {
        self.wait_while(|state| state.settled <= position).settled > position
    }

    /// Holds up all later cases until this one is settled. It must have been handed in already,
    /// or the worker that still holds it would wait for itself.
    pub fn pause_after(&self, position: u64) {
        self.awaited.store(position, Ordering::Relaxed);
        self.wait_until_settled(position);
    }

    /// Keeps a worker from beginning a case while an earlier one may end the run. A slow reference
    /// could otherwise hold up the report for the whole of its time limit.
    pub fn wait_for_earlier(&self, position: u64) {
        let awaited = self.awaited.load(Ordering::Relaxed);
        if awaited < position {
            self.wait_until_settled(awaited);
        }
    }

    /// Everything before `end` is in the ledger.
    pub fn settle(&self, end: u64) {
        let mut state = lock(&self.state);
        state.settled = end;
        if state.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Hands out no more, but lets the workers finish what they hold. At least one case is handed out.
    pub fn close(&self) {
        let mut state = lock(&self.state);
        state.end = state.end.min(state.next.max(1));
        self.changed.notify_all();
    }

    /// Makes the workers drop what they hold.
    pub fn abandon(&self) {
        let _state = lock(&self.state);
        self.abandoned.store(true, Ordering::Relaxed);
        self.changed.notify_all();
    }

    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }

    fn wait_while(&self, blocked: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        while blocked(&state) && !self.is_abandoned() {
            state.waiting += 1;
            state = self
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        state
    }
}

/// Keeps one thread's panic from leaving the others waiting for ever.
pub(super) struct AbandonOnPanic<'a>(pub &'a WorkQueue);

impl Drop for AbandonOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abandon();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn waiting_for_a_case_that_is_yet_to_run_holds_up_no_worker() {
        let queue = WorkQueue::new(10, 10);
        thread::scope(|scope| {
            let audit = scope.spawn(|| queue.wait_until_settled(0));
            while lock(&queue.state).waiting == 0 {
                thread::yield_now();
            }
            let worker = scope.spawn(|| queue.wait_for_earlier(1));
            while !worker.is_finished() && lock(&queue.state).waiting == 1 {
                thread::yield_now();
            }
            let has_gone_on = worker.is_finished();
            queue.settle(2);
            assert!(has_gone_on && audit.join().unwrap());
        });
    }
}
