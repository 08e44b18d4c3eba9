//! Runs one saved case again.

use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::corpus::{Evidence, Explanation, Record, SavedDoubt};
use crate::judge::{Case, Judge, Scrutiny, Verdict};
use crate::problem::{Basis, Doubt};
use crate::program::outcome::{Kind, RunMode};

/// Enough to see a failure of one run in a thousand, nineteen times in twenty. Some show only cold.
const FLAKY_TRIES: usize = 3000;
const FLAKY_COLD_TRIES: usize = 20;
const FLAKY_PATIENCE: Duration = Duration::from_secs(20);

pub(crate) enum Replayed<'a> {
    Agreed,
    /// The solver ended normally, and there was no answer to check.
    Unchecked,
    Reproduced(Box<Reproduction<'a>>),
    /// Running it takes a program that the user has not named.
    NeedsNamedProgram,
    Unusable(Error),
}

pub(crate) struct Reproduction<'a> {
    pub judge: Judge<'a>,
    pub kind: Kind,
    pub evidence: Evidence,
    /// The saved one, if the same solver failed in just the same way.
    pub explanation: Option<&'a Explanation>,
}

impl Reproduction<'_> {
    /// `saved` may be of another solver, or of an earlier version of this one.
    pub(super) fn as_finding(&self, saved: &Record) -> Record {
        let (mut record, solver) = (saved.clone(), self.judge.solver);
        if self.explanation.is_some() {
            return record;
        }
        record.problem.clone_from(&self.judge.problem.name);
        (record.solver, record.solver_type) =
            (Some(solver.name().to_owned()), Some(solver.solver_type()));
        (record.kind, record.heavy) = (Some(self.kind), self.kind.depends_on_load());
        (record.original, record.shrunk, record.smaller) = (self.evidence.clone(), None, None);
        (record.to_check, record.cost) = (None, None);
        (record.explanation, record.doubt, record.earlier) = (None, None, Vec::new());
        record
    }
}

/// Tries the shrunk form first and the original last. It is an error if the case cannot be judged.
pub(super) fn rerun<'a>(judge: Judge<'a>, record: &'a Record) -> Result<Replayed<'a>> {
    let Judge { problem, solver } = judge;
    let shares_a_program = problem
        .programs
        .iter()
        .any(|program| record.programs.contains(program));
    if !shares_a_program && !record.is_for(problem, [solver].into_iter()) {
        let why = "it was saved for other programs, \
                   and there is no validator to show that it is legal for these";
        return Err(Error::IllegalInput(why.to_owned()));
    }
    let (mut replayed, mut unjudged) = (Replayed::Unchecked, None);
    for form in record.forms().rev() {
        let case = record.answered_case(form, problem)?;
        let verdict = match record.kind {
            Some(Kind::Flaky) => try_again_and_again(judge, &case)?,
            _ => judge.try_case(&case, RunMode::Cold, Scrutiny::Confirm)?,
        };
        // A run that ends normally shows that a crash is mended, but not that an answer is.
        let needs_answer =
            record.doubt.is_some() || form.basis != Basis::Nothing && form.detail.is_none();
        let doubt = match verdict {
            Verdict::Fail(failure) => {
                let evidence = Evidence::new(&case, Some(&failure));
                let is_as_saved = record.solver.as_deref() == Some(solver.name())
                    && record.smallest().shows_the_same_failure(&evidence);
                let explanation = record.explanation.as_ref().filter(|_| is_as_saved);
                return Ok(Replayed::Reproduced(Box::new(Reproduction {
                    judge,
                    kind: failure.kind,
                    evidence,
                    explanation,
                })));
            }
            Verdict::InDoubt(doubtful) => doubtful.doubt,
            Verdict::Unchecked if needs_answer => case.doubt.unwrap_or(Doubt::NoReference),
            Verdict::Unchecked => continue,
            Verdict::Pass => {
                replayed = Replayed::Agreed;
                continue;
            }
        };
        unjudged.get_or_insert(SavedDoubt::new(&doubt, None).error(solver.name(), &case.input));
    }
    unjudged.map_or(Ok(replayed), Err)
}

/// A flaky program may pass by luck.
fn try_again_and_again(judge: Judge<'_>, case: &Case) -> Result<Verdict> {
    let (mut tries, started) = (0, Instant::now());
    loop {
        let mode = if tries < FLAKY_COLD_TRIES {
            RunMode::Cold
        } else {
            RunMode::Warm
        };
        let verdict = judge.try_case(case, mode, Scrutiny::Confirm)?;
        tries += 1;
        let is_enough =
            tries >= FLAKY_TRIES || tries >= FLAKY_COLD_TRIES && started.elapsed() > FLAKY_PATIENCE;
        if is_enough || matches!(verdict, Verdict::Fail(_) | Verdict::InDoubt(_)) {
            return Ok(verdict);
        }
    }
}
