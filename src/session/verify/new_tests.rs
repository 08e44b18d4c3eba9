//! Turns what the fuzzing has found into new tests, and runs on them all that the old ones let through.

use super::poll::{Poll, poll};
use super::report::{Counterexample, OnFuzzing, Report, Row};
use crate::base::error::{Error, Result};
use crate::campaign::ledger::DoubtfulCase;
use crate::campaign::{Finding, Summary};
use crate::corpus::{Corpus, Record};
use crate::judge::{Case, Judge, Verdict};
use crate::problem::solver::Solver;
use crate::problem::{Legality, Problem, Ruling};
use crate::program::outcome::Kind;

pub(super) struct NewTests<'a> {
    pub corpus: Option<&'a Corpus>,
    pub problem: &'a Problem,
    pub survivors: &'a [Box<dyn Solver>],
    pub voters: &'a [&'a dyn Solver],
    pub report: &'a mut Report,
}

impl NewTests<'_> {
    /// `summary` is of a run of `fuzzed`.
    pub fn enter(&mut self, fuzzed: &[Box<dyn Solver>], summary: Summary) -> Result<()> {
        let was_cut_short = summary.error.is_some();
        for finding in &summary.findings {
            self.enter_finding(finding, was_cut_short)?;
        }
        let mut open = Vec::new();
        for doubtful in summary.doubts {
            if was_cut_short || !self.settle(&doubtful)? {
                open.push(doubtful);
            }
        }
        let has_no_verdict =
            summary.no_verdict.is_some() && summary.ledger.open_doubts().next().is_none();
        let no_cases =
            || Error::NothingFound("no case could be made, so only the tests were run".to_owned());
        let error = (summary.error)
            .or(summary.no_verdict.filter(|_| has_no_verdict))
            .or_else(|| (summary.ledger.cases == 0 && summary.findings.is_empty()).then(no_cases));
        for solver in fuzzed.iter().filter(|_| error.is_none()) {
            let is_in_doubt = open
                .iter()
                .any(|doubtful| doubtful.solver() == solver.name());
            if let Some(row) = self.uncaught(solver.name()).filter(|_| !is_in_doubt) {
                row.on_fuzzing = OnFuzzing::Passed;
            }
        }
        let error = error.or(open.first().and_then(DoubtfulCase::error));
        self.report.doubts.extend(open);
        error.map_or(Ok(()), Err)
    }

    /// A finding rests on the reference and two more, whom the others may outvote.
    fn enter_finding(&mut self, finding: &Finding, was_cut_short: bool) -> Result<()> {
        let (form, name) = (finding.record.smallest(), &finding.key.solver);
        let case = Case {
            legality: form.legality,
            ..Case::new(self.problem, form.input.clone(), form.origin)
        };
        let answer = form.basis.has_answer().then(|| form.expected.clone());
        // After an interruption nothing more can be run.
        let result = if was_cut_short {
            Poll::Silent
        } else {
            poll(self.problem, self.voters, &case.input)?
        };
        let (stands, answered) = match (&result, answer) {
            (Poll::Answer(voted), Some(own)) => {
                let ruling = self.problem.oracle.compare(&case.input, voted, &own)?;
                (
                    matches!(ruling, Ruling::Accepted),
                    case.clone().expecting(own),
                )
            }
            (Poll::Answer(voted), None) => (true, case.clone().expecting(voted.clone())),
            (Poll::Split(_), _) => (finding.key.kind != Kind::WrongAnswer, case.clone()),
            (Poll::Silent, Some(own)) => (true, case.clone().expecting(own)),
            (Poll::Silent, None) => (true, case.clone()),
        };
        if stands {
            self.blame(name, finding.key.kind, &answered, false)?;
        }
        match result {
            Poll::Silent => Ok(()),
            result => self.apply(result, case).map(drop),
        }
    }

    /// Returns whether it is now clear who is wrong.
    fn settle(&mut self, doubtful: &DoubtfulCase) -> Result<bool> {
        // Only the file has a long input whole.
        let saved = doubtful.file.as_deref().map(Record::load).transpose()?;
        let case = saved
            .as_ref()
            .unwrap_or(&doubtful.record)
            .original
            .case(self.problem)?;
        if case.legality == Legality::Guessed {
            return Ok(false);
        }
        self.apply(poll(self.problem, self.voters, &case.input)?, case)
    }

    fn apply(&mut self, result: Poll, case: Case) -> Result<bool> {
        let (case, is_answered) = match result {
            Poll::Answer(answer) => (case.expecting(answer), true),
            Poll::Silent => (case, false),
            Poll::Split(names) => {
                for name in names {
                    self.blame(&name, Kind::WrongAnswer, &case, true)?;
                }
                return Ok(true);
            }
        };
        let (problem, mut is_settled) = (self.problem, true);
        for solver in self.survivors.iter().map(Box::as_ref) {
            // An input that nobody can answer is no test, but an accepted submission must not fail on it.
            let is_asked = |row: &&mut Row| is_answered || row.promise.is_accepted();
            if self.uncaught(solver.name()).filter(is_asked).is_none() {
                continue;
            }
            match (Judge { problem, solver }).try_plainly(&case)? {
                Verdict::Fail(failure) => self.blame(solver.name(), failure.kind, &case, false)?,
                Verdict::Pass => {}
                Verdict::InDoubt(_) | Verdict::Unchecked => is_settled = false,
            }
        }
        Ok(is_settled)
    }

    fn uncaught(&mut self, name: &str) -> Option<&mut Row> {
        let is_uncaught =
            |row: &&mut Row| row.has_passed_the_tests() && row.counterexample().is_none();
        self.report
            .rows
            .iter_mut()
            .find(|row| row.path == name)
            .filter(is_uncaught)
    }

    /// A submission's first counterexample is the one that is kept.
    fn blame(&mut self, name: &str, kind: Kind, case: &Case, is_disputed: bool) -> Result<()> {
        let (corpus, problem) = (self.corpus, self.problem);
        let Some(row) = self.uncaught(name) else {
            return Ok(());
        };
        let answer = case.basis.has_answer().then_some(case.expected.as_str());
        let file = corpus.map(|corpus| corpus.keep_test(&problem.name, &case.input, answer));
        let file = file.transpose();
        row.on_fuzzing = OnFuzzing::Failed(Counterexample {
            kind,
            input: case.input.clone(),
            answer: answer.map(str::to_owned),
            legality: case.legality,
            is_disputed,
            file: file.as_ref().ok().cloned().flatten(),
        });
        file.map(drop)
    }
}
