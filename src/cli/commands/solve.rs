//! `boardfuzz solve`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::cli::flags::programs::ProgramFlags;
use crate::cli::output::screen::Detail;
use crate::cli::output::{json, terminal};
use crate::cli::start::{session, stop_on_signals};
use crate::program::outcome::{Fault, Outcome};
use crate::session::Ending;

/// Answer one judge input
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A puzzle's name or number, a problem folder, or a solver that has its files beside it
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
    programs: ProgramFlags,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz solve maze board.txt
  boardfuzz gen 17837 --seed 1 | boardfuzz solve 17837 --solver my.py";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let session = session(
        arguments.programs.options(),
        Detail::of(arguments.json, false),
    );
    let problem = session.problem(&arguments.puzzle)?;
    let input = session.read_input(&problem, arguments.file.as_deref())?;
    stop_on_signals(&session)?;
    let Outcome { output, fault, .. } =
        session.solve(&problem, arguments.solver.as_deref(), &input)?;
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
        return Ok(Ending::Agreed);
    };
    terminal::error(format!("{}: {fault}", fault.kind()));
    Ok(Ending::Disagreed)
}
