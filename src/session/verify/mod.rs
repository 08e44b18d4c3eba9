//! Checks a jury's package: its submissions on its own tests, and then on cases that it lacks.

mod fuzzing;
mod new_tests;
mod on_tests;
mod poll;
pub(crate) mod report;

use std::path::{Path, PathBuf};

use super::Session;
use super::fuzz::Fuzz;
use crate::base::error::{Error, Result};
use crate::base::sync::{cores, parallel_map};
use crate::package::{Layout, Submission};
use crate::problem::Problem;
use crate::problem::solver::Solver;
use crate::program::Program;
use report::{OnFuzzing, OnTests, Report, Row};

/// A submission that has been built, with the index of its row.
type Entrant = (usize, Box<dyn Solver>);

impl Session {
    /// An error means that no submission was tried. A later one is in the report.
    pub fn verify(&self, package: &Path, fuzz: &Fuzz) -> Result<Report> {
        let layout = Layout::read(package)?;
        let jury = layout.jury.as_ref();
        let submissions = jury.map(|jury| jury.submissions.clone()).ok_or_else(|| {
            Error::Usage(format!(
                "{} is no Kattis, Polygon or Library Checker package; test it with `boardfuzz fuzz`",
                package.display()
            ))
        })?;
        if submissions.is_empty() {
            return Err(Error::Lacks {
                owner: package.display().to_string(),
                what: "submissions",
            });
        }
        let problem = self.loader_for(fuzz).package(layout, package)?;
        let (rows, entrants) = self.build_submissions(&problem, submissions)?;
        let mut report = Report {
            problem: problem.name.clone(),
            rows,
            ..Report::default()
        };
        report.error = self
            .run_tests(&problem, &entrants, &mut report)
            .and_then(|()| self.fuzz_survivors(&problem, entrants, fuzz, &mut report))
            .err();
        Ok(report)
    }

    fn build_submissions(
        &self,
        problem: &Problem,
        submissions: Vec<Submission>,
    ) -> Result<(Vec<Row>, Vec<Entrant>)> {
        let settings = self.solver_settings(problem)?;
        let programs = parallel_map(&submissions, cores(), |submission| {
            Program::from_file(&submission.main_file, &settings)
        });
        self.stop.check()?;
        let (mut rows, mut entrants) = (Vec::new(), Vec::<Entrant>::new());
        for (submission, program) in submissions.into_iter().zip(programs) {
            let on_tests = match program {
                Ok(program) => {
                    // An archive is unpacked to another path in every run.
                    entrants.push((
                        rows.len(),
                        Box::new(program.called(submission.name.clone())),
                    ));
                    OnTests::Unfinished
                }
                Err(error @ Error::Compile { .. }) => OnTests::DoesNotCompile(error),
                Err(error) => OnTests::NotJudged(error),
            };
            rows.push(Row {
                path: submission.name,
                promise: submission.promise,
                on_tests,
                on_fuzzing: OnFuzzing::NotRun,
            });
        }
        Ok((rows, entrants))
    }
}

/// The relative path `usual`, or the same beside the package if it would lie within it.
pub(crate) fn outside_of(package: &Path, usual: &Path) -> PathBuf {
    let depth = || {
        let here = dunce::canonicalize(".").ok()?;
        let within = here.strip_prefix(dunce::canonicalize(package).ok()?).ok()?;
        Some(within.components().count() + 1)
    };
    PathBuf::from_iter(std::iter::repeat_n("..", depth().unwrap_or(0))).join(usual)
}
