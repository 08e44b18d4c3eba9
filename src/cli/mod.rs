//! The command line: it parses flags, draws a session's events and results, and picks the exit status.

mod commands;
mod flags;
mod output;
mod start;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::error::{Error, Result};
use crate::os;
use crate::session::Ending;
use commands::{
    corpus, describe, fuzz, generate, list, new, prove, replay, search, solve, status, trace,
    verify,
};
use output::{json, terminal};
use start::INTERRUPTED;

/// Finds, shrinks and explains the input on which a judge program is wrong.
#[derive(Parser)]
#[command(name = "boardfuzz", version, max_term_width = 100, after_help = AFTER_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  boardfuzz fuzz sol.cpp                  test it; statement.txt, test/ and brute.py lie beside it
  boardfuzz fuzz sol.py brute.py gen.py   test it with a generator of your own
  boardfuzz fuzz 17837 my.cpp --fix       test it on a built-in puzzle, and look for a fix
  boardfuzz replay --solver my.cpp        see whether it is fixed
  boardfuzz verify path/to/package        check a jury's submissions and tests
  boardfuzz fuzz maze                     test the optimized solver against the reference

Exit status:
  0 all cases agreed   1 a disagreement   2 could not be judged   130 interrupted";

#[derive(Subcommand)]
enum Command {
    Fuzz(fuzz::Arguments),
    Replay(replay::Arguments),
    Verify(verify::Arguments),
    Describe(describe::Arguments),
    Prove(prove::Arguments),
    Solve(solve::Arguments),
    Gen(generate::Arguments),
    Trace(trace::Arguments),
    Search(search::Arguments),
    Corpus(corpus::Arguments),
    Status(status::Arguments),
    New(new::Arguments),
    List(list::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(boardfuzz completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn wants_json(&self) -> bool {
        match self {
            Self::Fuzz(arguments) => arguments.json,
            Self::Replay(arguments) => arguments.json,
            Self::Verify(arguments) => arguments.json,
            Self::Prove(arguments) => arguments.json,
            Self::Solve(arguments) => arguments.json,
            Self::Gen(arguments) => arguments.json,
            Self::Corpus(arguments) => arguments.json,
            Self::Status(arguments) => arguments.json,
            Self::List(arguments) => arguments.json,
            Self::Describe(_)
            | Self::Trace(_)
            | Self::Search(_)
            | Self::New(_)
            | Self::Completions { .. } => false,
        }
    }
}

const AGREED: u8 = 0;
const DISAGREED: u8 = 1;
const NOT_JUDGED: u8 = 2;

/// The whole command. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    if let Some(code) = os::supervise_if_asked() {
        return code;
    }
    os::survive_file_size_limit();
    let command = CommandLine::parse().command;
    let wants_json = command.wants_json();
    let mut exit = match run(command) {
        Ok(Ending::Agreed) => AGREED,
        Ok(Ending::Disagreed) => DISAGREED,
        Err(Error::Interrupted) => INTERRUPTED,
        Err(error) => {
            // A command that has begun its document puts the error in it.
            if wants_json && !terminal::has_written_results() {
                terminal::json(&json::OnlyError::new(&error));
            }
            terminal::error(&error);
            NOT_JUDGED
        }
    };
    if let Some(error) = terminal::output_failure() {
        terminal::error(error);
        if exit == AGREED {
            exit = NOT_JUDGED;
        }
    }
    ExitCode::from(exit)
}

fn run(command: Command) -> Result<Ending> {
    match command {
        Command::Fuzz(arguments) => fuzz::run(arguments),
        Command::Replay(arguments) => replay::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Describe(arguments) => describe::run(arguments),
        Command::Prove(arguments) => prove::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Gen(arguments) => generate::run(arguments),
        Command::Trace(arguments) => trace::run(arguments),
        Command::Search(arguments) => search::run(arguments),
        Command::Corpus(arguments) => corpus::run(arguments),
        Command::Status(arguments) => status::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::List(arguments) => list::run(arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "boardfuzz", &mut script);
            terminal::data(&String::from_utf8_lossy(&script));
            Ok(Ending::Agreed)
        }
    }
}
