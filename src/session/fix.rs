//! Looks for a fix after a finding, and saves each with its patch file.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Session;
use super::event::{Event, FixSearch, Notice};
use crate::base::sync::lock;
use crate::campaign::CaseSource;
use crate::corpus::{Fix, Record};
use crate::judge::Judge;
use crate::problem::solver::Solver;
use crate::program::Program;
use crate::repair::{self, MOST_FIXES, Request};

pub(super) fn has_source(solver: &dyn Solver) -> bool {
    solver.as_program().and_then(Program::source).is_some()
}

impl Session {
    /// `findings` are the solver's, and gain the fixes. A fix must also pass the corpus and
    /// `more_cases`. `None` if there was no search.
    pub(super) fn fix(
        &self,
        judge: Judge<'_>,
        source: &CaseSource,
        jobs: usize,
        findings: Vec<&mut Record>,
        more_cases: Vec<Record>,
    ) -> Option<FixSearch> {
        let (Judge { problem, solver }, corpus) = (judge, self.options.corpus.as_ref()?);
        let (budget, first) = (self.options.fix_budget?, corpus.path_of(findings.first()?));
        let Some(program) = solver.as_program() else {
            self.notify(Notice::NoSourceToFix(solver.name()));
            return None;
        };
        let saved = corpus.records().flatten().map(|(_, record)| record);
        let saved: Vec<Record> = saved
            .filter(|record| {
                record.problem == problem.name && record.is_for(problem, [solver].into_iter())
            })
            .chain(more_cases)
            .collect();
        let request = Request {
            problem,
            program,
            findings: &Vec::from_iter(findings.iter().map(|finding| Record::clone(finding))),
            saved: &saved,
            derived: source.derived(),
            may_guide: !self.options.no_feedback,
            budget,
            jobs,
            stop: &self.stop,
        };

        self.emit(Event::FixSearchStarted(solver.name()));
        let patch_files = Mutex::new(Vec::new());
        let report = repair::search(&request, &|event| {
            let mut file = None;
            if let repair::Event::Found { fix, rank } = event {
                file = self.write_patch(fix, &first, rank);
                lock(&patch_files).push(file.clone());
            }
            self.emit(Event::FixSearch(event, file.as_deref()));
        });
        for finding in findings.into_iter().filter(|_| !report.fixes.is_empty()) {
            finding.fixes.clone_from(&report.fixes);
            if let Err(error) = corpus.add_fixes(finding) {
                self.notify(Notice::FixNotSaved(&error));
            }
        }
        let search = FixSearch {
            solver: solver.name().to_owned(),
            report,
            patch_files: lock(&patch_files).clone(),
        };
        self.emit(Event::FixSearchEnded(&search));
        Some(search)
    }

    fn write_patch(&self, fix: &Fix, saved_case: &Path, rank: usize) -> Option<PathBuf> {
        // The later patches of an earlier search would pass for this one's.
        for later in rank + 1..MOST_FIXES {
            let _ = std::fs::remove_file(Fix::patch_file(saved_case, later));
        }
        let file = Fix::patch_file(saved_case, rank);
        let written = fix
            .write_patch(&file)
            .inspect_err(|error| self.notify(Notice::FixNotSaved(error)));
        written.is_ok().then_some(file)
    }
}
