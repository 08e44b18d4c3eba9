//! The puzzle that arguments name: a built-in one, a problem folder, or loose programs.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use clap::Args;

use super::options::ProgramOptions;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::puzzles;
use crate::puzzles::folder::{FolderPuzzle, Layout};
use crate::stop::Stop;

pub(super) enum Problem {
    BuiltIn(&'static dyn Puzzle),
    Loaded(Box<FolderPuzzle>),
}

impl Deref for Problem {
    type Target = dyn Puzzle;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::BuiltIn(puzzle) => *puzzle,
            Self::Loaded(puzzle) => &**puzzle,
        }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "A problem with no folder")]
pub(super) struct LooseFiles {
    /// The program whose answers are right
    #[arg(long, value_name = "FILE")]
    pub reference: Option<PathBuf>,
    /// Prints an input, given a seed as its first argument; may be repeated
    #[arg(long, value_name = "FILE", requires = "reference")]
    pub generator: Vec<PathBuf>,
    /// Exits with 0 only on a legal input; lets findings be shrunk
    #[arg(long, value_name = "FILE", requires = "reference")]
    validator: Option<PathBuf>,
    /// Takes input, output and answer files; exits with 0 to accept, 1 or 2 to reject
    #[arg(long, value_name = "FILE", requires = "reference")]
    checker: Option<PathBuf>,
}

impl Problem {
    /// A built-in name wins over a folder of the same name.
    pub fn named(name: &Path, programs: &ProgramOptions, stop: &Stop) -> Result<Self> {
        let text = name.to_string_lossy();
        match puzzles::find(&text) {
            Ok(puzzle) => Ok(Self::BuiltIn(puzzle)),
            Err(_) if name.is_dir() => Self::load(
                Layout::of_folder(name)?,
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

    pub fn of_files(
        files: &LooseFiles,
        programs: &ProgramOptions,
        stop: &Stop,
    ) -> Result<Option<Self>> {
        let Some(reference) = &files.reference else { return Ok(None) };
        let (validator, checker) = (files.validator.clone(), files.checker.clone());
        let parts =
            [("reference", &files.reference), ("validator", &validator), ("checker", &checker)];
        let options = parts
            .iter()
            .filter_map(|(flag, path)| Some(format!("--{flag}={}", path.as_ref()?.display())))
            .collect();
        let layout = Layout { validator, checker, ..Layout::of_files(reference, &files.generator) };
        Self::load(layout, options, programs, stop).map(Some)
    }

    fn load(
        layout: Layout,
        mut options: Vec<String>,
        programs: &ProgramOptions,
        stop: &Stop,
    ) -> Result<Self> {
        options.extend(programs.testlib.iter().map(|path| format!("--testlib={}", path.display())));
        let settings = programs.settings(layout.limits, stop)?;
        Ok(Self::Loaded(Box::new(FolderPuzzle::load(layout, options, settings)?)))
    }
}
