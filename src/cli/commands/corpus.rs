//! `boardfuzz corpus`

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use crate::base::error::{Error, Result};
use crate::base::stop::Stop;
use crate::cli::Exit;
use crate::cli::arguments::programs::ProgramOptions;
use crate::cli::arguments::{CorpusOption, input, problem};
use crate::cli::output::cases::Listing;
use crate::cli::output::terminal;
use crate::corpus::{Added, CaseId, Corpus, Record, records_in};
use crate::judge::Case;
use crate::problem::{Origin, Problem};
use crate::puzzles::{self, PUZZLES, Puzzle, known};
use crate::session::export::Pair;

/// List, add, merge and export saved cases
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    corpus: CorpusOption,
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

pub fn run(arguments: Arguments) -> Result<Exit> {
    let corpus = arguments.corpus.open();
    if matches!(arguments.action, Action::List | Action::Export { .. })
        && !arguments.corpus.corpus.exists()
    {
        terminal::warning(format!(
            "{} does not exist yet",
            arguments.corpus.corpus.display()
        ));
    }
    let mut listing = Listing::start(arguments.json);
    let (verb, done) = match &arguments.action {
        Action::List => ("in the corpus", list(&corpus, &mut listing)),
        Action::Add {
            puzzle,
            files,
            testlib,
        } => {
            let problem = problem::named(
                puzzle,
                &ProgramOptions::for_helpers(testlib.clone()),
                &Stop::default(),
            );
            (
                "added",
                problem.and_then(|problem| add(&corpus, &problem, files, &mut listing)),
            )
        }
        Action::Merge { folders } => ("merged", merge(&corpus, folders, &mut listing)),
        Action::Export { out_dir, puzzle } => (
            "exported",
            export(&corpus, out_dir, puzzle.as_deref(), &mut listing),
        ),
        Action::Regenerate { out_dir } => ("written", regenerate(out_dir, &mut listing)),
    };
    listing.finish(verb, done).map(|()| Exit::Agreed)
}

fn list(corpus: &Corpus, listing: &mut Listing) -> Result<()> {
    for entry in corpus.records() {
        if let Some((path, record)) = listing.or_skip(entry) {
            listing.show(&path, &record);
        }
    }
    Ok(())
}

fn add(corpus: &Corpus, problem: &Problem, files: &[PathBuf], listing: &mut Listing) -> Result<()> {
    let read = |file: &Path| {
        let (text, name) = input::read_text(Some(file), problem.largest_input)?;
        let case = problem
            .inputs
            .read_legal(&text)
            .and_then(|input| Case::new(problem, input, Origin::Given).answered(problem));
        let case = case.map_err(|error| error.at(&name))?;
        Ok(Record::plain(
            problem,
            CaseId {
                name: Some(name),
                ..CaseId::default()
            },
            &case,
        ))
    };
    let stdin = [PathBuf::from("-")];
    for file in if files.is_empty() { &stdin[..] } else { files } {
        let Some(record) = listing.or_skip(read(file)) else {
            continue;
        };
        corpus.add(&record)?;
        listing.show(&corpus.path_of(&record), &record);
    }
    Ok(())
}

fn merge(corpus: &Corpus, folders: &[PathBuf], listing: &mut Listing) -> Result<()> {
    for entry in folders.iter().flat_map(|folder| records_in(folder)) {
        let Some((_, record)) = listing.or_skip(entry) else {
            continue;
        };
        if corpus.add(&record)? != Added::AlreadyThere {
            listing.show(&corpus.path_of(&record), &record);
        }
    }
    Ok(())
}

fn export(corpus: &Corpus, folder: &Path, only: Option<&str>, listing: &mut Listing) -> Result<()> {
    // A problem folder's cases go by a name that no register knows.
    let only = only.map(|name| puzzles::find(name).map_or(name, |puzzle| puzzle.name.as_str()));
    fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
    let mut exported = BTreeSet::new();
    for entry in corpus.records() {
        let is_wanted = |(_, record): &(_, Record)| only.is_none_or(|only| only == record.puzzle);
        let Some((path, record)) = listing.or_skip(entry).filter(is_wanted) else {
            continue;
        };
        let Some(pair) =
            listing.or_skip(Pair::of(&record).map_err(|error| error.at(path.display())))
        else {
            continue;
        };
        listing.show(&pair.write(&folder.join(record.file_stem()))?, &record);
        exported.insert(record.puzzle);
    }
    if exported.len() > 1 {
        terminal::warning(
            "these cases are of several puzzles, and no one program passes them all; choose with --puzzle",
        );
    }
    match only.filter(|_| exported.is_empty()) {
        Some(puzzle) => Err(Error::NothingFound(format!(
            "the corpus holds no case of `{puzzle}`"
        ))),
        None => Ok(()),
    }
}

fn regenerate(folder: &Path, listing: &mut Listing) -> Result<()> {
    for Puzzle { problem, .. } in PUZZLES.iter() {
        for (path, record) in known::regenerate(problem, &folder.join(&problem.name))? {
            listing.show(&path, &record);
        }
    }
    Ok(())
}
