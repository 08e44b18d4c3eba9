//! The flags that several commands take, and the session's options that they set.

pub(super) mod problem;
pub(super) mod programs;
pub(super) mod tools;
pub(super) mod values;

use std::path::PathBuf;

use clap::Args;

use crate::corpus::Corpus;
use crate::os::IS_WINDOWS;
use crate::repair::DEFAULT_BUDGET;

/// The path goes into commands, and Windows's command prompt takes `/found` for a switch.
pub(super) const DEFAULT_CORPUS: &str = if IS_WINDOWS {
    r"corpus\found"
} else {
    "corpus/found"
};

#[derive(Args)]
pub(super) struct CorpusFlag {
    /// The folder of saved cases
    #[arg(long, value_name = "DIR", default_value = DEFAULT_CORPUS, global = true)]
    corpus: PathBuf,
}

impl CorpusFlag {
    pub fn open(&self) -> Corpus {
        Corpus::new(&self.corpus)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Fixing")]
pub(super) struct FixFlags {
    /// After a finding, look for a small change to the source that fixes it
    #[arg(long)]
    fix: bool,
    /// Give up on a fix after about this many runs on small cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET, requires = "fix")]
    fix_budget: u64,
}

impl FixFlags {
    pub fn budget(&self) -> Option<u64> {
        self.fix.then_some(self.fix_budget)
    }
}
