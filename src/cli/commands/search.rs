//! `boardfuzz search`

use clap::{Args, value_parser};

use crate::base::error::Result;
use crate::cli::output::screen::Detail;
use crate::cli::output::terminal;
use crate::cli::start::session;
use crate::puzzles::stacking::search::Target;
use crate::session::{Ending, Options};

/// Find a stacking game that ends on an exact turn, and print it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// stacking or stacking-bottom, by name or number
    puzzle: String,
    /// The turn on which four pieces first meet; above 1000 the answer is -1
    #[arg(long, value_parser = value_parser!(u32).range(1..=2000))]
    turn: u32,
    /// The very last move of that turn must end the game
    #[arg(long)]
    last_move: bool,
    /// Each seed finds another game [default: a new one, shown on standard error]
    #[arg(long)]
    seed: Option<u64>,
    /// Give up after this many games
    #[arg(long, value_name = "N", default_value_t = 5_000_000)]
    evaluations: u64,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz search stacking --turn 1000
  boardfuzz search 17780 --turn 1001 --last-move --seed 2";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let target = Target {
        turn: arguments.turn,
        on_last_move: arguments.last_move,
    };
    let session = session(Options::default(), Detail::Short);
    terminal::data(&session.search(
        &arguments.puzzle,
        target,
        arguments.seed,
        arguments.evaluations,
    )?);
    Ok(Ending::Agreed)
}
