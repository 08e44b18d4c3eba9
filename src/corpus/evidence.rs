//! One form of a saved case: its input, its answer, and what a solver made of it.

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::text::{
    Difference, Leniency, common_start, excerpt, last_lines, lead_in, same_tokens,
};
use crate::judge::{Case, Failure};
use crate::os::Exit;
use crate::problem::{Basis, Legality, Origin, Problem};
use crate::program::outcome::{Crash, Fault, Kind};

/// Output up to this size, or twice the right answer's, is kept whole. More is a flood.
const WHOLE_OUTPUT: usize = 16 << 10;
const FLOOD_LINES: usize = 90;
const STDERR_LINES: usize = 6;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub input: String,
    pub origin: Origin,
    #[serde(rename = "vouched_by")]
    pub legality: Legality,
    pub expected: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<String>,
    /// The exit status, the end of stderr, or the limit that was passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// Why the output was rejected, such as in a checker's words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rejection: Option<String>,
    /// The answer was right and nothing came on standard error, but the status was not 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_status_is_wrong: bool,
    /// The end of the standard error that came with a wrong answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    /// For an interactive problem, both sides' lines, marked as in Kattis's `.interaction` files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
    #[serde(default, skip_serializing_if = "is_plain_answer")]
    pub basis: Basis,
}

fn is_plain_answer(basis: &Basis) -> bool {
    *basis == Basis::Answer
}

impl Evidence {
    pub fn new(case: &Case, failure: Option<&Failure>) -> Self {
        let (expected, basis) = match failure {
            Some(failure) if failure.is_undefined_behaviour() => ("", Basis::Nothing),
            _ => (without_last_space(&case.expected), case.basis),
        };
        Self {
            input: case.input.clone(),
            origin: case.origin,
            legality: case.legality,
            expected: expected.to_owned(),
            rejection: failure.and_then(|failure| failure.rejection.clone()),
            actual: failure.map(|failure| kept_output(expected, &failure.run.output)),
            detail: failure.and_then(Failure::detail),
            only_status_is_wrong: failure
                .is_some_and(|failure| only_status_is_wrong(case, failure)),
            stderr: failure
                .filter(|failure| failure.is_of_the_output())
                .map(|failure| last_lines(&failure.run.stderr, STDERR_LINES))
                .filter(|excerpt| !excerpt.is_empty()),
            dialogue: failure.and_then(|failure| failure.run.dialogue.clone()),
            basis,
        }
    }

    /// The case as the run that saved it knew it, but unanswered: a saved answer is not trusted.
    pub fn case(&self, problem: &Problem) -> Result<Case> {
        let input = problem.inputs.read_legal(&self.input)?;
        let legality = match self.legality {
            saved @ (Legality::Description | Legality::Guessed) => {
                problem.inputs.vouch_again(&input, saved)?
            }
            saved => saved,
        };
        Ok(Case {
            legality,
            ..Case::new(problem, input, self.origin)
        })
    }

    pub fn shows_the_same_failure(&self, other: &Self) -> bool {
        let failure = |evidence: &Self| (evidence.actual.clone(), evidence.detail.clone());
        self.input == other.input
            && self.expected == other.expected
            && failure(self) == failure(other)
    }
}

/// No judge minds white space at the very end. Elsewhere it may be the fault itself.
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
    })) = &failure.run.fault
    else {
        return false;
    };
    failure.kind == Kind::Crash
        && excerpt.is_empty()
        && case.basis.has_answer()
        && same_tokens(&case.expected, &failure.run.output)
}
