//! Runs a share of the passing cases under the sanitizers too. Undefined behaviour with a right
//! answer may be a wrong one on the judge, so it earns a warning, but it is no finding.

use std::time::{Duration, Instant};

use super::queue::WorkQueue;
use super::round::Round;
use super::source::ReadyCase;
use crate::base::sync::lock;
use crate::input::shapes::Scale;
use crate::program::Program;

/// This many cases are all audited, and after them one in this many.
const SHARE: u64 = 256;

/// How long the audit may go on once the run is over. Only a slow program is still behind by then.
const OVERTIME: Duration = Duration::from_secs(5);

/// Follows the ledger until the run is over, or until the search takes over. Each solver gets one
/// warning at most.
pub(super) fn audit(round: &Round<'_>, queue: &WorkQueue) {
    let (plan, ledger) = (round.plan, &round.ledger);
    let mut solvers = Vec::from_iter(plan.solvers.iter().enumerate());
    let mut overtime_began = None;
    for position in (0..SHARE).chain((1..).map(|multiple| multiple * SHARE)) {
        if round.ordinal_in_search(position).is_some() || !queue.wait_until_settled(position) {
            return;
        }
        // A case with no answer to check runs under the sanitizers anyway.
        if lock(ledger).counts.checked == 0 {
            continue;
        }
        solvers.retain(|(_, solver)| !lock(ledger).has_failed(solver.name()));
        solvers.retain(|(_, solver)| solver.as_program().is_some_and(Program::build_sanitized));
        let is_late = queue.is_abandoned()
            && overtime_began.get_or_insert_with(Instant::now).elapsed() > OVERTIME;
        if solvers.is_empty() || is_late || plan.stop.requested() {
            return;
        }
        let case = match round.schedule.case_at(position) {
            // An unoptimized build takes too long on a large case.
            Ok(Some(ReadyCase { case, scale, .. })) if scale < Some(Scale::Medium) => case,
            Ok(_) => continue,
            Err(_) => return,
        };
        solvers.retain(|&(number, solver)| {
            let report = solver.undefined_behaviour(&case.input);
            if let Some(report) = &report {
                round.note_undefined_behaviour(number, position, &case, report);
            }
            report.is_none()
        });
    }
}
