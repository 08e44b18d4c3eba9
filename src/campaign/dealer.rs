//! Hands out positions in the run to workers, and keeps them from running far ahead of the ledger.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::sync::lock;

pub(super) struct Dealer {
    deal: Mutex<Deal>,
    changed: Condvar,
    /// How many positions may be dealt but not yet settled. It bounds memory.
    window: u64,
    abandoned: AtomicBool,
}

struct Deal {
    next: u64,
    end: u64,
    settled: u64,
    waiting: usize,
}

impl Dealer {
    pub fn new(end: u64, window: u64) -> Self {
        let deal = Mutex::new(Deal { next: 0, end, settled: 0, waiting: 0 });
        Self { deal, changed: Condvar::new(), window, abandoned: AtomicBool::new(false) }
    }

    /// The next positions, as many as `size` asks for given the first. `None` ends the worker.
    pub fn claim(&self, size: impl FnOnce(u64) -> u64) -> Option<Range<u64>> {
        let mut deal =
            self.wait_while(|deal| deal.next < deal.end && deal.next - deal.settled >= self.window);
        let start = deal.next;
        deal.next = deal.end.min(start.saturating_add(size(start)));
        (start < deal.next && !self.is_abandoned()).then_some(start..deal.next)
    }

    pub fn wait_until_settled(&self, position: u64) {
        drop(self.wait_while(|deal| deal.settled <= position));
    }

    /// Everything before `end` is in the ledger.
    pub fn settle(&self, end: u64) {
        let mut deal = lock(&self.deal);
        deal.settled = end;
        if deal.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Deals no more, but lets the workers finish what they hold. At least one case is dealt.
    pub fn close(&self) {
        let mut deal = lock(&self.deal);
        deal.end = deal.end.min(deal.next.max(1));
        self.changed.notify_all();
    }

    /// Makes the workers drop what they hold.
    pub fn abandon(&self) {
        let _deal = lock(&self.deal);
        self.abandoned.store(true, Ordering::Relaxed);
        self.changed.notify_all();
    }

    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }

    fn wait_while(&self, blocked: impl Fn(&Deal) -> bool) -> MutexGuard<'_, Deal> {
        let mut deal = lock(&self.deal);
        while blocked(&deal) && !self.is_abandoned() {
            deal.waiting += 1;
            deal = self.changed.wait(deal).unwrap_or_else(PoisonError::into_inner);
            deal.waiting -= 1;
        }
        deal
    }
}

/// Keeps one thread's panic from leaving the others waiting for ever.
pub(super) struct AbandonOnPanic<'a>(pub &'a Dealer);

impl Drop for AbandonOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abandon();
        }
    }
}
