//! Decides whether a built-in maze solver is right on every board.

use std::path::Path;
use std::sync::Arc;

use super::Session;
use super::event::Event;
use crate::base::error::{Error, Result};
use crate::os;
use crate::problem::Problem;
use crate::puzzles::maze::diagrams::Watch;
use crate::puzzles::maze::proof::{NODE_LIMIT, Proof, Provable};
use crate::puzzles::{self, maze};

impl Session {
    pub fn prove(&self, puzzle: &Path, solver: &Path) -> Result<(&'static Problem, Proof)> {
        let problem = the_maze(puzzle)?;
        let (algorithm, name) = (provable(problem, solver)?, solver.to_string_lossy());
        self.emit(Event::ProofStarted(&name));
        let receiver = Arc::clone(&self.receiver);
        let decided = algorithm.prove(Watch {
            node_limit: NODE_LIMIT,
            stop: self.stop.clone(),
            progress: Box::new(move |nodes| receiver(Event::ProofGrew(nodes))),
        });
        let proof = decided
            .map_err(|error| cannot_prove(&name, &error.to_string(), &format!("maze {name}")))?;
        Ok((problem, proof.ok_or(Error::Interrupted)?))
    }
}

fn the_maze(puzzle: &Path) -> Result<&'static Problem> {
    const ONLY_THE_MAZE: &str = "only algorithms for the built-in maze can be proved";
    let name = puzzle.to_string_lossy();
    let quoted = os::command_line([&name]);
    match puzzles::find(&name) {
        Ok(problem) if problem.name == maze::NAME => Ok(problem),
        Err(_) if puzzle.is_file() => Err(cannot_prove(
            &name,
            NO_PROGRAMS,
            &format!("PUZZLE {quoted}"),
        )),
        Err(unknown) if !puzzle.is_dir() => Err(unknown),
        _ => Err(cannot_prove(
            &name,
            ONLY_THE_MAZE,
            &format!("{quoted} SOLVER"),
        )),
    }
}

const NO_PROGRAMS: &str =
    "a program's source cannot be proved, only an algorithm that is written over sets of cells";

fn provable(problem: &Problem, solver: &Path) -> Result<Provable> {
    let name = solver.to_string_lossy();
    if let Some(algorithm) = Provable::named(&name) {
        return Ok(algorithm);
    }
    let cause = if problem.built_in(&name).is_some() {
        "it moves one player at a time, so it is not written over sets of cells"
    } else if solver.exists() || name.contains(['.', '/']) {
        NO_PROGRAMS
    } else {
        let solvers = problem.solvers.iter().map(|solver| solver.name);
        let choices = solvers
            .filter(|name| Provable::named(name).is_some())
            .chain(["a mistake from `boardfuzz list maze`"]);
        return Err(Error::Unknown {
            what: "solver",
            name: name.into_owned(),
            choices: choices.map(str::to_owned).collect(),
        });
    };
    let to_fuzz = format!("maze {}", os::command_line([&name]));
    Err(cannot_prove(&name, cause, &to_fuzz))
}

fn cannot_prove(subject: &str, cause: &str, to_fuzz: &str) -> Error {
    Error::CannotProve {
        subject: subject.to_owned(),
        cause: format!(
            "{cause}. To try every input up to size N, run `boardfuzz fuzz {to_fuzz} --exhaustive N`"
        ),
    }
}
