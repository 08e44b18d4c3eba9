//! Evidence for and against a reference's answer: its run under the sanitizers, its other builds,
//! and the problem's other correct programs. None of these is built until a solver has failed.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::base::error::Result;
use crate::base::sync::{cores, parallel_map};
use crate::problem::{Disagreement, Doubt};
use crate::program::outcome::{Fault, Kind, RunMode};
use crate::program::{Call, Program};

pub(super) struct SecondOpinions {
    other_paths: Vec<PathBuf>,
    built: OnceLock<Vec<(Opinion, Program)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opinion {
    /// The reference, as another of the judge's compilers would build it.
    OtherDialect,
    /// The reference with wider integers. No sanitizer sees a sum that is narrowed into an `int`.
    Widened,
    /// Another correct program, by its index.
    Other(usize),
}

impl SecondOpinions {
    pub fn new(other_paths: Vec<PathBuf>) -> Self {
        Self {
            other_paths,
            built: OnceLock::new(),
        }
    }

    /// `agree` says whether an output will do for an answer.
    pub fn doubt(
        &self,
        reference: &Program,
        disagreement: Disagreement<'_>,
        agree: impl Fn(&str, &str) -> Result<bool>,
    ) -> Result<Option<Doubt>> {
        let Disagreement {
            input,
            expected,
            output,
            needs_every_reference,
            is_shown,
        } = disagreement;
        let name = || reference.name().to_owned();
        let (mut objection, mut agreeing) = (None, Vec::new());
        for (opinion, program) in self.programs(reference) {
            let run = program.call(Call::reading(input), RunMode::Warm)?;
            objection = match (opinion, run.fault) {
                (_, None) if agree(expected, &run.output)? => {
                    agreeing.push((*opinion, program));
                    None
                }
                // Widening changes what some programs mean, so its answer counts only if it is the solver's.
                (Opinion::Widened, None) => match output {
                    Some(output) if agree(&run.output, output)? => Some(Doubt::Overflows(name())),
                    _ => None,
                },
                (Opinion::OtherDialect, fault) => fault
                    .is_none_or(|fault| fault.kind() == Kind::Crash)
                    .then(|| Doubt::DependsOnDialect(name())),
                (Opinion::Other(_), None) => {
                    Some(Doubt::Disagree(name(), program.name().to_owned()))
                }
                (Opinion::Other(_), Some(fault))
                    if needs_every_reference && !fails_on_anything(program, &fault)? =>
                {
                    Some(Doubt::fails(program.name(), fault))
                }
                _ => None,
            };
            if objection.is_some() {
                break;
            }
        }
        if objection.is_some() && !is_shown {
            return Ok(objection);
        }
        // Undefined behaviour has done no harm if a program that has none gives the same answer.
        let clears_it = |&(opinion, program): &(Opinion, &Program)| {
            let is_tested = match opinion {
                Opinion::OtherDialect => false,
                Opinion::Widened => program.build_sanitized(),
                Opinion::Other(_) => true,
            };
            is_tested && program.undefined_behaviour(input).is_none()
        };
        let report = reference.undefined_behaviour(input);
        let report = report.filter(|_| objection.is_some() || !agreeing.iter().any(clears_it));
        reference.settings().stop.check()?;
        Ok(report.map(Doubt::Undefined).or(objection))
    }

    /// The programs that give an opinion, less any that this machine cannot build.
    fn programs(&self, reference: &Program) -> &[(Opinion, Program)] {
        let build = |&opinion: &Opinion| {
            let program = match opinion {
                Opinion::OtherDialect => reference.in_other_dialect(),
                Opinion::Widened => reference.with_wider_integers(),
                Opinion::Other(index) => {
                    Program::from_file(&self.other_paths[index], reference.settings()).ok()
                }
            };
            Some((opinion, program?))
        };
        self.built.get_or_init(|| {
            let others = (0..self.other_paths.len()).map(Opinion::Other);
            let all = Vec::from_iter(others.chain([Opinion::OtherDialect, Opinion::Widened]));
            std::thread::scope(|scope| {
                scope.spawn(|| reference.build_sanitized());
                parallel_map(&all, cores(), build)
                    .into_iter()
                    .flatten()
                    .collect()
            })
        })
    }
}

/// Whether a program dies before it looks at its input, such as for want of a module. Its failure
/// then says nothing about the input.
fn fails_on_anything(program: &Program, fault: &Fault) -> Result<bool> {
    if !matches!(fault, Fault::Crash(crash) if crash.is_uncaught) {
        return Ok(false);
    }
    let without_input = program.call(Call::reading(""), RunMode::Cold)?.fault;
    Ok(without_input.is_some_and(|other| other.to_string() == fault.to_string()))
}
