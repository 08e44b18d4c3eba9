//! Settles a doubt about the reference's answer by asking all of a jury's right submissions.

use crate::base::error::Result;
use crate::problem::solver::Solver;
use crate::problem::{Problem, Ruling};
use crate::program::outcome::RunMode;

pub(super) enum Poll {
    /// More than half of those that gave an output agree with this one.
    Answer(String),
    /// These gave outputs, and no majority agrees.
    Split(Vec<String>),
    /// None gave an output that the checker will take for an answer.
    Silent,
}

pub(super) fn poll(problem: &Problem, voters: &[&dyn Solver], input: &str) -> Result<Poll> {
    let (mut names, mut outputs) = (Vec::new(), Vec::new());
    for voter in voters {
        let run = voter.run(input, RunMode::Cold)?;
        if run.fault.is_none() {
            names.push(voter.name().to_owned());
            outputs.push(run.output);
        }
    }
    let mut has_support = false;
    for answer in &outputs {
        let mut support = 0;
        for output in &outputs {
            let ruling = problem.oracle.compare(input, answer, output)?;
            support += usize::from(matches!(ruling, Ruling::Accepted));
        }
        if 2 * support > outputs.len() {
            return Ok(Poll::Answer(answer.clone()));
        }
        has_support |= support > 0;
    }
    Ok(match has_support {
        true => Poll::Split(names),
        false => Poll::Silent,
    })
}
