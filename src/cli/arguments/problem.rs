//! The problem that arguments name: a built-in puzzle, a problem folder, or loose programs.

use std::path::{Path, PathBuf};

use std::sync::Arc;

use clap::Args;

use super::programs::ProgramOptions;
use crate::error::{Error, Result};
use crate::folder::{self, Layout};
use crate::problem::Problem;
use crate::puzzles;
use crate::stop::Stop;

#[derive(Args, Default)]
#[command(next_help_heading = "A problem with no folder")]
pub struct LooseFiles {
    /// The program whose answers are right
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Prints an input, given a seed as its first argument; may be repeated
    #[arg(long, value_name = "FILE", requires = "reference")]
    pub generator: Vec<PathBuf>,
    /// Describes the input; then no generator or validator is needed
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
    /// Exits with 0 only on a legal input; lets findings be shrunk
    #[arg(long, value_name = "FILE", requires = "reference")]
    pub validator: Option<PathBuf>,
    /// Takes input, output and answer files; exits with 0 to accept, 1 or 2 to reject
    #[arg(long, value_name = "FILE", requires = "reference")]
    checker: Option<PathBuf>,
}

/// A built-in name wins over a folder of the same name.
pub fn named(name: &Path, programs: &ProgramOptions, stop: &Stop) -> Result<Arc<Problem>> {
    named_and_described(name, None, programs, stop)
}

/// `format` takes the place of a folder's own description.
pub fn named_and_described(
    name: &Path,
    format: Option<&Path>,
    programs: &ProgramOptions,
    stop: &Stop,
) -> Result<Arc<Problem>> {
    let text = name.to_string_lossy();
    match puzzles::find(&text) {
        Ok(_) if format.is_some() => Err(Error::Usage(format!(
            "{text} is built in, and takes no --format"
        ))),
        Ok(problem) => Ok(Arc::clone(problem)),
        Err(_) if name.is_dir() => load(
            Layout::of_folder(name)?,
            format,
            vec![format!("--problem={text}")],
            programs,
            stop,
        ),
        Err(_) if text.contains(['.', '/']) => Err(Error::Usage(format!(
            "{text} is neither a puzzle nor an existing folder or file"
        ))),
        Err(unknown) => Err(unknown),
    }
}

impl LooseFiles {
    /// `None` if no reference is named.
    pub fn problem(&self, programs: &ProgramOptions, stop: &Stop) -> Result<Option<Arc<Problem>>> {
        let Some(reference) = &self.reference else {
            return Ok(None);
        };
        let mut flags = vec![format!("--reference={}", reference.display())];
        flags.extend(
            self.validator
                .iter()
                .map(|path| format!("--validator={}", path.display())),
        );
        flags.extend(
            self.checker
                .iter()
                .map(|path| format!("--checker={}", path.display())),
        );
        let mut layout = Layout::of_files(reference, &self.generator);
        layout.validator.clone_from(&self.validator);
        layout.checker.clone_from(&self.checker);
        load(layout, self.format.as_deref(), flags, programs, stop).map(Some)
    }
}

fn load(
    mut layout: Layout,
    format: Option<&Path>,
    mut flags: Vec<String>,
    programs: &ProgramOptions,
    stop: &Stop,
) -> Result<Arc<Problem>> {
    if let Some(path) = format {
        flags.push(format!("--format={}", path.display()));
        layout.description = Some(path.to_owned());
    }
    flags.extend(
        programs
            .testlib
            .iter()
            .map(|path| format!("--testlib={}", path.display())),
    );
    let settings = programs.settings(&layout.metadata.judge, stop)?;
    folder::load(layout, flags, settings).map(Arc::new)
}
