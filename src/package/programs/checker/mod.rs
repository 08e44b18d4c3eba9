//! The program that judges an output where several are right.

pub mod kattis;
mod spoil;
pub mod testlib;

use std::mem::discriminant;
use std::sync::atomic::{AtomicBool, Ordering};

use super::jury;
use crate::base::error::{Error, Result};
use crate::base::text::clip;
use crate::package::layout::{Convention, Layout};
use crate::package::spacing::trim_lines;
use crate::problem::{Doubt, Ruling};
use crate::program::Program;
use crate::program::outcome::RunMode;

pub struct Checker {
    pub program: Program,
    convention: Convention,
    flags: Vec<String>,
    gets_trimmed_text: bool,
    has_passed_trial: AtomicBool,
}

impl Checker {
    pub fn new(program: Program, layout: &Layout) -> Self {
        Self {
            program,
            gets_trimmed_text: layout.metadata.trims_for_checker,
            convention: layout.metadata.convention,
            flags: layout.metadata.checker_flags.clone(),
            // A jury's answer file need not be an output, so no spoiled form of it shows anything.
            has_passed_trial: AtomicBool::new(layout.jury.is_some()),
        }
    }

    /// `answer` is `None` if there is no reference. No output passes before the checker's trial.
    pub fn rule(&self, input: &str, answer: Option<&str>, output: &str) -> Result<Ruling> {
        let ruling = self.run(input, answer.unwrap_or_default(), output, RunMode::Warm)?;
        if let Ruling::Accepted = ruling {
            if !self.has_passed_trial.load(Ordering::Relaxed) {
                return self.trial(input, answer, output);
            }
        } else if answer.is_none() {
            // If the ruling changes with the answer file, the empty one may have caused it.
            let with_answer = self.run(input, output, output, RunMode::Warm)?;
            if discriminant(&with_answer) != discriminant(&ruling) {
                return Err(Error::CheckerNeedsReference(self.program.name().to_owned()));
            }
        }
        Ok(ruling)
    }

    /// What the checker has against an output of the reference.
    pub fn doubt(&self, input: &str, answer: &str, output: &str) -> Result<Option<Doubt>> {
        Ok(match self.run(input, answer, output, RunMode::Cold)? {
            Ruling::Accepted => None,
            Ruling::Rejected(why) => Some(Doubt::CheckerRejectsReference {
                checker: self.program.name().to_owned(),
                why: why.unwrap_or_default(),
            }),
            Ruling::Undecided(doubt) => Some(doubt),
        })
    }

    /// The checker must accept the answer and reject some spoiled form of it. A checker that always
    /// exits with 0 would let every wrong program pass.
    fn trial(&self, input: &str, answer: Option<&str>, accepted: &str) -> Result<Ruling> {
        if let Some(answer) = answer
            && let Some(doubt) = self.doubt(input, answer, answer)?
        {
            return Ok(Ruling::Undecided(doubt));
        }
        let (mut was_tried, mut let_through) = (false, None);
        for output in spoil::forms(input, answer.unwrap_or(accepted)) {
            was_tried = true;
            match self.run(input, answer.unwrap_or_default(), &output, RunMode::Warm)? {
                Ruling::Accepted => let_through = Some(output),
                Ruling::Rejected(_) => {
                    let_through = None;
                    break;
                }
                Ruling::Undecided(_) => {}
            }
        }
        if let Some(output) = let_through {
            let or_else = match answer {
                Some(_) => "",
                None => " If it compares with the answer file, it needs a --reference.",
            };
            let cause = format!(
                "it rejects no spoiled answer, not even {:?} on the input {:?}. \
                 To reject, a checker must exit with 1 or fail an `assert`; what it prints does not count.{or_else}",
                clip(output.trim_end(), 60),
                clip(input.trim_end(), 60),
            );
            return Err(jury::broken(&self.program, cause));
        }
        self.has_passed_trial.fetch_or(was_tried, Ordering::Relaxed);
        Ok(Ruling::Accepted)
    }

    pub fn run(&self, input: &str, answer: &str, output: &str, mode: RunMode) -> Result<Ruling> {
        if self.convention == Convention::Kattis {
            kattis::run(&self.program, &self.flags, [input, answer, output], mode)
        } else if self.gets_trimmed_text {
            testlib::run(
                &self.program,
                input,
                &trim_lines(answer),
                &trim_lines(output),
                mode,
            )
        } else {
            testlib::run(&self.program, input, answer, output, mode)
        }
    }
}
