//! Adds a finding to the samples of its solver.

use std::path::{Path, PathBuf};

use super::Session;
use super::event::Notice;
use crate::base::error::{Error, Result};
use crate::campaign::{Finding, Plan};
use crate::package::{add_sample, samples_beside};
use crate::problem::solver::SolverType;

impl Session {
    pub(super) fn add_tests(&self, plan: &Plan<'_>, findings: &[Finding]) {
        for finding in findings {
            match self.add_test(plan, finding) {
                Ok(file) => self.notify(Notice::TestAdded(&file)),
                Err(error) => self.notify(Notice::TestNotAdded(&error)),
            }
        }
    }

    fn add_test(&self, plan: &Plan<'_>, finding: &Finding) -> Result<PathBuf> {
        let (solver, form) = (Path::new(&finding.key.solver), finding.record.smallest());
        let refusal = if finding.record.solver_type != Some(SolverType::Program) {
            "only a solver that is a file has samples beside it"
        } else if form.dialogue.is_some() {
            "an editor cannot run the case of an interactive problem"
        } else {
            let folder = self
                .options
                .parts
                .samples
                .clone()
                .or_else(|| samples_beside(solver));
            let case = finding.record.answered_case(form, plan.problem)?;
            let answer = case.basis.has_answer().then_some(case.expected.as_str());
            return add_sample(folder.as_deref(), solver, &form.input, answer);
        };
        Err(Error::Usage(refusal.to_owned()))
    }
}
