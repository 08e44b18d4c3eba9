//! `boardfuzz solve`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::base::stop::Stop;
use crate::cli::arguments::programs::ProgramOptions;
use crate::cli::arguments::{input, problem};
use crate::cli::output::{json, terminal};
use crate::cli::{Exit, stop_on_signals};
use crate::program::Program;
use crate::program::outcome::{Fault, Outcome, RunMode};

/// Answer one judge input
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A puzzle's name or number, or a problem folder
    puzzle: PathBuf,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// A built-in name, a source file or an executable [default: reference]
    #[arg(long, conflicts_with = "command")]
    solver: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    programs: ProgramOptions,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz solve maze board.txt
  boardfuzz gen 17837 --seed 1 | boardfuzz solve 17837 --solver my.py";

pub fn run(arguments: Arguments) -> Result<Exit> {
    // Until the input is read, Ctrl-C must end the process as it always does.
    let problem = problem::named(&arguments.puzzle, &arguments.programs, &Stop::default())?;
    let input = input::read(&problem, arguments.file.as_deref())?;
    let stop = stop_on_signals()?;
    let solver = arguments
        .programs
        .solvers(
            &problem,
            arguments.solver.as_slice(),
            Program::from_file,
            &stop,
        )?
        .pop();
    let Outcome { output, fault, .. } = match &solver {
        Some(solver) => solver.run(&input, RunMode::Cold)?,
        None => Outcome::answer(problem.oracle.answer(&input)?),
    };
    if arguments.json {
        terminal::json(&json::Solve {
            puzzle: &problem.name,
            output: output.trim_end(),
            kind: fault.as_ref().map(Fault::kind),
            detail: fault.as_ref().map(Fault::to_string),
        });
    } else if !output.is_empty() {
        terminal::data(&format!("{}\n", output.trim_end()));
    }
    let Some(fault) = fault else {
        return Ok(Exit::Agreed);
    };
    terminal::error(format!("{}: {fault}", fault.kind()));
    Ok(Exit::Disagreed)
}
