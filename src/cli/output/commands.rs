//! The commands that a report offers.

use std::path::Path;

use crate::corpus::Record;
use crate::os;
use crate::problem::solver::SolverType;

/// Keeps a path that begins with a dash from being taken for a flag.
fn operand(text: &str) -> String {
    if text.starts_with('-') {
        format!("./{text}")
    } else {
        text.to_owned()
    }
}

fn words_of(option: &str) -> Vec<String> {
    match option.split_once('=') {
        Some((flag, value)) if !value.starts_with('-') => vec![flag.to_owned(), value.to_owned()],
        _ => vec![option.to_owned()],
    }
}

pub fn replay(record: &Record, file: &Path) -> String {
    let mut words = vec![
        "boardfuzz".to_owned(),
        "replay".to_owned(),
        operand(&file.to_string_lossy()),
    ];
    let solver = record.solver.as_deref().unwrap_or_default();
    match record.solver_type {
        Some(SolverType::Program) => words.extend(["--solver".to_owned(), operand(solver)]),
        Some(SolverType::Command) => words.extend(["--command".to_owned(), solver.to_owned()]),
        _ => {}
    }
    let is_needed = |option: &&String| {
        !option.starts_with("--samples=") || record.smallest().basis.has_answer() || record.heavy
    };
    words.extend(
        record
            .options
            .iter()
            .filter(is_needed)
            .flat_map(|option| words_of(option)),
    );
    os::command_line(words)
}

/// The command that prints the original input again, if a repeatable generator made it.
pub fn generate(record: &Record) -> Option<String> {
    let (id, generator) = (&record.id, record.id.provenance.generator.as_ref()?);
    let (seed, index) = (id.seed?.to_string(), id.index?.to_string());
    let words = [
        "boardfuzz",
        "gen",
        "--generator",
        &operand(generator),
        "--seed",
        &seed,
        "--index",
        &index,
    ]
    .map(str::to_owned);
    let testlib = record
        .options
        .iter()
        .filter(|option| option.starts_with("--testlib="));
    Some(os::command_line(
        words
            .into_iter()
            .chain(testlib.flat_map(|option| words_of(option))),
    ))
}

pub fn patch(program: &str, file: &Path) -> String {
    os::command_line([
        "patch",
        &operand(program),
        &operand(&file.to_string_lossy()),
    ])
}
