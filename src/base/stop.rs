//! A request to stop, shared by everything that can take long.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};

/// How often work that is past its deadline is asked whether it may be interrupted.
const RETRY: Duration = Duration::from_millis(20);

#[derive(Clone, Default)]
pub(crate) struct Stop {
    by_the_user: Arc<AtomicBool>,
    /// The time for one piece of work is up. Unlike the user's request, this ends with that work.
    has_expired: Arc<AtomicBool>,
}

impl Stop {
    /// The flag for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.by_the_user)
    }

    pub fn request(&self) {
        self.flag().store(true, Ordering::Relaxed);
    }

    pub fn requested(&self) -> bool {
        self.is_by_the_user() || self.has_expired.load(Ordering::Relaxed)
    }

    pub fn is_by_the_user(&self) -> bool {
        self.by_the_user.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        if self.requested() {
            Err(Error::Interrupted)
        } else {
            Ok(())
        }
    }

    /// Interrupts `work` once the deadline has passed and `may_expire` agrees.
    pub fn until<T>(
        &self,
        deadline: Option<Instant>,
        may_expire: impl Fn() -> bool + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        let Some(deadline) = deadline else {
            return work();
        };
        let expire = move || self.has_expired.fetch_or(may_expire(), Ordering::Relaxed);
        if Instant::now() >= deadline {
            expire();
        }
        let (is_working, until_done) = channel::<()>();
        let result = std::thread::scope(|scope| {
            scope.spawn(move || {
                let wait = || {
                    deadline
                        .saturating_duration_since(Instant::now())
                        .max(RETRY)
                };
                while until_done.recv_timeout(wait()) == Err(RecvTimeoutError::Timeout) {
                    expire();
                }
            });
            let _is_working = is_working;
            work()
        });
        self.has_expired.store(false, Ordering::Relaxed);
        result
    }
}
