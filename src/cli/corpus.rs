//! `boardfuzz corpus`

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;

use super::json_stream::JsonStream;
use super::options::{CorpusOption, ProgramOptions};
use super::problem;
use super::{Exit, input, terminal};
use crate::corpus::{Added, Corpus, Evidence, Origin, Record, records_in};
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::problem::Problem;
use crate::puzzles::{self, PUZZLES, known};
use crate::stop::Stop;
use crate::store;
use crate::text::counted;

/// List, add, merge and export saved cases
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    corpus: CorpusOption,
    /// Print one JSON document
    #[arg(long, global = true)]
    json: bool,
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
        #[arg(value_name = "DIR", required = true)]
        folders: Vec<PathBuf>,
    },
    /// Write NAME.in and NAME.out pairs, as `oj test` reads them
    Export {
        out_dir: PathBuf,
        /// Only this puzzle's cases, by the name that `corpus list` shows
        #[arg(long)]
        puzzle: Option<String>,
    },
    /// Work out the built-in known cases afresh and write them to OUT_DIR/PUZZLE/
    Regenerate { out_dir: PathBuf },
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let corpus = arguments.corpus.open();
    if matches!(arguments.action, Action::List | Action::Export { .. })
        && !arguments.corpus.corpus.exists()
    {
        terminal::warning(format!("{} does not exist yet", arguments.corpus.corpus.display()));
    }
    let json = arguments.json.then(|| JsonStream::start("cases"));
    let mut listing = Listing { json, shown: 0, skipped: 0 };
    let (verb, done) = match &arguments.action {
        Action::List => ("in the corpus", list(&corpus, &mut listing)),
        Action::Add { puzzle, files, testlib } => {
            let problem = problem::named(
                puzzle,
                &ProgramOptions::for_helpers(testlib.clone()),
                &Stop::default(),
            );
            ("added", problem.and_then(|problem| add(&corpus, &*problem, files, &mut listing)))
        }
        Action::Merge { folders } => ("merged", merge(&corpus, folders, &mut listing)),
        Action::Export { out_dir, puzzle } => {
            ("exported", export(&corpus, out_dir, puzzle.as_deref(), &mut listing))
        }
        Action::Regenerate { out_dir } => ("written", regenerate(out_dir, &mut listing)),
    };
    match listing.json {
        Some(json) => json.finish(&json!({"count": listing.shown, "skipped": listing.skipped})),
        None if done.is_ok() => {
            terminal::note(format!("{} {verb}", counted(listing.shown, "case")))
        }
        None => {}
    }
    done.map(|()| if listing.skipped > 0 { Exit::NotJudged } else { Exit::Agreed })
}

/// The cases that an action dealt with, shown as it goes.
struct Listing {
    json: Option<JsonStream>,
    shown: u64,
    skipped: u64,
}

impl Listing {
    fn show(&mut self, path: &Path, record: &Record) {
        self.shown += 1;
        let Record { puzzle, solver, kind, .. } = record;
        if let Some(json) = &mut self.json {
            let case = record.smallest();
            json.push(&json!({
                "file": path.to_string_lossy(), "puzzle": puzzle, "solver": solver, "kind": kind,
                "input": case.input, "expected": case.expected, "actual": case.actual,
                "diagnosis": record.diagnosis(),
            }));
            return;
        }
        let kind = kind.map(|kind| kind.to_string());
        let path = path.to_string_lossy();
        let columns =
            [Some(&*path), Some(puzzle), kind.as_deref(), solver.as_deref(), record.diagnosis()];
        terminal::say(
            columns.into_iter().flatten().collect::<Vec<_>>().join("  ").replace('\n', "\\n"),
        );
    }

    /// One bad file does not stop the rest.
    fn or_skip<T>(&mut self, result: Result<T>) -> Option<T> {
        let skip = |error: &Error| {
            terminal::error(format!("skipped: {error}"));
            self.skipped += 1;
        };
        result.inspect_err(skip).ok()
    }
}

fn list(corpus: &Corpus, listing: &mut Listing) -> Result<()> {
    for entry in corpus.records() {
        listing.or_skip(entry).inspect(|(path, record)| listing.show(path, record));
    }
    Ok(())
}

fn add(corpus: &Corpus, puzzle: &Problem, files: &[PathBuf], listing: &mut Listing) -> Result<()> {
    let read = |file: &Path| {
        let (text, name) = input::read_text(Some(file), puzzle.largest_input)?;
        let case = puzzle.inputs.read_legal(&text).and_then(|input| Case::answered(puzzle, input));
        let case = case.map_err(|error| error.at(&name))?;
        Ok(Record::plain(puzzle, Origin { name: Some(name), ..Origin::default() }, &case))
    };
    let stdin = [PathBuf::from("-")];
    for file in if files.is_empty() { &stdin[..] } else { files } {
        let Some(record) = listing.or_skip(read(file)) else { continue };
        corpus.add(&record)?;
        listing.show(&corpus.path_of(&record), &record);
    }
    Ok(())
}

fn merge(corpus: &Corpus, folders: &[PathBuf], listing: &mut Listing) -> Result<()> {
    for entry in folders.iter().flat_map(|folder| records_in(folder)) {
        let Some((_, record)) = listing.or_skip(entry) else { continue };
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
        let Some((path, record)) = listing.or_skip(entry).filter(is_wanted) else { continue };
        let Some(case) =
            listing.or_skip(checked(&record).map_err(|error| error.at(path.display())))
        else {
            continue;
        };
        let stem = folder.join(record.file_stem());
        for (extension, text) in [("in", case.input), ("out", case.expected + "\n")] {
            let path = stem.with_extension(extension);
            fs::write(&path, text).map_err(Error::io("write", &path))?;
        }
        listing.show(&stem.with_extension("in"), &record);
        exported.insert(record.puzzle);
    }
    if exported.len() > 1 {
        terminal::warning(
            "these cases are of several puzzles, and no one program passes them all; choose with --puzzle",
        );
    }
    match only.filter(|_| exported.is_empty()) {
        Some(puzzle) => Err(Error::NothingFound(format!("the corpus holds no case of `{puzzle}`"))),
        None => Ok(()),
    }
}

/// The smallest form, answered afresh where the reference is at hand.
fn checked(record: &Record) -> Result<Case> {
    let Evidence { input, expected, .. } = record.smallest().clone();
    match puzzles::find(&record.puzzle) {
        Ok(puzzle) => Case::answered(puzzle, puzzle.inputs.read_legal(&input)?),
        Err(_) => Ok(Case { input, expected }),
    }
}

fn regenerate(folder: &Path, listing: &mut Listing) -> Result<()> {
    for entry in PUZZLES.iter() {
        let folder = folder.join(entry.problem.name.as_str());
        let files = known::derive(&entry.problem)?;
        for (name, record) in &files {
            store::write_json(&folder.join(name), record)?;
            listing.show(&folder.join(name), record);
        }
        // Only an outdated known case is removed, never a finding or any other file.
        for (path, record) in records_in(&folder).flatten() {
            let is_numbered =
                path.file_name().is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit());
            if is_numbered
                && record.solver.is_none()
                && !files.iter().any(|(name, _)| path.ends_with(name))
            {
                fs::remove_file(&path).map_err(Error::io("remove", &path))?;
            }
        }
    }
    Ok(())
}
