//! Several problems may keep their samples in one folder.

use std::collections::BTreeSet;
use std::path::Path;

use super::layouts::SampleFiles;
use crate::base::error::{Error, Result};
use crate::package::readers::listing::{lowercase_stem, sources_beside};

/// The names of the samples that are for another problem than the solver's.
pub(super) fn other_problems(
    samples: &[SampleFiles],
    folder: &Path,
    solver: &Path,
) -> Result<BTreeSet<String>> {
    let own = lowercase_stem(solver);
    let programs = Vec::from_iter(
        sources_beside(solver)
            .iter()
            .map(|path| lowercase_stem(path)),
    );
    let problem_of = |sample: &SampleFiles| problem_named_by(&sample.name, &programs);
    let mut problems: BTreeSet<String> = samples.iter().filter_map(problem_of).collect();
    let has_own = problems.contains(&own);
    // `A.py` beside `B.py` is another problem, where `fast.py` beside `slow.py` is not.
    let is_lettered_program = |name: &String| name.len() == 1 && programs.contains(name);
    if own.len() == 1 && problems.iter().any(is_lettered_program) {
        problems.insert(own.clone());
    }
    if problems.len() <= 1 {
        return Ok(BTreeSet::new());
    }
    if !has_own {
        return Err(Error::Usage(format!(
            "{} has samples that are named after problems ({}), and none is named after {}; \
             give --samples a folder with one problem's",
            folder.display(),
            Vec::from_iter(problems).join(", "),
            solver.display()
        )));
    }
    let is_other = |sample: &&SampleFiles| problem_of(sample).is_some_and(|name| name != own);
    Ok(samples
        .iter()
        .filter(is_other)
        .map(|sample| sample.name.clone())
        .collect())
}

/// A sample names its problem by a letter and a number, as `B_1` does, or by the name of a program
/// and perhaps a number.
fn problem_named_by(sample: &str, programs: &[String]) -> Option<String> {
    let sample = sample.to_lowercase();
    let unnumbered = sample.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = unnumbered.trim_end_matches(['_', '-', '.', ' ']);
    let is_a_letter = name.len() == 1 && name != sample && name.starts_with(char::is_alphabetic);
    let program = [&sample, name]
        .into_iter()
        .find(|name| programs.iter().any(|program| program == name));
    program.or(is_a_letter.then_some(name)).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_names_a_problem_by_its_letter_or_its_program() {
        let programs = ["c1", "knapsack", "1000"].map(str::to_owned);
        for (sample, problem) in [
            ("B_1", Some("b")),
            ("b12", Some("b")),
            ("C1-2", Some("c1")),
            ("knapsack", Some("knapsack")),
            ("1000_1", Some("1000")),
            ("a", None),
            ("1_2", None),
            ("sample-1", None),
        ] {
            assert_eq!(
                problem_named_by(sample, &programs).as_deref(),
                problem,
                "{sample}"
            );
        }
    }
}
