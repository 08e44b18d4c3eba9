//! Whole statements, all written for these tests.

mod blocks;
mod doubts;
mod forms;
mod mangled;
mod prose;

use super::Statement;

fn try_describe(text: &str, samples: &[&str]) -> Result<String, String> {
    let statement = Statement::parse("statement", text).unwrap();
    let own = statement.samples.iter().map(|sample| sample.input.clone());
    let samples = Vec::from_iter(own.chain(samples.iter().map(|sample| (*sample).to_owned())));
    match statement.describe(&samples) {
        Ok(description) => Ok(description.text().to_owned()),
        Err(incomplete) => Err(incomplete.cause),
    }
}

fn describe(text: &str, samples: &[&str]) -> String {
    try_describe(text, samples).unwrap()
}

/// `expected` has ` / ` between its lines.
#[track_caller]
fn assert_reads(text: &str, sample: &str, expected: &str) {
    let lines = describe(text, &[sample]);
    assert_eq!(
        Vec::from_iter(lines.lines().map(str::trim)).join(" / "),
        expected
    );
}
