//! The built-in puzzles, and the list of them.

mod definition;
mod known;
pub(crate) mod maze;
mod profiles;
mod regenerate;
mod rules;
pub(crate) mod stacking;
mod subsets;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::base::error::{Error, Result};
use crate::problem::Problem;
pub(crate) use regenerate::regenerate;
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
