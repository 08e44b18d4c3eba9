//! `--fix`, and the search that it asks for.

use std::path::PathBuf;

use clap::Args;

use crate::base::stop::Stop;
use crate::cli::output::fix::{Reporter, Searched};
use crate::cli::output::terminal;
use crate::corpus::{Corpus, Record};
use crate::input::derived::Derived;
use crate::problem::Problem;
use crate::problem::solver::Solver;
use crate::repair::{self, DEFAULT_BUDGET, Request};

#[derive(Args)]
#[command(next_help_heading = "Mending")]
pub struct FixOptions {
    /// After a finding, look for a small change to the source that mends it
    #[arg(long)]
    pub fix: bool,
    /// Give up on a fix after about this many runs on small cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET, requires = "fix")]
    fix_budget: u64,
}

/// What a search works with, whichever solver it is for.
pub struct Mender<'a> {
    pub options: &'a FixOptions,
    pub problem: &'a Problem,
    pub derived: Option<&'a Derived>,
    pub corpus: &'a Corpus,
    pub jobs: usize,
    pub stop: &'a Stop,
    /// Show each fix as soon as it is found.
    pub is_shown: bool,
}

impl Mender<'_> {
    /// `findings` are the solver's, and gain the fixes. `None` if there was no search.
    pub fn mend(
        &self,
        solver: &dyn Solver,
        findings: &mut [Record],
        more: Vec<Record>,
    ) -> Option<Searched> {
        let first: PathBuf = self
            .corpus
            .path_of(findings.first().filter(|_| self.options.fix)?);
        let Some(program) = solver.as_program() else {
            terminal::warning(format!(
                "{} is built in, so --fix has no source to edit",
                solver.name()
            ));
            return None;
        };
        let saved = self.corpus.records().flatten().map(|(_, record)| record);
        let saved: Vec<Record> = saved
            .filter(|record| record.puzzle == self.problem.name)
            .filter(|record| record.is_for(self.problem, [solver].into_iter()))
            .chain(more)
            .collect();
        let request = Request {
            problem: self.problem,
            program,
            findings,
            saved: &saved,
            derived: self.derived,
            budget: self.options.fix_budget,
            jobs: self.jobs,
            stop: self.stop,
        };
        let reporter = Reporter::start(solver.name(), first, self.is_shown);
        let report = repair::search(&request, &|event| reporter.show(event));
        for finding in findings.iter_mut().filter(|_| !report.fixes.is_empty()) {
            finding.fixes.clone_from(&report.fixes);
            if let Err(error) = self.corpus.add_fixes(finding) {
                terminal::warning(error);
            }
        }
        Some(reporter.finish(report))
    }
}
