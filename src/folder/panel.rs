//! All of a problem's correct programs, held to the judge's own limits. They judge derived cases,
//! which none of them may have met before.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::derived::{Dispute, Doubt};
use crate::error::{Error, Result};
use crate::outcome::{Fault, Kind, Outcome, RunCost, RunMode};
use crate::program::{Call, Program, Settings};
use crate::sync::{cores, parallel_map};

pub(super) struct Panel {
    reference_path: PathBuf,
    other_paths: Vec<PathBuf>,
    settings: Settings,
    reference: OnceLock<Option<Program>>,
    /// These two are built only once there is a suspicion.
    others: OnceLock<Vec<Program>>,
    in_other_dialect: OnceLock<Option<Program>>,
}

impl Panel {
    pub fn new(reference: PathBuf, others: Vec<PathBuf>, settings: &Settings) -> Self {
        // A user's limits may give it more room than the judge's, but not less.
        let mut settings = settings.silenced();
        let limits = settings.build.judge.limits;
        settings
            .build
            .time_limit
            .take_if(|time| *time < limits.time);
        settings
            .build
            .memory_limit
            .take_if(|memory| *memory < limits.memory);
        Self {
            reference_path: reference,
            other_paths: others,
            settings,
            reference: OnceLock::new(),
            others: OnceLock::new(),
            in_other_dialect: OnceLock::new(),
        }
    }

    pub fn answer(&self, input: &str) -> Result<Result<String, Doubt>> {
        let reference = self.reference()?;
        let Outcome { output, fault, .. } = reference.call(Call::reading(input), RunMode::Warm)?;
        Ok(match fault {
            None => Ok(output),
            Some(fault) if matches!(fault.kind(), Kind::Timeout | Kind::Memory) => {
                Err(Doubt::TooSlow(reference.name().to_owned()))
            }
            Some(fault) => Err(Doubt::fails(reference.name(), &how(&fault))),
        })
    }

    /// `is_right` says whether an output is as good as the reference's.
    pub fn doubt(
        &self,
        dispute: Dispute<'_>,
        is_right: impl Fn(&str) -> Result<bool>,
    ) -> Result<Option<Doubt>> {
        let reference = self.reference()?;
        // No sanitizer sees a sum that is narrowed on its way into an `int`.
        let has_wrapped = reference.cost() == RunCost::Native
            && self.others().is_empty()
            && is_wrapped(dispute.expected, dispute.output);
        if has_wrapped || reference.undefined_behaviour(dispute.input).is_some() {
            return Ok(Some(Doubt::Overflows(reference.name().to_owned())));
        }
        let twin = self
            .in_other_dialect
            .get_or_init(|| reference.in_other_dialect());
        if let Some(twin) = twin {
            let outcome = twin.call(Call::reading(dispute.input), RunMode::Cold)?;
            if outcome.fault.is_some() || !is_right(&outcome.output)? {
                return Ok(Some(Doubt::DependsOnDialect(reference.name().to_owned())));
            }
        }
        for program in [reference].into_iter().chain(self.others()) {
            let name = program.name();
            let outcome = program.call(Call::reading(dispute.input), RunMode::Cold)?;
            match outcome.fault {
                Some(fault) if fails_on_anything(program, &fault)? => {}
                Some(fault) => return Ok(Some(Doubt::fails(name, &how(&fault)))),
                None if !is_right(&outcome.output)? => {
                    return Ok(Some(Doubt::Disagree(
                        reference.name().to_owned(),
                        name.to_owned(),
                    )));
                }
                None if program.fingerprint() == dispute.solver => {
                    return Ok(Some(Doubt::fails(name, "only now and then")));
                }
                None => {}
            }
        }
        self.settings.stop.check().map(|()| None)
    }

    /// It has been built once already, with other limits.
    fn reference(&self) -> Result<&Program> {
        let build = || Program::from_file(&self.reference_path, &self.settings).ok();
        let reference = self.reference.get_or_init(build).as_ref();
        self.settings.stop.check()?;
        reference.ok_or_else(|| Error::CannotRun {
            file: self.reference_path.display().to_string(),
            cause: "it has changed or gone since the run began".to_owned(),
        })
    }

    /// One that this machine cannot build has no say.
    fn others(&self) -> &[Program] {
        self.others.get_or_init(|| {
            let build = |path: &PathBuf| Program::from_file(path, &self.settings).ok();
            parallel_map(&self.other_paths, cores(), build)
                .into_iter()
                .flatten()
                .collect()
        })
    }
}

fn how(fault: &Fault) -> String {
    match fault {
        Fault::Crash(crash) => crash.exit.to_string(),
        other => other.kind().to_string(),
    }
}

/// Whether it dies before it looks at its input, such as for want of a module. Then it has no say.
fn fails_on_anything(program: &Program, fault: &Fault) -> Result<bool> {
    if !matches!(fault, Fault::Crash(crash) if crash.is_uncaught) {
        return Ok(false);
    }
    let without_input = program.call(Call::reading(""), RunMode::Cold)?.fault;
    Ok(without_input.is_some_and(|other| other.to_string() == fault.to_string()))
}

/// Whether the first difference is a number that `expected` has cut to 32 or 64 bits.
fn is_wrapped(expected: &str, output: &str) -> bool {
    let mut pairs = expected
        .split_ascii_whitespace()
        .zip(output.split_ascii_whitespace());
    let numbers = pairs
        .find(|(expected, output)| expected != output)
        .and_then(|(expected, output)| {
            expected
                .parse::<i128>()
                .ok()
                .zip(output.parse::<i128>().ok())
        });
    numbers.is_some_and(|(cut, whole)| {
        cut != whole
            && [
                i128::from(whole as i32),
                i128::from(whole as u32),
                i128::from(whole as i64),
            ]
            .contains(&cut)
            && cut.unsigned_abs() <= whole.unsigned_abs()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shorter_number_can_be_the_one_that_wrapped() {
        assert!(is_wrapped("7 -2107467296", "7 2187500000"));
        assert!(is_wrapped("0", "18446744073709551616"));
        assert!(!is_wrapped("2187500000", "-2107467296"));
        assert!(!is_wrapped("5", "05") && !is_wrapped("5", "6") && !is_wrapped("5", "5"));
    }
}
