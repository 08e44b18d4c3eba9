//! Works out the known cases of a built-in puzzle afresh, for `corpus/known`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::base::sync::{cores, parallel_map};
use crate::corpus::{CaseId, Record, records_in, store};
use crate::judge::{Case, Judge, Scrutiny};
use crate::problem::solver::BuiltIn;
use crate::problem::{Draw, KnownCase, Origin, Problem};
use crate::program::outcome::{Kind, RunMode};
use crate::triage::shrink::shrink;

const SEED: u64 = 1;
const SAMPLES: u64 = 20_000;
const SHRINK_BUDGET: u32 = 20_000;

/// Derives a puzzle's known cases afresh, writes them to `folder` and returns them.
pub(crate) fn regenerate(problem: &Problem, folder: &Path) -> Result<Vec<(PathBuf, Record)>> {
    let mut written = Vec::new();
    for (name, record) in derive(problem)? {
        let path = folder.join(name);
        store::write_json(&path, &record)?;
        written.push((path, record));
    }
    // Only an outdated known case is removed, never a finding or any other file.
    for (path, record) in records_in(folder).flatten() {
        let is_numbered = path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit());
        if is_numbered && record.solver.is_none() && written.iter().all(|(fresh, _)| *fresh != path)
        {
            fs::remove_file(&path).map_err(Error::io("remove", &path))?;
        }
    }
    Ok(written)
}

/// The files of `corpus/known/PUZZLE`: a shrunk counterexample for each mistake, cases that tell
/// the mistakes apart, and the boundaries. Small ones run first and heavy ones last. It never
/// reads the embedded cases, so the result depends on the code alone.
fn derive(problem: &Problem) -> Result<Vec<(String, Record)>> {
    let boundaries = problem
        .rules
        .as_ref()
        .map_or_else(Vec::new, |rules| rules.boundary_cases());
    let mut pool = Vec::new();
    for index in 0..SAMPLES {
        pool.push(problem.inputs.generate(Draw::mixed(SEED, index))?);
    }
    pool.extend(boundaries.iter().map(|known| known.input.clone()));

    let mistakes = problem.mistakes();
    // The naive reference takes most of the time, so each input is answered once.
    let answered = parallel_map(&pool, cores(), |input| {
        Case::new(problem, input.clone(), Origin::Generated).answered(problem)
    });
    let answered: Vec<Case> = answered.into_iter().collect::<Result<_>>()?;
    let exposed = parallel_map(&mistakes, cores(), |mistake| {
        expose(problem, mistake, &answered)
    });
    let mut cases: Vec<KnownCase> = exposed.into_iter().collect::<Result<_>>()?;
    for (index, one) in mistakes.iter().enumerate() {
        for other in &mistakes[..index] {
            let differ = |input: &str| one.solve(input).ok() != other.solve(input).ok();
            if !cases.iter().any(|known| differ(&known.input)) {
                let name = format!("{}-or-{}", other.name, one.name);
                let input = pool
                    .iter()
                    .find(|input| differ(input))
                    .ok_or_else(|| unseen(&name))?;
                cases.push(KnownCase {
                    name,
                    input: input.clone(),
                    heavy: false,
                });
            }
        }
    }
    cases.extend(boundaries);

    let heavy: HashSet<String> = cases
        .iter()
        .filter(|known| known.heavy)
        .map(|known| known.input.clone())
        .collect();
    let mut seen = HashSet::new();
    cases.retain(|known| seen.insert(known.input.clone()));
    cases.sort_by_cached_key(|known| {
        (
            heavy.contains(&known.input),
            problem.measure.size(&known.input),
        )
    });
    let file = |(position, known): (usize, KnownCase)| {
        let file_name = format!("{position:03}-{}.json", known.name);
        let id = CaseId {
            name: Some(known.name),
            ..CaseId::default()
        };
        let case = Case::new(problem, known.input, Origin::Given).answered(problem)?;
        let mut record = Record::plain(problem, id, &case);
        record.heavy = heavy.contains(&case.input);
        Ok((file_name, record))
    };
    cases.into_iter().enumerate().map(file).collect()
}

fn expose(problem: &Problem, mistake: &BuiltIn, pool: &[Case]) -> Result<KnownCase> {
    let judge = Judge {
        problem,
        solver: mistake,
    };
    for case in pool {
        let input = &case.input;
        if judge
            .try_case(case, RunMode::Warm, Scrutiny::OneRun)?
            .failure()
            .is_some()
        {
            let shrunk = shrink(
                judge,
                input,
                Kind::WrongAnswer,
                SHRINK_BUDGET,
                &Stop::default(),
            );
            let input = shrunk
                .smallest
                .map_or_else(|| input.clone(), |(case, _)| case.input);
            return Ok(KnownCase {
                name: mistake.name.to_owned(),
                input,
                heavy: false,
            });
        }
    }
    Err(unseen(mistake.name))
}

fn unseen(name: &str) -> Error {
    let cause = format!("no sampled case shows `{name}`");
    Error::Broken {
        culprit: "the catalogue of mistakes".to_owned(),
        cause,
    }
}
