//! The line at which a program's behaviour is undefined.

use super::Explainer;
use crate::base::error::Result;
use crate::base::sync::parallel_map;
use crate::corpus::{Explanation, Record};
use crate::program::outcome::{Kind, RunMode};

pub(super) fn explain(
    explainer: &mut Explainer<'_>,
    record: &Record,
    explanation: &mut Explanation,
) -> Result<()> {
    let judge = explainer.judge;
    if record.kind == Some(Kind::OutputLimit) {
        return Ok(());
    }
    // A fault that leads to an endless loop comes before the loop.
    let mode = if record.kind == Some(Kind::Timeout) {
        RunMode::ShortLimit
    } else {
        RunMode::Warm
    };
    let forms: Vec<_> = record.shrunk.iter().chain([&record.original]).collect();
    let reports = parallel_map(&forms, forms.len(), |form| {
        judge.solver.sanitizer_report(&form.input, mode)
    });
    let note = reports.iter().flatten().next().map(ToString::to_string);
    explanation
        .notes
        .extend(note.filter(|note| record.smallest().detail.as_ref() != Some(note)));
    Ok(())
}
