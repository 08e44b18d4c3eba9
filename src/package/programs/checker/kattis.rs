//! Kattis's convention for output validators: what one is given, and what its ending means.

use super::testlib::rejected;
use crate::base::error::Result;
use crate::os::Exit;
use crate::package::programs::feedback_folder::FeedbackFolder;
use crate::problem::{Doubt, Ruling};
use crate::program::outcome::{Fault, RunMode};
use crate::program::{Argument, Call, Program};

pub const REJECTION: Exit = Exit::Status(43);

pub(super) fn run(
    checker: &Program,
    flags: &[String],
    [input, answer, output]: [&str; 3],
    mode: RunMode,
) -> Result<Ruling> {
    let feedback = FeedbackFolder::new()?;
    let folder = feedback.argument();
    let mut arguments = vec![
        Argument::File(input),
        Argument::File(answer),
        Argument::Word(&folder),
    ];
    arguments.extend(flags.iter().map(|flag| Argument::Word(flag)));
    let call = Call {
        arguments: &arguments,
        ..Call::reading(output)
    };
    Ok(match checker.call(call, mode)?.fault {
        None => Ruling::Accepted,
        Some(Fault::Crash(crash)) if crash.exit == REJECTION => {
            rejected(&feedback.message().unwrap_or(crash.excerpt))
        }
        Some(fault) => Ruling::Undecided(Doubt::CheckerFails {
            checker: checker.name().to_owned(),
            how: Vec::from_iter([fault.to_string()].into_iter().chain(feedback.message()))
                .join("\n"),
        }),
    })
}
