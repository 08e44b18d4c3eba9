//! `boardfuzz trace`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use crate::base::error::{Error, Result};
use crate::cli::output::screen::Detail;
use crate::cli::output::trace::{page, view};
use crate::cli::output::{evidence, finding, fix, terminal};
use crate::cli::start::session;
use crate::session::trace::Traced;
use crate::session::{Ending, Options};

/// Play an input or a saved case by the rules, step by step
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A puzzle's name or number, or a saved case
    #[arg(value_name = "PUZZLE|CASE.json")]
    subject: PathBuf,
    /// The puzzle's input [default: standard input]
    file: Option<PathBuf>,
    /// Show these turns or seconds: 7, 10-20, 990- or all [default: the start and the end]
    #[arg(long, value_name = "RANGE", value_parser = range)]
    turns: Option<RangeInclusive<u32>>,
    /// One line a move, to diff: TURN PIECE ROW COLUMN DIRECTION : STACK, or the maze's cells within reach
    #[arg(long)]
    plain: bool,
    /// Mark where this known mistake departs from the rules [default: a saved case's diagnosis]
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,
    /// Write a self-contained page that plays the case
    #[arg(long, value_name = "FILE", conflicts_with_all = ["plain", "turns"])]
    html: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz trace corpus/found/maze-0123456789abcdef.json --html case.html
  boardfuzz trace stacking game.txt --turns 40-45
  boardfuzz trace stacking game.txt --plain | diff - my-debug-prints.txt";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let Traced {
        problem,
        input,
        record,
        mistake,
        trace,
    } = session(Options::default(), Detail::Short).trace(
        &arguments.subject,
        arguments.file.as_deref(),
        arguments.mistake.as_deref(),
    )?;

    let last = trace.frames.last().map_or(0, |frame| frame.time);
    if arguments
        .turns
        .as_ref()
        .is_some_and(|turns| *turns.start() > last)
    {
        return Err(Error::Usage(format!(
            "--turns starts after the last {}, which is {last}",
            trace.unit()
        )));
    }
    if let Some(file) = &arguments.html {
        let is_the_page = |source: &PathBuf| {
            source
                .canonicalize()
                .is_ok_and(|source| file.canonicalize().is_ok_and(|file| file == source))
        };
        if arguments
            .file
            .iter()
            .chain(record.as_ref().map(|_| &arguments.subject))
            .any(is_the_page)
        {
            return Err(Error::Usage(format!(
                "--html would overwrite the input, {}",
                file.display()
            )));
        }
        let page = page::render(problem, &input, &trace, record.as_ref(), mistake.as_ref());
        std::fs::write(file, page).map_err(Error::io("write", file))?;
        terminal::note(format!("wrote {}", file.display()));
    } else if arguments.plain {
        view::plain(&trace, arguments.turns);
    } else {
        view::whole(&trace, arguments.turns);
        if let Some(mistake) =
            mistake.filter(|_| arguments.mistake.is_some() && trace.departure.is_none())
        {
            terminal::say(format!(
                "`{}` follows the rules on this input",
                mistake.name
            ));
        }
        if let Some(record) = record.filter(|record| record.solver.is_some()) {
            terminal::say("");
            evidence::outputs(record.smallest(), problem.leniency);
            finding::explanation(problem, &record);
            fix::saved_with(&record);
        }
    }
    Ok(Ending::Agreed)
}

fn range(text: &str) -> Result<RangeInclusive<u32>, String> {
    let text = if text == "all" {
        "-".to_owned()
    } else {
        text.replace("..", "-")
    };
    let (first, last) = text.split_once('-').unwrap_or((&text, &text));
    let bound = |word: &str, open: u32| {
        if word.is_empty() {
            Some(open)
        } else {
            word.parse().ok()
        }
    };
    let range = bound(first, 1)
        .zip(bound(last, u32::MAX))
        .map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "expected 7, 10-20, 990- or all".to_owned())
}
