//! Saved cases as pairs of plain files, the way `oj test` reads them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::corpus::{Evidence, Record};
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::puzzles;

/// The smallest form, answered afresh where the reference is at hand.
pub(crate) fn case_of(record: &Record) -> Result<Case> {
    let Evidence {
        input,
        expected,
        basis,
        ..
    } = record.smallest().clone();
    match puzzles::find(&record.puzzle) {
        Ok(problem) => Case::answered(problem, problem.inputs.read_legal(&input)?),
        Err(_) => Ok(Case {
            input,
            expected,
            basis,
        }),
    }
}

/// Writes `STEM.in` and, if the answer is known, `STEM.out`, and returns the path of the first.
pub(crate) fn write_pair(stem: &Path, case: Case) -> Result<PathBuf> {
    let answer = case
        .basis
        .has_answer()
        .then(|| ("out", case.expected + "\n"));
    for (extension, text) in [("in", case.input)].into_iter().chain(answer) {
        let path = stem.with_extension(extension);
        fs::write(&path, text).map_err(Error::io("write", &path))?;
    }
    Ok(stem.with_extension("in"))
}
