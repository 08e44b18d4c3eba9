//! What can be wrong with a jury's own test.

use super::inputs::PackageInputs;
use super::test_data::Test;
use crate::base::error::Result;
use crate::program::build::Site;

/// What is wrong with the test that has this `input` and with any that repeat it, by their names.
pub(super) fn objections(
    package: &PackageInputs,
    index: usize,
    input: &str,
) -> Result<Vec<(String, String)>> {
    let repeats = package.data.repeats.get(index).into_iter().flatten();
    let tests = Vec::from_iter(package.data.tests.get(index).into_iter().chain(repeats));
    let mut objections = Vec::new();
    for (position, test) in tests.iter().enumerate() {
        let mut objection = None;
        if (tests[..position].iter()).all(|earlier| earlier.flags != test.flags) {
            objection = to_input(package, test, input)?;
        }
        if objection.is_none() {
            objection = to_answer(package, test, tests[0])?;
        }
        objections.extend(objection.map(|why| (test.name.clone(), why)));
    }
    Ok(objections)
}

/// Under the flags of the test's own group.
fn to_input(package: &PackageInputs, test: &Test, input: &str) -> Result<Option<String>> {
    // Polygon writes a package for the system that it is meant for, and Kattis has one form.
    if is_for_kattis(package) && !test.is_saved_as(input)? {
        let why = "it has a byte order mark or carriage returns, which the format forbids";
        return Ok(Some(why.to_owned()));
    }
    match (package.description_objects(input), &package.validator) {
        (None, Some(validator)) => validator.objection_under(&test.flags, input),
        (objection, _) => Ok(objection),
    }
}

/// `first` is the first test that has the same input.
fn to_answer(package: &PackageInputs, test: &Test, first: &Test) -> Result<Option<String>> {
    if test.answer.is_none() {
        return Ok(is_for_kattis(package).then(|| "it has no .ans file".to_owned()));
    }
    let (oracle, place) = (&package.oracle, |test: &Test| {
        test.answer.as_ref()?.canonicalize().ok()
    });
    if oracle.checker.is_some() || oracle.is_interactive || place(test) == place(first) {
        return Ok(None);
    }
    let answers = first.read_answer()?.zip(test.read_answer()?);
    let differ = answers.is_some_and(|(one, other)| !oracle.comparison.equates(&one, &other));
    Ok(differ.then(|| format!("it has the input of {}, and another answer", first.name)))
}

fn is_for_kattis(package: &PackageInputs) -> bool {
    package.settings.build.judge_rules.site == Site::Kattis
}
