//! Runs a share of the passing cases under the sanitizers too. Undefined behaviour with a right
//! answer may be a wrong one on the judge, so it earns a warning, but it is no finding.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Observer;
use super::ledger::Ledger;
use super::queue::WorkQueue;
use super::schedule::Schedule;
use crate::base::sync::lock;
use crate::input::derived::Slot;
use crate::input::shapes::Scale;
use crate::problem::Origin;
use crate::problem::solver::Solver;

/// This many cases are all audited, and after them one in this many.
const SHARE: u64 = 256;

/// How long the audit may go on once the run is over. Only a slow program is still behind by then.
const OVERTIME: Duration = Duration::from_secs(5);

/// Follows the ledger until the run is over. Each solver gets one warning at most.
pub(super) fn audit(
    schedule: &Schedule<'_>,
    queue: &WorkQueue,
    ledger: &Mutex<Ledger>,
    observer: &dyn Observer,
) {
    let plan = schedule.plan;
    let mut solvers: Vec<&dyn Solver> = plan.solvers.iter().map(Box::as_ref).collect();
    let mut overtime_began = None;
    for position in (0..SHARE).chain((1..).map(|round| round * SHARE)) {
        if !queue.wait_until_settled(position) {
            return;
        }
        // Such cases run under the sanitizers anyway.
        if lock(ledger).counts.checked == 0 {
            continue;
        }
        solvers.retain(|solver| !lock(ledger).has_failed(solver.name()));
        solvers.retain(|solver| solver.build_sanitized());
        let is_late = queue.is_abandoned()
            && overtime_began.get_or_insert_with(Instant::now).elapsed() > OVERTIME;
        if solvers.is_empty() || is_late || plan.stop.requested() {
            return;
        }
        let (input, origin) = match schedule.slot_at(position) {
            Ok(Slot::Derived(case)) if case.recipe.scale < Scale::Medium => {
                (case.input, Origin::Derived)
            }
            // An unoptimized build takes too long on a large case.
            Ok(Slot::Derived(_) | Slot::Empty) => continue,
            Ok(Slot::ForGenerators) => match schedule.own_case_at(position) {
                Ok(case) => (case.input, case.origin),
                Err(_) => return,
            },
            Err(_) => return,
        };
        solvers.retain(|solver| {
            let report = solver.undefined_behaviour(&input);
            if let Some(report) = &report {
                observer.undefined_behaviour(report, &schedule.id(position, origin));
            }
            report.is_none()
        });
    }
}
