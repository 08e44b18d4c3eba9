//! All of a problem's correct programs, held to the judge's own limits. They judge derived cases,
//! which none of them may have met before.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::derived::Doubt;
use crate::error::{Error, Result};
use crate::outcome::{Kind, Outcome, RunMode};
use crate::program::{Call, Program, Settings};
use crate::sync::{cores, parallel_map};

pub(super) struct Panel {
    reference_path: PathBuf,
    other_paths: Vec<PathBuf>,
    settings: Settings,
    reference: OnceLock<Option<Program>>,
    /// Built only once there is a suspicion.
    others: OnceLock<Vec<Program>>,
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
        }
    }

    pub fn answer(&self, input: &str) -> Result<Result<String, Doubt>> {
        answer_of(self.reference()?, input, RunMode::Warm)
    }

    /// `is_right` says whether an output is as good as the reference's.
    pub fn doubt(
        &self,
        input: &str,
        suspect: &str,
        is_right: impl Fn(&str) -> Result<bool>,
    ) -> Result<Option<Doubt>> {
        let reference = self.reference()?;
        // An unoptimized build needs more stack than the real one.
        if reference
            .sanitizer_report(input)
            .is_some_and(|report| !report.is_stack_overflow)
        {
            return Ok(Some(Doubt::Overflows(reference.name().to_owned())));
        }
        for program in [reference].into_iter().chain(self.others()) {
            let name = program.name().to_owned();
            match answer_of(program, input, RunMode::Cold)? {
                Err(Doubt::TooSlow(_)) => return Ok(Some(Doubt::Fails(name))),
                Err(doubt) => return Ok(Some(doubt)),
                Ok(output) if !is_right(&output)? => {
                    return Ok(Some(Doubt::Disagree(reference.name().to_owned(), name)));
                }
                // It has just failed under another name, so it is at the edge of a limit.
                Ok(_) if program.fingerprint() == suspect => return Ok(Some(Doubt::Fails(name))),
                Ok(_) => {}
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

fn answer_of(program: &Program, input: &str, mode: RunMode) -> Result<Result<String, Doubt>> {
    let Outcome { output, fault, .. } = program.call(Call::reading(input), mode)?;
    let name = program.name().to_owned();
    Ok(match fault.map(|fault| fault.kind()) {
        None => Ok(output),
        Some(Kind::Timeout | Kind::Memory) => Err(Doubt::TooSlow(name)),
        Some(_) => Err(Doubt::Fails(name)),
    })
}
