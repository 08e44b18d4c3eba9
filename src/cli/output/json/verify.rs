//! The document of `verify --json`.

use serde::Serialize;

use super::{error_text, legality_word, path_text};
use crate::base::error::Error;
use crate::input::Gap;
use crate::session::verify::report::{OnFuzzing, OnTests, Report, Row};

#[derive(Serialize)]
pub struct Verify<'a> {
    puzzle: &'a str,
    tests: usize,
    seed: Option<u64>,
    cases: u64,
    submissions: Vec<Submission<'a>>,
    illegal_tests: Vec<IllegalTest<'a>>,
    unreached_bounds: Option<Vec<Bound<'a>>>,
    doubt_files: Vec<String>,
    interrupted: bool,
    error: Option<String>,
}

#[derive(Serialize)]
struct Submission<'a> {
    path: &'a str,
    expected: String,
    on_tests: Option<String>,
    as_expected: Option<bool>,
    test: Option<&'a str>,
    on_fuzzing: Option<String>,
    input: Option<&'a str>,
    legality: Option<&'static str>,
    disputed: bool,
    file: Option<String>,
    error: Option<String>,
}

#[derive(Serialize)]
struct IllegalTest<'a> {
    test: &'a str,
    reason: &'a str,
}

/// The values are in decimal, because many JSON readers would round them.
#[derive(Serialize)]
struct Bound<'a> {
    variable: &'a str,
    tested: String,
    legal: String,
}

impl<'a> Verify<'a> {
    pub fn new(report: &'a Report) -> Self {
        let illegal = |(test, reason): &'a (String, String)| IllegalTest { test, reason };
        let bound = |gap: &'a Gap| Bound {
            variable: &gap.variable,
            tested: gap.tested.to_string(),
            legal: gap.legal.to_string(),
        };
        Self {
            puzzle: &report.problem,
            tests: report.tests,
            seed: report.seed,
            cases: report.cases,
            submissions: report.rows.iter().map(Submission::new).collect(),
            illegal_tests: report.illegal_tests.iter().map(illegal).collect(),
            unreached_bounds: report
                .gaps
                .as_ref()
                .map(|gaps| gaps.iter().map(bound).collect()),
            doubt_files: report
                .doubts
                .iter()
                .filter_map(|it| it.file.as_deref())
                .map(path_text)
                .collect(),
            interrupted: matches!(report.error, Some(Error::Interrupted)),
            error: error_text(report.error.as_ref()),
        }
    }
}

impl<'a> Submission<'a> {
    fn new(row: &'a Row) -> Self {
        let (on_tests, test, error) = match &row.on_tests {
            OnTests::Passed => (Some("passed".to_owned()), None, None),
            OnTests::Failed { kind, test } => (Some(kind.to_string()), Some(test.as_str()), None),
            OnTests::DoesNotCompile(error) => (Some("compile-error".to_owned()), None, Some(error)),
            OnTests::NotJudged(error) => (None, None, Some(error)),
            OnTests::Unfinished => (None, None, None),
        };
        let found = row.counterexample();
        Self {
            path: &row.path,
            expected: row.promise.to_string(),
            on_tests,
            as_expected: row.keeps_promise(),
            test,
            on_fuzzing: match &row.on_fuzzing {
                OnFuzzing::NotRun => None,
                OnFuzzing::Passed => Some("passed".to_owned()),
                OnFuzzing::Failed(found) => Some(found.kind.to_string()),
            },
            input: found.map(|found| found.input.as_str()),
            legality: found.map(|found| legality_word(found.legality)),
            disputed: found.is_some_and(|found| found.is_disputed),
            file: found.and_then(|found| found.file.as_deref()).map(path_text),
            error: error_text(error),
        }
    }
}
