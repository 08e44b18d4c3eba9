//! Notices a call of a closure that does not return.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::base::sync::{cores, lock};

/// Time is counted in these, so that a debugger's pause or a laptop's sleep is none.
pub(super) const TICK: Duration = Duration::from_millis(20);

/// The calls under way. There is room for one on every thread that a run has.
pub(super) struct Calls(Vec<Place>);

/// On a cache line of its own, since each thread writes to one on every call.
#[derive(Default)]
#[repr(align(128))]
struct Place(Mutex<Call>);

#[derive(Default)]
struct Call {
    /// The index of the solver, while it runs.
    solver: Option<usize>,
    input: String,
    age: Duration,
}

/// The call lasts until this is dropped.
pub(super) struct Ongoing<'a>(&'a Place);

pub(super) struct Hang {
    pub solver: usize,
    pub input: String,
}

static THREADS_SEEN: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static USUAL_PLACE: usize = THREADS_SEEN.fetch_add(1, Ordering::Relaxed);
}

impl Calls {
    /// The workers, as many that explain a finding, and the collector.
    pub fn new() -> Self {
        Self((0..=2 * cores()).map(|_| Place::default()).collect())
    }

    pub fn begin(&self, solver: usize, input: &str) -> Option<Ongoing<'_>> {
        let (before, from) = self
            .0
            .split_at(USUAL_PLACE.with(|place| *place) % self.0.len());
        from.iter().chain(before).find_map(|place| {
            let mut call = lock(&place.0);
            call.solver.is_none().then(|| {
                (call.solver, call.age) = (Some(solver), Duration::ZERO);
                input.clone_into(&mut call.input);
                Ongoing(place)
            })
        })
    }

    /// To be called once every `TICK`.
    pub fn older_than(&self, limit: Duration) -> Option<Hang> {
        self.0.iter().find_map(|place| {
            let mut call = lock(&place.0);
            let (solver, age) = (call.solver?, call.age);
            call.age += TICK;
            (age > limit).then(|| Hang {
                solver,
                input: call.input.clone(),
            })
        })
    }
}

impl Drop for Ongoing<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).solver = None;
    }
}
