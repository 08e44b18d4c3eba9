//! The built-in puzzles, and the list of them.

pub(crate) mod known;
pub(crate) mod maze;
mod profiles;
mod rules;
pub(crate) mod stacking;
mod subsets;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::input::{Measure, ShrinkPass};
use crate::os::Limits;
use crate::problem::solver::BuiltIn;
use crate::problem::{Doubt, Inputs, Oracle, Problem, Rules};
use crate::program::build::JudgeRules;
use stacking::Variant;

pub(crate) struct Puzzle {
    /// Its number on Baekjoon Online Judge.
    pub number: &'static str,
    pub title: &'static str,
    pub problem: Arc<Problem>,
}

pub(crate) static PUZZLES: LazyLock<[Puzzle; 3]> = LazyLock::new(|| {
    [
        Puzzle {
            number: "16954",
            title: "움직이는 미로 탈출",
            problem: maze::problem(),
        },
        Puzzle {
            number: "17837",
            title: "새로운 게임 2",
            problem: stacking::problem(Variant::Every),
        },
        Puzzle {
            number: "17780",
            title: "새로운 게임",
            problem: stacking::problem(Variant::Bottom),
        },
    ]
});

/// The built-in puzzle with this name or number.
pub(crate) fn find(name: &str) -> Result<&'static Arc<Problem>> {
    match PUZZLES
        .iter()
        .find(|puzzle| puzzle.number == name || puzzle.problem.name == name)
    {
        Some(puzzle) => Ok(&puzzle.problem),
        None => {
            let label = |puzzle: &Puzzle| format!("{} ({})", puzzle.problem.name, puzzle.number);
            let choices = PUZZLES.iter().map(label).collect();
            Err(Error::Unknown {
                what: "puzzle",
                name: name.to_owned(),
                choices,
            })
        }
    }
}

/// The puzzle whose number is in the file's name or, failing that, in the nearest folder's.
pub(crate) fn numbered_in(path: &Path) -> Option<&'static Puzzle> {
    for part in std::path::absolute(path)
        .ok()?
        .iter()
        .rev()
        .map(|part| part.to_string_lossy())
    {
        let numbers = || part.split(|c: char| !c.is_ascii_digit());
        let mut named = PUZZLES.iter().filter(|puzzle| {
            numbers().any(|digits| digits.trim_start_matches('0') == puzzle.number)
        });
        if let Some(puzzle) = named.next() {
            return named.next().is_none().then_some(puzzle);
        }
    }
    None
}

/// A built-in puzzle is one value that plays every part. Their limits differ only in time.
fn assemble<Parts>(name: &str, time: Duration, parts: Parts, solvers: Vec<BuiltIn>) -> Arc<Problem>
where
    Parts: Inputs + Oracle + Measure + ShrinkPass + Rules + Copy + 'static,
{
    Arc::new(Problem {
        name: name.to_owned(),
        flags: Vec::new(),
        programs: Vec::new(),
        files: Vec::new(),
        judge: JudgeRules::baekjoon(Limits {
            time,
            memory: 512 << 20,
            output: 1 << 20,
        }),
        largest_input: 1 << 20,
        inputs: Arc::new(parts),
        oracle: Arc::new(parts),
        leniency: Default::default(),
        measure: Box::new(parts),
        passes: vec![Box::new(parts)],
        solvers,
        rules: Some(Box::new(parts)),
    })
}

/// Compares the reference's answer with an independent solver's. If they differ, boardfuzz is broken.
fn second_opinion(
    expected: &str,
    solver: &str,
    answer: &str,
    input: &str,
) -> Result<Option<Doubt>> {
    if expected == answer {
        return Ok(None);
    }
    let cause = format!("it answers {expected} and `{solver}` answers {answer} on\n{input}");
    Err(Error::Broken {
        culprit: "the reference".to_owned(),
        cause,
    })
}
