//! The program whose answers are right.

use std::path::PathBuf;
use std::sync::OnceLock;

use super::helper::Helper;
use super::second_opinions::SecondOpinions;
use crate::base::error::{Error, Result};
use crate::problem::{Doubt, Origin, ReferenceKind, Workload};
use crate::program::outcome::{Outcome, RunMode};
use crate::program::{Call, Program, Settings};

pub(super) struct Reference {
    /// It is given all the time and memory that it could want.
    pub helper: Helper,
    pub kind: ReferenceKind,
    pub second_opinions: SecondOpinions,
    settings: Settings,
    within_limits: OnceLock<Option<Program>>,
}

impl Reference {
    /// `others` are the problem's other correct programs.
    pub fn new(
        helper: Helper,
        kind: ReferenceKind,
        others: Vec<PathBuf>,
        settings: &Settings,
    ) -> Self {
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
            helper,
            kind,
            second_opinions: SecondOpinions::new(others, settings.clone()),
            settings,
            within_limits: OnceLock::new(),
        }
    }

    /// On a case that it was not written for, it is waited for no longer than a solver would be.
    pub fn answer(&self, input: &str, origin: Origin) -> Result<Result<String, Doubt>> {
        let is_beyond_it = self.kind == ReferenceKind::BruteForce && Workload::of(input).is_large();
        if origin.is_users() && !is_beyond_it {
            return self.answer_at_leisure(input, RunMode::Warm);
        }
        let run = self
            .within_limits()?
            .call(Call::reading(input), RunMode::Warm)?;
        Ok(self.answer_of(run))
    }

    pub fn answer_at_leisure(&self, input: &str, mode: RunMode) -> Result<Result<String, Doubt>> {
        Ok(self.answer_of(self.helper.call(Call::reading(input), mode)?))
    }

    fn answer_of(&self, run: Outcome) -> Result<String, Doubt> {
        match run.fault {
            None => Ok(run.output),
            Some(fault) => Err(Doubt::fails(self.helper.name(), fault)),
        }
    }

    /// It has been built once already, with other limits.
    pub fn within_limits(&self) -> Result<&Program> {
        let name = self.helper.name();
        let build = || Program::from_file(name.as_ref(), &self.settings).ok();
        let program = self.within_limits.get_or_init(build).as_ref();
        self.settings.stop.check()?;
        program.ok_or_else(|| Error::CannotRun {
            file: name.to_owned(),
            cause: "it has changed or gone since the run began".to_owned(),
        })
    }
}
