//! The built-in puzzles, each with the names that other commands take.

use super::json::{Described, ListedPuzzle};
use super::terminal::{self, BOLD, wrapped};
use crate::problem::MIXED;
use crate::problem::solver::BuiltIn;
use crate::puzzles::Puzzle;

pub fn listed(puzzle: &'static Puzzle) -> ListedPuzzle {
    let described = |solver: &BuiltIn| Described {
        name: solver.name.into(),
        about: solver.about.into(),
    };
    let mut profiles = vec![Described {
        name: MIXED.into(),
        about: "all of the following; the default".into(),
    }];
    for profile in puzzle.problem.inputs.profiles() {
        profiles.push(Described {
            name: profile.name,
            about: profile.about,
        });
    }
    ListedPuzzle {
        name: &puzzle.problem.name,
        number: puzzle.number,
        title: puzzle.title,
        solvers: puzzle.problem.solvers.iter().map(described).collect(),
        profiles,
        mistakes: puzzle.problem.mistakes().iter().map(described).collect(),
    }
}

pub fn print(puzzle: &ListedPuzzle) {
    let ListedPuzzle {
        name,
        number,
        title,
        solvers,
        profiles,
        mistakes,
    } = puzzle;
    terminal::say_styled(&[(BOLD, &format!("{name} ({number}, {title})"))]);
    for (heading, section) in [
        ("solvers", solvers),
        ("profiles", profiles),
        ("mistakes", mistakes),
    ] {
        terminal::say(format!("  {heading}"));
        let width = section
            .iter()
            .map(|entry| entry.name.len())
            .max()
            .unwrap_or(0);
        for Described { name, about } in section {
            terminal::say(wrapped(&format!("    {name:width$}  "), about));
        }
    }
    terminal::say("");
}
