//! `boardfuzz status`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::campaign::status::survey;
use crate::cli::Exit;
use crate::cli::output::{json, status, terminal};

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

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (campaigns, errors) = survey(&arguments.folders);
    if arguments.json {
        terminal::json(&json::Status::new(&campaigns, &errors));
    } else {
        campaigns.iter().for_each(status::print);
    }
    errors.iter().for_each(terminal::error);
    Ok(if errors.is_empty() {
        Exit::Agreed
    } else {
        Exit::NotJudged
    })
}
