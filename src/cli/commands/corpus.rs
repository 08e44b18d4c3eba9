//! `boardfuzz corpus`

use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::base::error::Result;
use crate::base::text::counted;
use crate::cli::flags::CorpusFlag;
use crate::cli::output::screen::Detail;
use crate::cli::output::{json, terminal};
use crate::cli::start::session;
use crate::session::corpus::CorpusWork;
use crate::session::{Ending, Options};

/// List, add, merge and export saved cases
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    corpus: CorpusFlag,
    /// Print one JSON document
    #[arg(long, global = true)]
    pub json: bool,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz corpus list
  boardfuzz corpus add maze tricky.txt
  boardfuzz corpus merge node1/found node2/found
  boardfuzz corpus export test --puzzle maze && oj test -c ./a.out";

#[derive(Subcommand)]
enum Action {
    /// Show one line for each saved case
    List,
    /// Save your own inputs, which `fuzz` then runs first
    Add {
        /// A puzzle's name or number, or a problem folder
        puzzle: PathBuf,
        /// Judge inputs [default: standard input]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// testlib.h, or its folder, for a problem folder's programs
        #[arg(long, value_name = "PATH", env = "BOARDFUZZ_TESTLIB")]
        testlib: Option<PathBuf>,
    },
    /// Copy in the cases of other corpora or campaigns, without duplicates
    Merge {
        /// Corpora or campaigns
        #[arg(value_name = "DIR", required = true)]
        folders: Vec<PathBuf>,
    },
    /// Write NAME.in and NAME.out pairs, as `oj test` reads them
    Export {
        /// The folder to write them to
        out_dir: PathBuf,
        /// Only this puzzle's cases, by the name that `corpus list` shows
        #[arg(long)]
        puzzle: Option<String>,
    },
    /// Work out the built-in known cases afresh and write them to OUT_DIR/PUZZLE/
    Regenerate {
        /// The folder to write them to
        out_dir: PathBuf,
    },
}

pub fn run(arguments: Arguments) -> Result<Ending> {
    let mut options = Options::default();
    if let Action::Add { testlib, .. } = &arguments.action {
        options.testlib.clone_from(testlib);
    }
    let session = session(options, Detail::of(arguments.json, false));
    let mut work = CorpusWork::new(&session, arguments.corpus.open());
    let (verb, done) = match &arguments.action {
        Action::List => {
            work.list();
            ("in the corpus", Ok(()))
        }
        Action::Add { puzzle, files, .. } => ("added", work.add(puzzle, files)),
        Action::Merge { folders } => ("merged", work.merge(folders)),
        Action::Export { out_dir, puzzle } => ("exported", work.export(out_dir, puzzle.as_deref())),
        Action::Regenerate { out_dir } => ("written", work.regenerate(out_dir)),
    };
    if done.is_ok() && !arguments.json {
        terminal::note(format!("{} {verb}", counted(work.cases, "case")));
    }
    let done = done.and(work.finish());
    if arguments.json {
        json::CASES.finish(&json::CorpusCounts {
            count: work.cases,
            skipped: work.skipped,
            error: json::error_text(done.as_ref().err()),
        });
    }
    done.map(|()| Ending::Agreed)
}
