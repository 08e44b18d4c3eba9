//! The program whose answers are right.

mod limits;
mod memo;

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::second_opinions::SecondOpinions;
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::package::layout::Layout;
use crate::problem::{Disagreement, Doubt, Origin, Patience, Question, ReferenceKind, Workload};
use crate::program::outcome::{Outcome, RunMode};
use crate::program::{Call, Program, Settings};
use limits::{Allowance, GivenUp};
use memo::{Memo, Noted};

/// A quicker answer is not worth a file.
const WORTH_KEEPING: Duration = Duration::from_millis(2);

pub struct Reply {
    pub answer: Result<String, Doubt>,
    pub time: Duration,
}

pub struct Reference {
    /// The build that has the generous limits of a jury's program.
    pub program: Program,
    pub kind: ReferenceKind,
    second_opinions: SecondOpinions,
    /// The settings of `within_limits`.
    settings: Settings,
    /// The build that has the judge's limits.
    within_limits: OnceLock<Option<Program>>,
    /// By whether the input is a generator's, and then by whether it runs in a fork.
    short_limits: [[OnceLock<Duration>; 2]; 2],
    given_up: Mutex<GivenUp>,
    memo: Memo,
}

impl Reference {
    pub fn new(program: Program, layout: &Layout, settings: &Settings) -> Self {
        // A user's limits may give the reference more room than the judge's, but not less.
        let mut settings = settings.silenced();
        let build = &mut settings.build;
        let limits = build.judge_rules.limits;
        build.time_limit.take_if(|time| *time < limits.time);
        build.memory_limit.take_if(|memory| *memory < limits.memory);
        let memo = Memo::of(&program);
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
            short_limits: Default::default(),
            given_up: Mutex::new(memo.given_up()),
            memo,
        }
    }

    pub fn answer(&self, question: Question<'_>) -> Result<Reply> {
        let (input, workload) = (question.input, Workload::of(question.input));
        let noted = self.memo.recall(input);
        if let Some(Noted::Answer { answer, time }) = noted {
            return Ok(Reply {
                answer: Ok(answer),
                time,
            });
        }
        let program = self.build_for(question.origin, workload)?;
        let Some(allowance) = self.allowance(program, question, workload) else {
            let run = program.call(Call::reading(input), RunMode::Warm)?;
            return Ok(self.reply(input, run));
        };
        let given_up_after = |time| Reply {
            answer: Err(Doubt::Spared),
            time,
        };
        if let Some(Noted::GivenUp { after }) = noted
            && allowance.is_no_more_than(after)
        {
            return Ok(given_up_after(Duration::ZERO));
        }
        let run_within = |time: Duration| {
            let call = Call {
                time_limit: Some(time),
                ..Call::reading(input)
            };
            program.call(call, RunMode::Warm)
        };
        let (mut run, mut waited) = (run_within(allowance.time)?, allowance.time);
        if run.has_timed_out() && !allowance.is_telling() {
            run = run_within(2 * allowance.time)?;
            waited += 2 * allowance.time;
        }
        if !run.fault.as_ref().is_some_and(|fault| fault.is_costly()) {
            lock(&self.given_up).refute(workload, allowance, run.time);
            return Ok(self.reply(input, run));
        }
        lock(&self.given_up).add(workload, allowance);
        self.memo.note(
            &self.program,
            input,
            &Noted::GivenUp {
                after: allowance.time,
            },
        );
        Ok(given_up_after(match run.has_timed_out() {
            true => waited.min(program.time_limit()),
            false => run.time,
        }))
    }

    /// On a case that it was not written for, the reference gets no more than a solver would.
    fn build_for(&self, origin: Origin, workload: Workload) -> Result<&Program> {
        let is_too_large = self.kind == ReferenceKind::BruteForce && workload.is_large();
        match origin.is_users() && !is_too_large {
            true => Ok(&self.program),
            false => self.within_limits(),
        }
    }

    /// `None` if the reference has to answer, so that giving up is a failure.
    fn allowance(
        &self,
        program: &Program,
        question: Question<'_>,
        workload: Workload,
    ) -> Option<Allowance> {
        let is_accepted = self.kind == ReferenceKind::Accepted;
        let is_its_own =
            question.origin == Origin::Given || question.origin.is_users() && !workload.is_large();
        let patience = match question.patience {
            Patience::Full => return None,
            _ if is_accepted && is_its_own => return None,
            _ if is_accepted => Patience::UnlessHopeless,
            patience => patience,
        };
        let short_limit = || self.short_limit(program, question);
        let is_hopeless = |patience| lock(&self.given_up).rule_out(workload, patience);
        Some(Allowance::new(
            Question {
                patience,
                ..question
            },
            short_limit,
            is_hopeless,
        ))
    }

    /// A program may go cold in the middle of a run, and then needs longer for every case.
    fn short_limit(&self, program: &Program, question: Question<'_>) -> Duration {
        let (is_generated, in_forks) = (
            question.origin == Origin::Generated,
            program.runs_in_forks(),
        );
        let measure = || {
            let inputs = question.inputs.lightest(question.origin);
            (self.memo).start_up(&inputs, in_forks, || {
                let time = limits::start_up(program, &inputs, in_forks);
                self.settings.stop.check().map(|()| time)
            })
        };
        let known = &self.short_limits[usize::from(is_generated)][usize::from(in_forks)];
        *known.get_or_init(|| limits::short_limit(measure().unwrap_or_default()))
    }

    fn reply(&self, input: &str, run: Outcome) -> Reply {
        let time = run.time;
        let answer = self.answer_in(run);
        if let Ok(answer) = &answer
            && time >= WORTH_KEEPING
        {
            let answer = answer.clone();
            self.memo
                .note(&self.program, input, &Noted::Answer { answer, time });
        }
        Reply { answer, time }
    }

    fn answer_in(&self, run: Outcome) -> Result<String, Doubt> {
        match run.fault {
            None => Ok(run.output),
            Some(fault) => Err(Doubt::fails(self.program.name(), fault)),
        }
    }

    /// Always by a run, and never from the cache.
    pub fn answer_generously(&self, input: &str, mode: RunMode) -> Result<Result<String, Doubt>> {
        Ok(self.answer_in(self.program.call(Call::reading(input), mode)?))
    }

    /// A run has failed to repeat an answer, so none that was kept can be trusted.
    pub fn forget_answers(&self) {
        self.memo.forget_everything();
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

impl Drop for Reference {
    fn drop(&mut self) {
        self.memo.keep(&lock(&self.given_up));
    }
}
