//! What is being solved, as a set of parts. Cases and answers cross between them as the judge's own
//! text, so one loop serves every problem, and every solver gets exactly what a judge would send.

mod doubt;
mod inputs;
mod oracle;
mod origin;
mod rules;
pub(crate) mod solver;
pub(crate) mod trace;
mod workload;

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::text::Leniency;
use crate::input::{Measure, ShrinkPass};
use crate::problem::solver::BuiltIn;
use crate::program::Protocol;
use crate::program::build::JudgeRules;
pub(crate) use doubt::Doubt;
pub(crate) use inputs::{
    Draw, FEW_EXAMPLES, Inputs, KnownCase, MANY_EXAMPLES, MIXED, Profile, Provenance, Reading,
};
pub(crate) use oracle::{
    Basis, Disagreement, Expectation, Oracle, Patience, Question, ReferenceKind, Ruling,
};
pub(crate) use origin::{Legality, Origin};
pub(crate) use rules::{Rule, Rules};
pub(crate) use workload::Workload;

pub(crate) struct Problem {
    /// What saved cases call it.
    pub name: String,
    /// The flags that a replay needs to load it.
    pub flags: Vec<String>,
    /// The hash of the reference (empty if there is none), and then those of the generators. They
    /// tell apart two problems of the same name.
    pub programs: Vec<String>,
    /// The hash of each of its programs, by the file's name.
    pub files: Vec<(String, String)>,
    pub judge_rules: JudgeRules,
    /// Where its solvers find headers.
    pub header_folders: Vec<PathBuf>,
    /// How a case reaches a solver that is a program.
    pub protocol: Protocol,
    /// In bytes.
    pub largest_input: u64,
    pub inputs: Arc<dyn Inputs>,
    pub oracle: Arc<dyn Oracle>,
    /// What the oracle forgives when it compares.
    pub leniency: Leniency,
    pub measure: Box<dyn Measure>,
    /// The shrinker runs them in this order.
    pub passes: Vec<Box<dyn ShrinkPass>>,
    /// The correct solvers that come with the problem.
    pub solvers: Vec<BuiltIn>,
    /// Only a built-in puzzle has rules.
    pub rules: Option<Box<dyn Rules>>,
}

impl Problem {
    /// The catalogue of wrong solvers.
    pub fn mistakes(&self) -> Vec<BuiltIn> {
        self.rules
            .as_ref()
            .map_or_else(Vec::new, |rules| rules.mistakes())
    }

    pub fn mistake(&self, name: &str) -> Result<BuiltIn> {
        self.mistakes()
            .into_iter()
            .find(|mistake| mistake.name == name)
            .ok_or_else(|| {
                let choices = self
                    .mistakes()
                    .iter()
                    .map(|mistake| mistake.name.to_owned())
                    .collect();
                Error::Unknown {
                    what: "mistake",
                    name: name.to_owned(),
                    choices,
                }
            })
    }

    /// A correct solver or a known mistake.
    pub fn built_in(&self, name: &str) -> Option<BuiltIn> {
        self.solvers
            .iter()
            .cloned()
            .chain(self.mistakes())
            .find(|solver| solver.name == name)
    }

    /// The name of what is tested when nothing is named.
    pub fn default_solver(&self) -> &'static str {
        if self.built_in("optimized").is_some() {
            "optimized"
        } else {
            "reference"
        }
    }

    pub fn rule_list(&self) -> Vec<Rule> {
        self.rules
            .as_ref()
            .map_or_else(Vec::new, |rules| rules.list())
    }

    /// The bits of the rules that a case exercises.
    pub fn coverage(&self, input: &str) -> Result<u64> {
        self.rules
            .as_ref()
            .map_or(Ok(0), |rules| rules.coverage(input))
    }
}
