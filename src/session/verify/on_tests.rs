//! Runs the submissions on the package's own tests, one test at a time.

use super::Entrant;
use super::report::{Counterexample, OnFuzzing, OnTests, Report, Row};
use crate::base::error::{Error, Result};
use crate::base::sync::{cores, parallel_map};
use crate::input::{InputModel, Source, TestedRanges};
use crate::judge::{Case, Judge, Verdict};
use crate::problem::{Origin, Problem};
use crate::program::outcome::Kind;
use crate::session::Session;
use crate::session::event::Event;

impl Session {
    pub(super) fn run_tests(
        &self,
        problem: &Problem,
        entrants: &[Entrant],
        report: &mut Report,
    ) -> Result<()> {
        report.tests = problem.inputs.test_names().len();
        if report.tests == 0 {
            return Err(Error::Lacks {
                owner: problem.name.clone(),
                what: "tests",
            });
        }
        let mut ranges = widest_model(problem)?.map(TestedRanges::new);
        let mut running = Vec::from_iter(entrants);
        for index in 0..report.tests {
            self.stop.check()?;
            self.emit(Event::Testing {
                done: index,
                all: report.tests,
            });
            let test = problem.inputs.test(index)?;
            let objections = problem.inputs.objections_to_test(index, &test.input)?;
            report.illegal_tests.extend(objections);
            ranges = ranges.and_then(|ranges| ranges.with(&test.input));
            if running.is_empty() {
                continue;
            }
            let case = Case::new(problem, test.input, Origin::Given).answered(problem)?;
            let verdicts = parallel_map(&running, cores(), |(_, solver)| {
                let solver = solver.as_ref();
                Judge { problem, solver }.try_plainly(&case)
            });
            self.stop.check()?;
            let mut verdicts = verdicts.into_iter();
            running.retain(|(row, _)| {
                let record = |verdict| enter(&mut report.rows[*row], verdict, &test.name, &case);
                verdicts.next().is_some_and(record)
            });
        }
        for (row, _) in running {
            if let unfinished @ OnTests::Unfinished = &mut report.rows[*row].on_tests {
                *unfinished = OnTests::Passed;
            }
        }
        report.gaps = ranges.map(|ranges| ranges.gaps()).transpose()?;
        Ok(())
    }
}

/// `None` if nothing says which inputs are legal.
fn widest_model(problem: &Problem) -> Result<Option<InputModel>> {
    let Some(model) = problem.inputs.model().ok().filter(|it| !it.is_guessed()) else {
        return Ok(None);
    };
    let wider = match model.source {
        Source::Examples => model.up_to_the_validators_limits(&problem.inputs.samples())?,
        _ => None,
    };
    Ok(Some(wider.unwrap_or_else(|| InputModel::clone(&model))))
}

/// Returns whether the later tests could still change the row.
fn enter(row: &mut Row, verdict: Result<Verdict>, test: &str, case: &Case) -> bool {
    let cannot_judge = |cause: String| Error::CannotJudge {
        program: row.path.clone(),
        cause: format!("on the test {test}, {cause}"),
    };
    let error = match verdict {
        Ok(Verdict::Pass) => return true,
        // The first failure that keeps the promise is shown, unless a later one breaks it.
        Ok(Verdict::Fail(failure))
            if row.keeps_promise() == Some(true) && row.promise.allows(failure.kind) =>
        {
            return failure.kind != Kind::Timeout;
        }
        Ok(Verdict::Fail(failure)) => {
            let (kind, test) = (failure.kind, test.to_owned());
            row.on_tests = OnTests::Failed { kind, test };
            row.on_fuzzing = OnFuzzing::Failed(Counterexample {
                kind,
                input: case.input.clone(),
                answer: None,
                legality: case.legality,
                is_disputed: false,
                file: None,
            });
            // Timeouts cost too much to collect.
            let goes_on =
                row.promise.binds_every_test && row.promise.allows(kind) && kind != Kind::Timeout;
            return goes_on || row.promise.is_open_after(kind);
        }
        Ok(Verdict::InDoubt(doubtful)) => {
            let detail = doubtful.doubt.detail().map(|detail| format!(": {detail}"));
            cannot_judge(format!("{}{}", doubtful.doubt, detail.unwrap_or_default()))
        }
        Ok(Verdict::Unchecked) => cannot_judge("there is no answer to check it with".to_owned()),
        Err(error) => error,
    };
    row.on_tests = OnTests::NotJudged(error);
    false
}
