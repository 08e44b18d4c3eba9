//! `boardfuzz solve`

use std::path::PathBuf;

use clap::Args;

use super::options::ProgramOptions;
use super::problem;
use super::{Exit, input, terminal};
use crate::error::Result;

use crate::outcome::RunMode;
use crate::stop::Stop;

/// Answer one judge input
#[derive(Args)]
#[command(
    after_help = "Examples:\n  boardfuzz solve maze board.txt\n  boardfuzz gen 17837 --seed 1 | boardfuzz solve 17837 --solver my.py"
)]
pub(super) struct Arguments {
    /// A puzzle's name or number, or a problem folder
    puzzle: PathBuf,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// A built-in name, a source file or an executable [default: reference]
    #[arg(long, conflicts_with = "command")]
    solver: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    programs: ProgramOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    // Until the input is read, Ctrl-C must end the process as it always does.
    let problem = problem::named(&arguments.puzzle, &arguments.programs, &Stop::default())?;
    let puzzle = &*problem;
    let input = input::read(puzzle, arguments.file.as_deref())?;
    let stop = super::stop_on_signals()?;
    let solver = arguments.programs.solvers(puzzle, arguments.solver.as_slice(), &stop)?.pop();
    let (output, fault) = match &solver {
        Some(solver) => {
            solver.run(&input, RunMode::Cold).map(|outcome| (outcome.output, outcome.fault))?
        }
        None => (puzzle.oracle.answer(&input)?, None),
    };
    if arguments.json {
        let (kind, detail) = fault.as_ref().map(|fault| (fault.kind(), fault.to_string())).unzip();
        terminal::json(
            &serde_json::json!({"puzzle": puzzle.name.as_str(), "output": output.trim_end(), "kind": kind, "detail": detail}),
        );
    } else if !output.is_empty() {
        terminal::data(&format!("{}\n", output.trim_end()));
    }
    let Some(fault) = fault else { return Ok(Exit::Agreed) };
    terminal::error(format!("{}: {fault}", fault.kind()));
    Ok(Exit::Disagreed)
}
