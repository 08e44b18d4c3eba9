//! The saved cases that a command deals with, a line each.

use std::path::Path;

use super::json::{CASES, SavedCase};
use super::terminal;
use crate::base::error::Error;
use crate::corpus::Record;

pub fn show(path: &Path, record: &Record, json: bool) {
    if json {
        return CASES.push(&SavedCase::new(path, record));
    }
    let mut columns = vec![path.display().to_string(), record.problem.clone()];
    columns.extend(record.kind.map(|kind| kind.to_string()));
    columns.extend(record.solver.clone());
    columns.extend(record.diagnosis().map(str::to_owned));
    terminal::say(columns.join("  ").replace('\n', "\\n"));
}

pub fn skipped(error: &Error) {
    terminal::error(format!("skipped: {error}"));
}
