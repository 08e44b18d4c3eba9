//! `boardfuzz new`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::Result;
use crate::cli::output::terminal;
use crate::os;
use crate::session::{Ending, template};

/// Write a small working problem folder to start from
#[derive(Args)]
#[command(
    after_help = "Example:\n  boardfuzz new my-problem && boardfuzz fuzz my-problem my-problem/rejected.py"
)]
pub struct Arguments {
    /// A new or empty folder
    dir: PathBuf,
}

pub fn run(Arguments { dir }: Arguments) -> Result<Ending> {
    for path in template::write(&dir)? {
        terminal::say(path.display());
    }
    // With a slash, a folder called `maze` is not taken for the puzzle.
    let words = [dir.join(""), dir.join("rejected.py")].map(|path| path.display().to_string());
    terminal::say(format!(
        "\ntry it: boardfuzz fuzz {}",
        os::command_line(words)
    ));
    Ok(Ending::Agreed)
}
