//! The line at which a program's behaviour is undefined.

use crate::base::sync::parallel_map;
use crate::corpus::Record;
use crate::problem::solver::Solver;
use crate::program::outcome::{Kind, RunMode};

pub(super) fn note(solver: &dyn Solver, record: &Record) -> Option<String> {
    let program = solver.as_program()?;
    let mode = match record.kind {
        Some(Kind::OutputLimit) => return None,
        // A fault that leads to an endless loop comes before the loop.
        Some(Kind::Timeout) => RunMode::ShortLimit,
        _ => RunMode::Warm,
    };
    let forms: Vec<_> = record.shrunk.iter().chain([&record.original]).collect();
    let reports = parallel_map(&forms, forms.len(), |form| {
        program.sanitizer_report(&form.input, mode)
    });
    let note = reports.iter().flatten().next()?.to_string();
    (record.smallest().detail.as_ref() != Some(&note)).then_some(note)
}
