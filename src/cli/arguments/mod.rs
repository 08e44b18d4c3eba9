//! Arguments that several commands share, and the problems, solvers and inputs that they name.

mod casting;
pub(super) mod derived;
pub(super) mod fix;
pub(super) mod input;
pub(super) mod operands;
pub(super) mod problem;
pub(super) mod programs;
mod tool_flags;
pub(super) mod values;

use std::path::PathBuf;

use clap::Args;

use super::output::terminal;
use crate::campaign::fresh_seed;
use crate::corpus::Corpus;
use crate::os::IS_WINDOWS;

/// It goes into commands, and the command prompt takes `/found` for a switch.
const DEFAULT_CORPUS: &str = if IS_WINDOWS {
    r"corpus\found"
} else {
    "corpus/found"
};

#[derive(Args)]
pub(super) struct CorpusOption {
    /// The folder of saved cases
    #[arg(
        long,
        value_name = "DIR",
        default_value = DEFAULT_CORPUS,
        global = true
    )]
    pub corpus: PathBuf,
}

impl CorpusOption {
    pub fn open(&self) -> Corpus {
        Corpus::new(&self.corpus)
    }
}

pub(super) fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        terminal::note(format!("seed {seed}"));
        seed
    })
}
