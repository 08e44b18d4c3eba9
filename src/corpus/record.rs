//! The corpus file, format 1. Every later release must read it; see `docs/corpus.md`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Fix;
use crate::digest::digest;
use crate::error::Result;
use crate::judge::{Case, Failure};
use crate::os::Exit;
use crate::outcome::{Crash, Fault, Kind};
use crate::problem::{Basis, Problem, Provenance};
use crate::solver::{Solver, SolverType};
use crate::store;
use crate::text::{Difference, Leniency, common_start, excerpt, last_lines, lead_in, same_tokens};

const FORMAT: u64 = 1;

/// Output up to this size, or twice the right answer's, is kept whole. More is a flood.
const WHOLE_OUTPUT: usize = 16 << 10;
const FLOOD_LINES: usize = 90;
const STDERR_LINES: usize = 6;

/// A finding, or a plain case that nobody has failed on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    format: u64,
    pub puzzle: String,
    /// For a problem folder, the hashes of its reference and then its generators.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solver: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solver_type: Option<SolverType>,
    /// The problem's place, limits and toolchains: shown in the replay command and never applied by themselves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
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
    /// What it shrank to under earlier versions of the solver, whose bugs must stay mended.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Evidence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// The most natural first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fixes: Vec<Fix>,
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
    #[serde(flatten)]
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub input: String,
    pub expected: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    /// The exit status, the end of stderr, or the limit that was passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The answer was right and nothing came on standard error, but the status was not 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_status_is_wrong: bool,
    /// The end of what came with a wrong answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    #[serde(default, skip_serializing_if = "is_plain_answer")]
    pub basis: Basis,
}

fn is_plain_answer(basis: &Basis) -> bool {
    *basis == Basis::Answer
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

impl Evidence {
    pub fn new(case: &Case, failure: Option<&Failure>) -> Self {
        let expected = without_last_space(&case.expected);
        Self {
            input: case.input.clone(),
            expected: expected.to_owned(),
            actual: failure.map(|failure| kept_output(expected, &failure.output)),
            detail: failure.and_then(Failure::detail),
            only_status_is_wrong: failure
                .is_some_and(|failure| only_status_is_wrong(case, failure)),
            stderr: failure
                .filter(|failure| failure.fault.is_none())
                .map(|failure| last_lines(&failure.stderr, STDERR_LINES))
                .filter(|excerpt| !excerpt.is_empty()),
            basis: case.basis,
        }
    }

    pub fn shows_the_same_failure(&self, other: &Self) -> bool {
        let failure = |evidence: &Self| (evidence.actual.clone(), evidence.detail.clone());
        self.input == other.input
            && self.expected == other.expected
            && failure(self) == failure(other)
    }
}

/// No judge minds these at the end. Other white space may be the very fault.
fn without_last_space(text: &str) -> &str {
    text.trim_end_matches(['\n', '\r', '\t', ' '])
}

/// A flood is cut only after its first difference, so that the difference can be found again.
fn kept_output(expected: &str, output: &str) -> String {
    let (output, most) = (
        without_last_space(output),
        WHOLE_OUTPUT.max(2 * expected.len()),
    );
    if output.len() <= most {
        return output.to_owned();
    }
    let place = match Difference::first(expected, output, Leniency::NONE) {
        Some(difference) if difference.in_actual <= most => difference.in_actual,
        // The flood is one of white space.
        _ => common_start(expected, output),
    };
    let (whole, rest) = output.split_at(lead_in(output, place));
    whole.to_owned() + &excerpt(rest, FLOOD_LINES)
}

fn only_status_is_wrong(case: &Case, failure: &Failure) -> bool {
    let Some(Fault::Crash(Crash {
        exit: Exit::Status(_),
        excerpt,
        ..
    })) = &failure.fault
    else {
        return false;
    };
    failure.kind == Kind::Crash
        && excerpt.is_empty()
        && case.basis.has_answer()
        && same_tokens(&case.expected, &failure.output)
}

/// For a file's name. The text may come from a stranger's file.
pub(super) fn harmless(text: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    let name: String = text.chars().take(40).map(plain).collect();
    name.trim_matches('-').to_owned()
}

impl Record {
    pub fn plain(problem: &Problem, id: CaseId, case: &Case) -> Self {
        Self {
            format: FORMAT,
            puzzle: problem.name.clone(),
            programs: problem.programs.clone(),
            solver: None,
            solver_type: None,
            options: problem.flags.clone(),
            kind: None,
            id,
            original: Evidence::new(case, None),
            shrunk: None,
            smaller: None,
            inferred_format: None,
            earlier: Vec::new(),
            explanation: None,
            fixes: Vec::new(),
            heavy: false,
        }
    }

    /// Turns a plain case into a finding.
    pub fn blaming(self, solver: &dyn Solver, case: &Case, failure: &Failure) -> Self {
        Self {
            solver: Some(solver.name().to_owned()),
            solver_type: Some(solver.solver_type()),
            options: [self.options, solver.flags()].concat(),
            kind: Some(failure.kind),
            original: Evidence::new(case, Some(failure)),
            heavy: failure.depends_on_load(),
            ..self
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

    pub fn diagnosis(&self) -> Option<&str> {
        self.explanation.as_ref()?.diagnosis()
    }

    /// The same finding always gets the same name.
    pub fn file_stem(&self) -> String {
        let puzzle = Some(harmless(&self.puzzle)).filter(|name| !name.is_empty());
        let solver = self.solver.as_deref().unwrap_or("");
        let hash = digest([&self.puzzle, solver, &self.original.input]);
        format!("{}-{hash}", puzzle.as_deref().unwrap_or("problem"))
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
            puzzle: String,
            solver: Option<String>,
            seed: Option<u64>,
            index: Option<u64>,
            original in evidence(),
            shrunk in of(evidence()),
        ) -> Record {
            let json = br#"{"format": 1, "puzzle": "", "input": "", "expected": ""}"#;
            let bare = Record::parse(Path::new(""), json).unwrap();
            Record { puzzle, solver, id: CaseId { seed, index, ..CaseId::default() }, original, shrunk, ..bare }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded::config())]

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
