//! Decides whether a solver failed on a case, and makes sure before it is blamed.

use std::time::Duration;

use crate::derived::{Dispute, Doubt};
use crate::error::Result;
use crate::outcome::{Fault, Kind, Outcome, RunCost, RunMode};
use crate::problem::{Basis, Expectation, Problem};
use crate::solver::Solver;
use crate::sync::{cores, parallel_map};
use crate::text::{clip, same_tokens};

/// Repeats that only look for flakiness stop once the solver has spent this long on them.
const REPEAT_PATIENCE: Duration = Duration::from_millis(1000);

#[derive(Debug, Clone)]
pub(crate) struct Failure {
    pub kind: Kind,
    pub output: String,
    pub stderr: String,
    /// `None` if the run ended normally.
    pub fault: Option<Fault>,
    /// For a flaky one, two results of the same input.
    unlike: Option<[String; 2]>,
    was_warm: bool,
    was_alone: bool,
}

/// A legal input with its right answer, as far as that is known.
#[derive(Clone)]
pub(crate) struct Case {
    pub input: String,
    /// Empty if the basis has no answer.
    pub expected: String,
    pub basis: Basis,
}

impl Case {
    fn new(input: String, Expectation { answer, basis }: Expectation) -> Self {
        Self {
            input,
            expected: answer,
            basis,
        }
    }

    pub fn answered(problem: &Problem, input: String) -> Result<Self> {
        let expectation = problem.oracle.expect(&input)?;
        Ok(Self::new(input, expectation))
    }

    /// The reference is not asked.
    pub fn unanswered(input: String) -> Self {
        Self::new(input, Expectation::NOTHING)
    }

    pub fn derived(problem: &Problem, input: String) -> Result<Result<Self, Doubt>> {
        let expectation = problem.oracle.expect_derived(&input)?;
        Ok(expectation.map(|expectation| Self::new(input, expectation)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub problem: &'a Problem,
    pub solver: &'a dyn Solver,
}

impl Judge<'_> {
    /// One run. A failure here is only a suspicion until it is confirmed.
    pub fn attempt(self, case: &Case, mode: RunMode) -> Result<Option<Failure>> {
        let failure = self.assess(case, self.solver.run(&case.input, mode)?)?;
        Ok(failure.map(|failure| Failure {
            was_alone: mode == RunMode::Alone,
            ..failure
        }))
    }

    /// What a hurried run would have come to in its full time. Any other suspicion stays as it is.
    pub fn without_haste(self, case: &Case, suspicion: Failure) -> Result<Option<Failure>> {
        match suspicion.kind {
            Kind::Timeout if suspicion.was_warm => self.attempt(case, RunMode::Alone),
            _ => Ok(Some(suspicion)),
        }
    }

    pub fn assess(self, case: &Case, mut outcome: Outcome) -> Result<Option<Failure>> {
        if case.basis == Basis::Nothing && outcome.fault.is_none() {
            outcome.fault = self
                .solver
                .undefined_behaviour(&case.input)
                .map(Fault::Undefined);
        }
        let kind = match &outcome.fault {
            Some(fault) => fault.kind(),
            None if case.basis == Basis::Nothing => return Ok(None),
            None if self.problem.oracle.accepts(
                &case.input,
                &case.expected,
                &outcome.output,
            )? =>
            {
                return Ok(None);
            }
            None => Kind::WrongAnswer,
        };
        let Outcome {
            output,
            stderr,
            fault,
            was_warm,
            ..
        } = outcome;
        Ok(Some(Failure {
            kind,
            output,
            stderr,
            fault,
            unlike: None,
            was_warm,
            was_alone: false,
        }))
    }

    /// A cold run and, if it fails, the confirmation.
    pub fn verdict(self, case: &Case) -> Result<Option<Failure>> {
        match self.attempt(case, RunMode::Cold)? {
            Some(suspicion) => self.confirm(case, suspicion),
            None => Ok(None),
        }
    }

    /// Any reason not to blame the solver on a derived case.
    pub fn doubt(self, case: &Case, failure: &Failure) -> Result<Option<Doubt>> {
        if !case.basis.has_answer() {
            return Ok(None);
        }
        self.problem.oracle.doubt(Dispute {
            input: &case.input,
            expected: &case.expected,
            output: &failure.output,
            solver: &self.solver.fingerprint(),
        })
    }

    /// The failure to report, or `None` if the machine or a warm runtime caused the suspicion.
    pub fn confirm(self, case: &Case, suspicion: Failure) -> Result<Option<Failure>> {
        let repeats = if self.solver.cost() <= RunCost::Native {
            16
        } else {
            10
        };
        self.confirm_in(repeats, case, suspicion)
    }

    /// For a smaller form of a finding. The solver is known by now to fail, and to do so steadily.
    pub fn confirm_shrunk(self, case: &Case, suspicion: Failure) -> Result<Option<Failure>> {
        self.confirm_in(3, case, suspicion)
    }

    fn confirm_in(self, repeats: u32, case: &Case, suspicion: Failure) -> Result<Option<Failure>> {
        self.problem.inputs.ensure_legal(&case.input)?;
        if case.basis.has_answer() {
            self.problem
                .oracle
                .cross_check(&case.input, &case.expected)?;
        }
        let Some(suspicion) = self.with_own_files(case, suspicion)? else {
            return Ok(None);
        };
        let Some(failure) = self.reproduce(repeats, case, suspicion)? else {
            return Ok(None);
        };
        // A runtime may fail on any program, or put its own warnings before the answer.
        if failure.fault.is_some() || failure.output.lines().count() > case.expected.lines().count()
        {
            self.solver
                .rule_out_the_machine(&case.input, failure.fault.as_ref())?;
        }
        Ok(Some(failure))
    }

    /// A program that has files of its own is blamed only if it fails both with and without them.
    fn with_own_files(self, case: &Case, suspicion: Failure) -> Result<Option<Failure>> {
        if !suspicion.depends_on_load() {
            self.solver.look_for_own_files(&case.input)?;
        }
        if !self.solver.has_own_files() {
            return Ok(Some(suspicion));
        }
        if self.attempt(case, RunMode::Unaided)?.is_none() {
            return Ok(None);
        }
        // The suspicion may date from before it was given them.
        self.attempt(case, RunMode::Cold)
    }

    /// The failure as cold runs show it.
    fn reproduce(self, repeats: u32, case: &Case, suspicion: Failure) -> Result<Option<Failure>> {
        match suspicion.kind {
            // It has been slow once already, or it would not have run alone.
            Kind::Timeout if suspicion.was_alone => return Ok(Some(suspicion)),
            _ if suspicion.depends_on_load() => return self.attempt(case, RunMode::Alone),
            _ => {}
        }
        // The sanitizers' word stands, whatever a plain run makes of the fault.
        if matches!(suspicion.fault, Some(Fault::Undefined(_))) {
            return self.attempt(case, RunMode::Cold);
        }
        let mut results = self.repeat(repeats, case)?;
        if !suspicion.was_warm {
            results.insert(0, Some(suspicion.clone()));
        }
        let Some(first) = results.first().cloned() else {
            return self.attempt(case, RunMode::Alone);
        };
        if let Some(other) = results.iter().find(|other| !same_result(&first, other)) {
            return Ok(flaky(&first, other));
        }
        if !same_result(&first, &Some(suspicion)) {
            self.solver.distrust_warm_runs();
        }
        Ok(first)
    }

    /// Cold runs of one case, less those that a busy machine may have spoilt.
    fn repeat(self, most: u32, case: &Case) -> Result<Vec<Option<Failure>>> {
        let run = || {
            let outcome = self.solver.run(&case.input, RunMode::Cold)?;
            let time = outcome.time;
            self.assess(case, outcome).map(|result| (result, time))
        };
        let (first, time) = run()?;
        let affordable = REPEAT_PATIENCE.div_duration_f64(time) as u32;
        let rest = vec![(); affordable.clamp(1, most - 1) as usize];
        let run_rest = |threads| -> Result<Vec<Option<Failure>>> {
            parallel_map(&rest, threads, |()| Ok(run()?.0))
                .into_iter()
                .collect()
        };
        let side_by_side = self.solver.cost() > RunCost::Native && cores() > 1;
        let mut results = run_rest(if side_by_side { cores() } else { 1 })?;
        // Runs that share a file can disturb each other, and a judge has one at a time.
        if side_by_side && results.iter().any(|result| !same_result(&first, result)) {
            results = run_rest(1)?;
        }
        results.insert(0, first);
        results.retain(|result| !result.as_ref().is_some_and(Failure::depends_on_load));
        Ok(results)
    }
}

impl Failure {
    pub fn was_warm(&self) -> bool {
        self.was_warm
    }

    /// What happened, for people, where the output alone does not show it.
    pub fn detail(&self) -> Option<String> {
        let mut lines = Vec::new();
        if let Some([one, other]) = &self.unlike {
            lines.push(format!("the same input gave {one} and then {other}"));
        }
        lines.extend(self.fault.as_ref().map(Fault::to_string));
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// What crashes must share to count as one. Campaigns store it.
    pub fn crash_signature(&self) -> Option<String> {
        match self.fault.as_ref().filter(|_| self.kind == Kind::Crash)? {
            Fault::Crash(crash) => Some(crash.signature()),
            Fault::Undefined(report) => Some(format!("undefined behaviour, line {}", report.line)),
            _ => None,
        }
    }

    pub fn depends_on_load(&self) -> bool {
        matches!(self.kind, Kind::Timeout | Kind::Memory)
    }
}

fn same_result(left: &Option<Failure>, right: &Option<Failure>) -> bool {
    match (left, right) {
        (Some(left), Some(right)) if left.kind == right.kind => {
            left.kind != Kind::WrongAnswer || same_tokens(&left.output, &right.output)
        }
        _ => left.is_none() && right.is_none(),
    }
}

fn flaky(one: &Option<Failure>, other: &Option<Failure>) -> Option<Failure> {
    let describe = |result: &Option<Failure>| match result {
        None => "the right answer".to_owned(),
        Some(Failure {
            kind: Kind::WrongAnswer,
            output,
            ..
        }) => {
            format!("{:?}", clip(output.trim(), 40))
        }
        Some(failure) => format!("a verdict of {}", failure.kind),
    };
    let failed = one.as_ref().or(other.as_ref())?;
    let unlike = Some([describe(one), describe(other)]);
    Some(Failure {
        kind: Kind::Flaky,
        unlike,
        ..failed.clone()
    })
}
