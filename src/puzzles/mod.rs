//! The puzzles themselves, and the register of the built-in ones.

pub(crate) mod folder;
pub(crate) mod known;
pub(crate) mod maze;
mod profiles;
mod rules;
pub(crate) mod stacking;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::puzzle::{Limits, Puzzle};
use known::Landmarks;
use stacking::{StackingPuzzle, Variant};

pub(crate) struct Entry {
    /// The problem's number on Baekjoon Online Judge.
    pub number: &'static str,
    pub title: &'static str,
    pub puzzle: &'static dyn Landmarks,
}

pub(crate) static BUILT_IN: [Entry; 3] = [
    Entry { number: "16954", title: "움직이는 미로 탈출", puzzle: &maze::MazePuzzle },
    Entry { number: "17837", title: "새로운 게임 2", puzzle: &StackingPuzzle(Variant::Every) },
    Entry { number: "17780", title: "새로운 게임", puzzle: &StackingPuzzle(Variant::Bottom) },
];

/// The built-in puzzle with this name or number.
pub(crate) fn find(name: &str) -> Result<&'static dyn Puzzle> {
    match BUILT_IN.iter().find(|entry| entry.number == name || entry.puzzle.name() == name) {
        Some(entry) => Ok(entry.puzzle),
        None => {
            let label = |entry: &Entry| format!("{} ({})", entry.puzzle.name(), entry.number);
            let choices = BUILT_IN.iter().map(label).collect();
            Err(Error::Unknown { what: "puzzle", name: name.to_owned(), choices })
        }
    }
}

/// The puzzle whose number is in the file's name or, failing that, in the nearest folder's.
pub(crate) fn numbered_in(path: &Path) -> Option<&'static Entry> {
    for part in std::path::absolute(path).ok()?.iter().rev().map(|part| part.to_string_lossy()) {
        let numbers = || part.split(|c: char| !c.is_ascii_digit());
        let mut named = BUILT_IN
            .iter()
            .filter(|entry| numbers().any(|digits| digits.trim_start_matches('0') == entry.number));
        if let Some(entry) = named.next() {
            return named.next().is_none().then_some(entry);
        }
    }
    None
}

/// The built-in puzzles differ only in their time limit.
fn limits(time: Duration) -> Limits {
    Limits { time, memory: 512 << 20, input: 1 << 20, output: 1 << 20 }
}

/// Compares the reference's answer with an independent solver's.
fn second_opinion(expected: &str, solver: &str, answer: &str, input: &str) -> Result<()> {
    if expected == answer {
        return Ok(());
    }
    let cause = format!("it answers {expected} and `{solver}` answers {answer} on\n{input}");
    Err(Error::Broken { culprit: "the reference".to_owned(), cause })
}
