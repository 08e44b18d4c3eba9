//! `boardfuzz new`

use std::fs;
use std::path::PathBuf;

use clap::Args;
use include_dir::{Dir, include_dir};

use crate::base::error::{Error, Result};
use crate::cli::Exit;
use crate::cli::output::terminal;
use crate::os;

static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/examples/problems/max-subarray");

/// Write a small working problem folder to start from
#[derive(Args)]
#[command(
    after_help = "Example:\n  boardfuzz new my-problem && boardfuzz fuzz my-problem my-problem/rejected.py"
)]
pub struct Arguments {
    /// A new or empty folder
    dir: PathBuf,
}

pub fn run(Arguments { dir }: Arguments) -> Result<Exit> {
    fs::create_dir_all(&dir).map_err(Error::io("create", &dir))?;
    if fs::read_dir(&dir)
        .map_err(Error::io("read", &dir))?
        .next()
        .is_some()
    {
        return Err(Error::Usage(format!(
            "{} is not empty, so nothing was written",
            dir.display()
        )));
    }
    for file in TEMPLATE.files() {
        let path = dir.join(file.path());
        fs::write(&path, file.contents()).map_err(Error::io("write", &path))?;
        terminal::say(path.display());
    }
    // With a slash, a folder called `maze` is not taken for the puzzle.
    let words = [dir.join(""), dir.join("rejected.py")].map(|path| path.display().to_string());
    terminal::say(format!(
        "\ntry it: boardfuzz fuzz {}",
        os::command_line(words)
    ));
    Ok(Exit::Agreed)
}
