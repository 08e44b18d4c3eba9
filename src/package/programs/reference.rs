//! The program whose answers are right.

use std::sync::OnceLock;

use super::second_opinions::SecondOpinions;
use crate::base::error::{Error, Result};
use crate::package::layout::Layout;
use crate::problem::{Disagreement, Doubt, Origin, ReferenceKind, Workload};
use crate::program::outcome::RunMode;
use crate::program::{Call, Program, Settings};

pub struct Reference {
    /// The build that has the generous limits of a jury's program.
    pub program: Program,
    pub kind: ReferenceKind,
    second_opinions: SecondOpinions,
    /// The settings of `within_limits`.
    settings: Settings,
    /// The build that has the judge's limits.
    within_limits: OnceLock<Option<Program>>,
}

impl Reference {
    pub fn new(program: Program, layout: &Layout, settings: &Settings) -> Self {
        // A user's limits may give the reference more room than the judge's, but not less.
        let mut settings = settings.silenced();
        let build = &mut settings.build;
        let limits = build.judge_rules.limits;
        build.time_limit.take_if(|time| *time < limits.time);
        build.memory_limit.take_if(|memory| *memory < limits.memory);
        Self {
            program,
            kind: if layout.is_loose {
                ReferenceKind::BruteForce
            } else {
                ReferenceKind::Accepted
            },
            second_opinions: SecondOpinions::new(layout.other_references.clone()),
            settings,
            within_limits: OnceLock::new(),
        }
    }

    /// On a case that it was not written for, the reference gets no more time than a solver would.
    pub fn answer(&self, input: &str, origin: Origin) -> Result<Result<String, Doubt>> {
        let is_too_large = self.kind == ReferenceKind::BruteForce && Workload::of(input).is_large();
        if origin.is_users() && !is_too_large {
            self.answer_generously(input, RunMode::Warm)
        } else {
            answer_of(self.within_limits()?, input, RunMode::Warm)
        }
    }

    pub fn answer_generously(&self, input: &str, mode: RunMode) -> Result<Result<String, Doubt>> {
        answer_of(&self.program, input, mode)
    }

    /// `agree` says whether an output will do for an answer.
    pub fn second_opinion(
        &self,
        disagreement: Disagreement<'_>,
        agree: impl Fn(&str, &str) -> Result<bool>,
    ) -> Result<Option<Doubt>> {
        self.second_opinions
            .doubt(self.within_limits()?, disagreement, agree)
    }

    fn within_limits(&self) -> Result<&Program> {
        let name = self.program.name();
        let build = || Program::from_file(name.as_ref(), &self.settings).ok();
        let program = self.within_limits.get_or_init(build).as_ref();
        self.settings.stop.check()?;
        // The same file has been built once already, with other limits.
        program.ok_or_else(|| Error::CannotRun {
            file: name.to_owned(),
            cause: "it has changed or gone since the run began".to_owned(),
        })
    }
}

fn answer_of(program: &Program, input: &str, mode: RunMode) -> Result<Result<String, Doubt>> {
    let run = program.call(Call::reading(input), mode)?;
    Ok(match run.fault {
        None => Ok(run.output),
        Some(fault) => Err(Doubt::fails(program.name(), fault)),
    })
}
