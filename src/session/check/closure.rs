//! A user's closure as a solver: its panics become findings, and a watchdog sees its calls.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::watchdog::Calls;
use crate::base::error::Result;
use crate::problem::solver::{Solver, SolverType};
use crate::program::outcome::{Fault, Outcome, RunMode};

type Solve<'a> = dyn Fn(&str) -> Result<String> + Send + Sync + 'a;

pub(super) struct Closure<'a> {
    pub name: String,
    solve: Box<Solve<'a>>,
}

impl<'a> Closure<'a> {
    pub fn new(solve: impl Fn(&str) -> Result<String> + Send + Sync + 'a) -> Self {
        Self {
            name: "closure".to_owned(),
            solve: Box::new(solve),
        }
    }
}

pub(super) struct Watched<'a> {
    pub closure: Closure<'a>,
    /// Among the solvers of the run.
    pub index: usize,
    pub calls: &'a Calls,
}

thread_local! {
    static IS_IN_CLOSURE: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Shrinking makes a closure panic hundreds of times. Those panics go to the finding, not to
/// stderr; all others still reach the hook that was there.
fn capture_panics_in_closures() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| match IS_IN_CLOSURE.get() {
            true => LAST_PANIC.set(Some(info.to_string())),
            false => earlier(info),
        }));
    });
}

impl Solver for Watched<'_> {
    fn name(&self) -> &str {
        &self.closure.name
    }

    fn solver_type(&self) -> SolverType {
        SolverType::Closure
    }

    fn run(&self, input: &str, _mode: RunMode) -> Result<Outcome> {
        capture_panics_in_closures();
        let _call = self.calls.begin(self.index, input);
        IS_IN_CLOSURE.set(true);
        let answer = panic::catch_unwind(AssertUnwindSafe(|| (self.closure.solve)(input)));
        IS_IN_CLOSURE.set(false);
        answer
            .map(|answer| answer.map(Outcome::answer))
            .unwrap_or_else(|_| {
                let detail = LAST_PANIC.take().unwrap_or_else(|| "panicked".to_owned());
                Ok(Outcome {
                    fault: Some(Fault::Panic(detail)),
                    ..Outcome::default()
                })
            })
    }
}
