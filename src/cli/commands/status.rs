//! `boardfuzz status`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::campaign::status::survey;
use crate::cli::output::{json, status, terminal};
use crate::session::Ending;

/// Show campaigns, running or ended, added up over their shards
///
/// Exits 0 if every campaign could be read, whatever it found.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  boardfuzz status night\n  boardfuzz status shard-0 shard-1 --json"
)]
pub struct Arguments {
    /// Campaign folders, or folders that hold them
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

pub fn run(arguments: Arguments) -> Result<Ending> {
    let (campaigns, mut errors) = survey(&arguments.folders);
    if arguments.json {
        terminal::json(&json::Status::new(&campaigns, &errors));
    } else {
        campaigns.iter().for_each(status::print);
    }
    // The last error is the command's own, and gives it its exit status.
    let last = errors.pop();
    errors.iter().for_each(terminal::error);
    last.map_or(Ok(Ending::Agreed), Err)
}
