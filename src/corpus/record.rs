//! The corpus file, format 1. Every later release must read it; see `docs/json.md`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Cost, Evidence, Fix, Growth, SavedDoubt};
use crate::base::digest::digest;
use crate::base::error::Result;
use crate::corpus::migration;
use crate::corpus::store;
use crate::judge::{Case, Failure, InDoubt};
use crate::problem::solver::{Solver, SolverType};
use crate::problem::{Basis, Problem, Provenance};
use crate::program::outcome::Kind;

const FORMAT: store::Format = store::Format {
    newest: 1,
    migrate: migration::saved_case,
};

/// A finding, a case in doubt, or a plain case that nobody has failed on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    format: u64,
    /// The name of the problem, built in or not.
    #[serde(rename = "puzzle")]
    pub problem: String,
    /// The hashes of the reference and then the generators. A built-in puzzle has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solver: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solver_type: Option<SolverType>,
    /// The hash of the solver's code.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    solver_hash: String,
    /// Flags for the problem's files, the limits and the toolchains. They are shown in the replay
    /// command, and never applied without the user's word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// If the case is in doubt, nobody is blamed and `expected` may be wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<SavedDoubt>,
    #[serde(flatten)]
    pub id: CaseId,
    #[serde(flatten)]
    pub original: Evidence,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shrunk: Option<Evidence>,
    /// A smaller failing case whose legality nothing vouches for. It is shown, and never run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub smaller: Option<Evidence>,
    /// The description that the generators' inputs seem to follow.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inferred_format: Option<String>,
    /// If the finding's input is guessed, what the user must check before they believe it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_check: Option<String>,
    /// The shrunk forms from earlier versions of the solver, whose bugs must stay mended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Evidence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// For a timeout or too much memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    /// The most natural first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixes: Vec<Fix>,
    /// The case uses up a limit, or is meant to, and so always runs cold.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub heavy: bool,
}

/// Which case of which run the original input was.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CaseId {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<String>,
    /// The number of a generated case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    /// The name of any other case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What a derived case was made from, such as "the description".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub derived_from: Option<String>,
    /// The guided search made it, so its seed and number alone do not give it again.
    #[serde(default, rename = "guided", skip_serializing_if = "std::ops::Not::not")]
    pub is_mutant: bool,
    #[serde(flatten)]
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Explanation {
    /// Every known mistake that answered exactly as the solver did.
    pub candidates: Vec<String>,
    /// On how many cases they were compared.
    pub compared: u64,
    /// Other observations, a sentence each.
    pub notes: Vec<String>,
}

impl Explanation {
    pub fn diagnosis(&self) -> Option<&str> {
        match self.candidates.as_slice() {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// Makes text safe for a file's name. It may come from a stranger's corpus file.
pub(super) fn safe_name(text: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    let name: String = text.chars().take(40).map(plain).collect();
    name.trim_matches('-').to_owned()
}

impl Record {
    pub fn plain(problem: &Problem, id: CaseId, case: &Case) -> Self {
        Self {
            format: FORMAT.newest,
            problem: problem.name.clone(),
            programs: problem.programs.clone(),
            solver: None,
            solver_type: None,
            solver_hash: String::new(),
            doubt: None,
            options: problem.flags.clone(),
            kind: None,
            id,
            original: Evidence::new(case, None),
            shrunk: None,
            smaller: None,
            inferred_format: None,
            to_check: None,
            earlier: Vec::new(),
            explanation: None,
            cost: None,
            fixes: Vec::new(),
            heavy: false,
        }
    }

    fn naming(self, solver: &dyn Solver) -> Self {
        Self {
            solver: Some(solver.name().to_owned()),
            solver_type: Some(solver.solver_type()),
            solver_hash: solver.fingerprint(),
            options: [self.options, solver.flags()].concat(),
            ..self
        }
    }

    /// Turns a plain case into a finding.
    pub fn blaming(self, solver: &dyn Solver, case: &Case, failure: &Failure) -> Self {
        Self {
            kind: Some(failure.kind),
            original: Evidence::new(case, Some(failure)),
            heavy: failure.is_costly(),
            ..self.naming(solver)
        }
    }

    /// Turns a plain case into one in doubt.
    pub fn in_doubt(self, solver: &dyn Solver, case: &Case, doubtful: &InDoubt) -> Self {
        let kind = doubtful.failure.as_ref().map(|failure| failure.kind);
        Self {
            doubt: Some(SavedDoubt::new(&doubtful.doubt, kind)),
            original: Evidence::new(case, doubtful.failure.as_ref()),
            ..self.naming(solver)
        }
    }

    /// Whether the case belongs to this problem. Problems may share a name, so if nothing can
    /// validate the input, at least one of the programs must be unchanged.
    pub fn is_for<'a>(
        &self,
        problem: &Problem,
        mut solvers: impl Iterator<Item = &'a dyn Solver>,
    ) -> bool {
        let is_shared = |hash: &String| !hash.is_empty() && problem.programs.contains(hash);
        problem.inputs.can_validate()
            || self.programs.get(1..) == problem.programs.get(1..)
            || self.programs.iter().any(is_shared)
            || !self.solver_hash.is_empty()
                && solvers.any(|solver| solver.fingerprint() == self.solver_hash)
    }

    /// A form with its answer worked out afresh. The reference is not asked again if it is
    /// unchanged and gave no answer before.
    pub fn answered_case(&self, form: &Evidence, problem: &Problem) -> Result<Case> {
        let case = form.case(problem)?;
        let is_hopeless = form.basis == Basis::Nothing
            && self.kind.is_some()
            && problem.oracle.reference_kind().is_some()
            && problem.programs.first() == self.programs.first();
        if is_hopeless {
            Ok(case)
        } else {
            case.answered(problem)
        }
    }

    pub fn load(path: &Path) -> Result<Self> {
        store::read_json(path, FORMAT)
    }

    /// For a path that the user gave, which may well be a pipe.
    pub fn load_named(path: &Path) -> Result<Self> {
        store::read_named_json(path, FORMAT)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        store::parse_json(path, bytes, FORMAT)
    }

    pub fn smallest(&self) -> &Evidence {
        self.shrunk.as_ref().unwrap_or(&self.original)
    }

    /// The original case first, and the shrunk one last.
    pub fn forms(&self) -> impl DoubleEndedIterator<Item = &Evidence> {
        std::iter::once(&self.original)
            .chain(&self.earlier)
            .chain(&self.shrunk)
    }

    pub fn time_growth(&self) -> Option<&Growth> {
        let cost = self
            .cost
            .as_ref()
            .filter(|_| self.kind == Some(Kind::Timeout));
        cost?.growth.as_ref()
    }

    pub fn diagnosis(&self) -> Option<&str> {
        self.explanation.as_ref()?.diagnosis()
    }

    /// The same finding always gets the same name.
    pub fn file_stem(&self) -> String {
        let problem = Some(safe_name(&self.problem)).filter(|name| !name.is_empty());
        let solver = self.solver.as_deref().unwrap_or("");
        let hash = digest([&self.problem, solver, &self.original.input]);
        format!("{}-{hash}", problem.as_deref().unwrap_or("problem"))
    }

    pub fn file_name(&self) -> String {
        self.file_stem() + ".json"
    }
}

#[cfg(test)]
mod tests {
    use proptest::option::of;
    use proptest::prelude::*;

    use super::*;

    fn evidence() -> impl Strategy<Value = Evidence> {
        let text = any::<String>;
        (text(), "(?s).{0,20}", of(text()), of(text())).prop_map(
            |(input, expected, actual, detail)| Evidence {
                input,
                expected,
                actual,
                detail,
                ..Evidence::default()
            },
        )
    }

    prop_compose! {
        fn record()(
            problem: String,
            solver: Option<String>,
            seed: Option<u64>,
            index: Option<u64>,
            original in evidence(),
            shrunk in of(evidence()),
        ) -> Record {
            let json = br#"{"format": 1, "puzzle": "", "input": "", "expected": ""}"#;
            let bare = Record::parse(Path::new(""), json).unwrap();
            Record { problem, solver, id: CaseId { seed, index, ..CaseId::default() }, original, shrunk, ..bare }
        }
    }

    proptest! {
        #![proptest_config(crate::base::seeded::config())]

        #[test]
        fn a_record_reads_back_whole_and_any_cut_of_it_is_refused(record in record(), cut: proptest::sample::Index) {
            let (json, path) = (serde_json::to_vec_pretty(&record).unwrap(), Path::new("case.json"));
            prop_assert_eq!(&Record::parse(path, &json).unwrap(), &record);
            prop_assert!(Record::parse(path, &json[..cut.index(json.len())]).is_err());
        }

        #[test]
        fn a_name_is_one_plain_word_that_shrinking_does_not_change(record in record()) {
            prop_assert!(record.file_stem().chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
            prop_assert_eq!(Record { shrunk: None, ..record.clone() }.file_name(), record.file_name());
        }
    }
}
