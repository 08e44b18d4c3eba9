//! Saved cases as pairs of plain files, the way `oj test` reads them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::corpus::Record;
use crate::puzzles;

pub(crate) struct Pair {
    input: String,
    answer: Option<String>,
}

impl Pair {
    /// The smallest form, answered afresh where the reference is at hand.
    pub fn of(record: &Record) -> Result<Self> {
        let form = record.smallest();
        if let Ok(problem) = puzzles::find(&record.puzzle) {
            let case = form.case(problem)?.answered(problem)?;
            return Ok(Self {
                input: case.input,
                answer: Some(case.expected),
            });
        }
        let is_answered = form.basis.has_answer() && record.doubt.is_none();
        Ok(Self {
            input: form.input.clone(),
            answer: is_answered.then(|| form.expected.clone()),
        })
    }

    /// Writes `STEM.in` and, if the answer is known, `STEM.out`, and returns the path of the first.
    pub fn write(self, stem: &Path) -> Result<PathBuf> {
        let answer = self.answer.map(|answer| ("out", answer + "\n"));
        for (extension, text) in [("in", self.input)].into_iter().chain(answer) {
            let path = stem.with_extension(extension);
            fs::write(&path, text).map_err(Error::io("write", &path))?;
        }
        Ok(stem.with_extension("in"))
    }
}
