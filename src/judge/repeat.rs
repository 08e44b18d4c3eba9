//! Runs a failing case again, until it is clear whether the solver, a warm runtime or the machine
//! is at fault.

use std::time::Duration;

use super::{Case, Failure, Judge, Scrutiny, Verdict};
use crate::base::error::Result;
use crate::base::sync::{cores, parallel_map};
use crate::program::Call;
use crate::program::outcome::{Kind, Outcome, RunCost, RunMode};

/// The cold runs of one case get this long each on average, so a slow solver makes fewer of them.
const PATIENCE_A_RUN: Duration = Duration::from_millis(100);

/// The warm runtime is at fault if a failure comes back within this many warm runs, and in none
/// of this many cold ones.
const WARM_REPEATS: u32 = 6;
const COLD_REPEATS_TO_CLEAR: u32 = 60;

/// A run is far quicker than its limit if it takes less than one part in this many.
const QUICK_SHARE: u32 = 20;
const PATIENCE_FOR_A_HANG: Duration = Duration::from_secs(2);
const MOST_RUNS_FOR_A_HANG: f64 = 200.0;

impl Judge<'_> {
    /// The verdict as cold runs show it.
    pub(super) fn reproduce(
        self,
        case: &Case,
        suspicion: Failure,
        scrutiny: Scrutiny,
    ) -> Result<Verdict> {
        self.problem.inputs.ensure_legal(&case.input)?;
        // A warm run may have had only a part of the time limit.
        let verdict = match suspicion.kind {
            Kind::Timeout if suspicion.run.was_warm => self.time_again(case)?,
            _ => Verdict::Fail(Box::new(suspicion)),
        };
        let Verdict::Fail(suspicion) = verdict else {
            return Ok(verdict);
        };
        let verdict = self.with_own_files(case, suspicion)?;
        let Verdict::Fail(suspicion) = verdict else {
            return Ok(verdict);
        };
        let repeats = match scrutiny {
            Scrutiny::ConfirmShrunk => 3,
            _ if self.solver.cost() <= RunCost::Native => 16,
            _ => 10,
        };
        let verdict = self.run_again(repeats, case, suspicion)?;
        // A runtime may fail on any program, or put its own warnings before the answer.
        if let Some(Failure { run, .. }) = verdict.suspicion()
            && (run.fault.is_some() || run.output.lines().count() > case.expected.lines().count())
        {
            self.rule_out_the_machine(case, run)?;
        }
        Ok(verdict)
    }

    /// The verdict that an online judge would give, with no second opinion on the answer.
    pub fn try_plainly(self, case: &Case) -> Result<Verdict> {
        let verdict = self.run_once(case, RunMode::Cold)?;
        match verdict.suspicion() {
            Some(failure) if failure.kind.depends_on_load() => self.run_once(case, RunMode::Alone),
            Some(Failure { run, .. }) if run.fault.is_some() => {
                self.rule_out_the_machine(case, run).map(|()| verdict)
            }
            _ => Ok(verdict),
        }
    }

    fn rule_out_the_machine(self, case: &Case, run: &Outcome) -> Result<()> {
        match self.solver.as_program() {
            Some(program) => program.rule_out_the_machine(&case.input, run.fault.as_ref()),
            None => Ok(()),
        }
    }

    fn run_once(self, case: &Case, mode: RunMode) -> Result<Verdict> {
        self.try_case(case, mode, Scrutiny::OneRun)
    }

    /// A busy machine may cause one timeout, so the case runs again alone. If that run is very
    /// quick, more follow: a second timeout among them is a rare hang.
    fn time_again(self, case: &Case) -> Result<Verdict> {
        let run = self.solver.run(&case.input, RunMode::Alone)?;
        let is_quick = self
            .solver
            .as_program()
            .is_some_and(|program| run.time * QUICK_SHARE < program.time_limit());
        let repeats = PATIENCE_FOR_A_HANG
            .div_duration_f64(run.time)
            .min(MOST_RUNS_FOR_A_HANG) as u32;
        let verdict = self.judge_one_run(case, run)?;
        for _ in (0..repeats).take_while(|_| is_quick && verdict.suspicion().is_none()) {
            if let Some(failure) =
                Failure::flaky(self.run_once(case, RunMode::Cold)?.suspicion(), None)
            {
                return Ok(Verdict::Fail(Box::new(failure)));
            }
        }
        Ok(verdict)
    }

    /// A program that has files of its own is blamed only if it fails both with and without them.
    fn with_own_files(self, case: &Case, suspicion: Box<Failure>) -> Result<Verdict> {
        let Some(program) = self.solver.as_program() else {
            return Ok(Verdict::Fail(suspicion));
        };
        if program.may_have_own_files() && !suspicion.kind.depends_on_load() {
            program.look_for_own_files(Call::reading(&case.input))?;
        }
        if !program.has_own_files() {
            return Ok(Verdict::Fail(suspicion));
        }
        match self.run_once(case, RunMode::WithoutOwnFiles)? {
            // The first failure may date from before the program was given its files.
            Verdict::Fail(_) => self.run_once(case, RunMode::Cold),
            verdict => Ok(verdict),
        }
    }

    fn run_again(self, repeats: u32, case: &Case, suspicion: Box<Failure>) -> Result<Verdict> {
        match suspicion.kind {
            Kind::Flaky => return Ok(Verdict::Fail(suspicion)),
            // A case runs alone only after a first timeout, so this is the second.
            Kind::Timeout if suspicion.run.was_alone => return Ok(Verdict::Fail(suspicion)),
            Kind::Timeout => return self.time_again(case),
            Kind::Memory => return self.run_once(case, RunMode::Alone),
            // A sanitizer's report stands, however the plain runs vary.
            _ if suspicion.is_undefined_behaviour() => return self.run_once(case, RunMode::Cold),
            _ => {}
        }
        let mut results = self.cold_runs(repeats, case)?;
        if !suspicion.run.was_warm {
            results.insert(0, Verdict::Fail(suspicion.clone()));
        }
        let Some(cold) = results.first().cloned() else {
            return self.run_once(case, RunMode::Alone);
        };
        let flaky_among = |results: &[Verdict]| {
            let other = results.iter().find(|other| !are_alike(&cold, other))?;
            Failure::flaky(cold.suspicion(), other.suspicion())
        };
        let mut flaky = flaky_among(&results);
        if flaky.is_none() && !Failure::are_alike(cold.suspicion(), Some(&suspicion)) {
            flaky = match cold.suspicion() {
                Some(_) => None,
                None if self.fails_warm_again(case)? => {
                    flaky_among(&self.cold_runs(COLD_REPEATS_TO_CLEAR, case)?)
                }
                None => Failure::flaky(Some(&suspicion), None),
            };
            if flaky.is_none() {
                self.solver.distrust_warm_runs();
            }
        }
        Ok(flaky.map_or(cold, |failure| Verdict::Fail(Box::new(failure))))
    }

    fn fails_warm_again(self, case: &Case) -> Result<bool> {
        for _ in 0..WARM_REPEATS {
            if self
                .run_once(case, RunMode::WarmForced)?
                .suspicion()
                .is_some()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves out the runs that exceeded a limit, since a busy machine may have caused that.
    fn cold_runs(self, most: u32, case: &Case) -> Result<Vec<Verdict>> {
        let run = self.solver.run(&case.input, RunMode::Cold)?;
        let affordable = (PATIENCE_A_RUN * most).div_duration_f64(run.time) as u32;
        let first = self.judge_one_run(case, run)?;
        let rest = vec![(); affordable.clamp(1, most - 1) as usize];
        let run_rest = |threads| -> Result<Vec<Verdict>> {
            parallel_map(&rest, threads, |()| self.run_once(case, RunMode::Cold))
                .into_iter()
                .collect()
        };
        let side_by_side = self.solver.cost() > RunCost::Native && cores() > 1;
        let mut results = run_rest(if side_by_side { cores() } else { 1 })?;
        // Runs that share a file can disturb each other, and a judge makes only one at a time.
        if side_by_side && results.iter().any(|result| !are_alike(&first, result)) {
            results = run_rest(1)?;
        }
        results.insert(0, first);
        results.retain(|result| {
            result
                .suspicion()
                .is_none_or(|failure| !failure.kind.depends_on_load())
        });
        Ok(results)
    }
}

fn are_alike(one: &Verdict, other: &Verdict) -> bool {
    Failure::are_alike(one.suspicion(), other.suspicion())
}
