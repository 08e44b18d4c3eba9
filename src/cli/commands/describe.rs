//! `boardfuzz describe`

use std::path::PathBuf;

use clap::Args;

use crate::base::error::{Error, Result};
use crate::cli::flags::tools::ToolFlags;
use crate::cli::output::terminal;
use crate::cli::start::stoppable_session;
use crate::package::{GeneratorCommand, Parts};
use crate::session::describe::Described;
use crate::session::{Ending, Options};

/// Print the description that `fuzz` makes cases from, to correct and keep
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A problem folder, or a solver or its folder, where the files are found as by `fuzz`
    #[arg(default_value = ".", conflicts_with_all = ["statement", "samples", "validator", "generator"])]
    path: PathBuf,
    /// The problem's text, as pasted from a browser or saved as text, Markdown, LaTeX or HTML
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Holds the samples, as NAME.in [default: `test` beside the statement]
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Exits with 0 only on a legal input, or is a .ctd file
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// Prints an input, and may be given arguments, as in 'gen.cpp -n 30'. May be repeated
    #[arg(long, value_name = "FILE")]
    generator: Vec<PathBuf>,
    #[command(flatten)]
    tools: ToolFlags,
    /// testlib.h, or its folder
    #[arg(long, value_name = "PATH", env = "BOARDFUZZ_TESTLIB")]
    testlib: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  boardfuzz describe
  boardfuzz describe --statement problem.html > format.txt

A line that ends in `# guessed` may be wrong. Correct it, and delete the mark.";

pub fn run(arguments: Arguments) -> Result<Ending> {
    let generators = arguments.generator.iter();
    let options = Options {
        parts: Parts {
            statement: arguments.statement,
            samples: arguments.samples,
            validator: arguments.validator,
            generators: (generators.map(|line| GeneratorCommand::parse(line)))
                .collect::<Result<_>>()?,
            ..Parts::default()
        },
        toolchains: arguments.tools.0,
        testlib: arguments.testlib,
        ..Options::default()
    };
    match stoppable_session(options, false)?.describe(&arguments.path)? {
        Described::Whole(text) => {
            terminal::say(text.trim_end());
            Ok(Ending::Agreed)
        }
        Described::Draft { text, cause } => {
            if !text.is_empty() {
                terminal::say(text.trim_end());
            }
            Err(Error::NothingFound(format!(
                "the description is not complete: {cause}"
            )))
        }
    }
}
