//! Runs a saved case again.

use crate::corpus::{Evidence, Record};
use crate::error::{Error, Result};
use crate::judge::{Case, Judge};
use crate::outcome::Kind;

/// A flaky program may pass by luck, so its findings get this many tries.
const FLAKY_TRIES: usize = 20;

/// How the solver fails now, on the shrunk case or else on the original. The right answer is
/// worked out afresh: the file is not trusted with it.
pub(crate) fn replay(judge: Judge<'_>, record: &Record) -> Result<Option<(Kind, Evidence)>> {
    let is_kin = judge.problem.programs.iter().any(|program| record.programs.contains(program));
    if !judge.problem.inputs.can_validate() && !is_kin {
        return Err(Error::IllegalInput("it was saved for other programs, and there is no validator to show that it is legal for these".to_owned()));
    }
    let tries = if record.kind == Some(Kind::Flaky) { FLAKY_TRIES } else { 1 };
    for form in record.forms().rev() {
        let case = Case::answered(judge.problem, judge.problem.inputs.read_legal(&form.input)?)?;
        for _ in 0..tries {
            if let Some(failure) = judge.verdict(&case)? {
                return Ok(Some((failure.kind, Evidence::new(&case, Some(&failure)))));
            }
        }
    }
    Ok(None)
}
