//! The judge's side of an interactive problem: what it is given, and whom its ending blames.

use std::sync::{Arc, OnceLock};

use super::checker::{kattis, testlib};
use super::feedback_folder::FeedbackFolder;
use crate::base::error::Result;
use crate::base::text::clip;
use crate::os::{Closing, Exit};
use crate::package::answers::Answers;
use crate::package::layout::{Convention, Layout};
use crate::program::outcome::{Fault, Outcome};
use crate::program::{self, Argument, Call, Converse, Exchange, Program, Protocol};

/// A loose interactor gets as many of its three arguments as it will take.
const ARGUMENT_COUNTS: [usize; 3] = [3, 2, 1];

pub struct Interactor {
    pub program: Program,
    /// `None` for a loose file, which may follow either, or be a plain script.
    convention: Option<Convention>,
    flags: Vec<String>,
    answers: Arc<Answers>,
    /// What it writes to its output file is then the output, for the checker to judge.
    has_checker: bool,
    argument_count: OnceLock<usize>,
}

impl Interactor {
    pub fn new(program: Program, layout: &Layout, answers: Arc<Answers>) -> Self {
        Self {
            program,
            convention: (!layout.is_loose).then_some(layout.metadata.convention),
            flags: layout.metadata.checker_flags.clone(),
            answers,
            has_checker: layout.checker.is_some(),
            argument_count: OnceLock::new(),
        }
    }

    fn run(&self, input: &str, argument_count: usize, converse: Converse<'_>) -> Result<Outcome> {
        let (feedback, answer) = (FeedbackFolder::new()?, self.answers.to(input)?);
        let (folder, answer) = (
            feedback.argument(),
            Argument::File(answer.as_deref().unwrap_or_default()),
        );
        let [second, third] = match self.convention {
            Some(Convention::Kattis) => [answer, Argument::Word(&folder)],
            Some(Convention::Testlib) => [Argument::OwnOutput, answer],
            // To one of Kattis's, the output file is an empty answer.
            None => [Argument::OwnOutput, Argument::Word(&folder)],
        };
        let mut arguments = vec![Argument::File(input), second, third];
        arguments.truncate(argument_count);
        arguments.extend(self.flags.iter().map(|flag| Argument::Word(flag)));
        let mut exchange = converse(Call::with(&arguments))?;
        exchange.solver.fault = self.fault(&exchange, feedback.message());
        if self.has_checker && exchange.solver.fault.is_none() {
            exchange.solver.output = exchange.interactor.output;
        }
        Ok(exchange.solver)
    }

    /// The side that failed first is blamed.
    fn fault(&self, exchange: &Exchange, message: Option<String>) -> Option<Fault> {
        let (own_fault, interactor) = (
            exchange.solver.fault.clone(),
            self.program.name().to_owned(),
        );
        let rejected = |text: String| Some(Fault::Rejected(text));
        let how = match (exchange.closing, self.verdict(exchange, message)) {
            (Closing::Deadlock, _) => return Some(Fault::Deadlock),
            (Closing::ReplyHeldBack, _) => {
                "it waits for the program, and has not flushed its own reply".to_owned()
            }
            (Closing::Unheard, Ok(_)) => "it ended before the program had said anything".to_owned(),
            (_, Ok(None)) => return own_fault,
            (Closing::LeftWaiting, _) if own_fault.is_some() => return own_fault,
            (_, Ok(Some(message))) if !message.is_empty() => {
                return rejected(format!("{interactor} says: {}", clip(&message, 300)));
            }
            // A script may well throw when it meets the end of its input.
            (Closing::LeftWaiting, _) if exchange.exit.is_some() => {
                return rejected(format!(
                    "the program ended while {interactor} still waited for it"
                ));
            }
            (_, Ok(Some(_))) => return rejected(format!("{interactor} rejects it")),
            (_, Err(how)) => how,
        };
        Some(Fault::InteractorFails { interactor, how })
    }

    /// Its message if it rejects. The error says how it failed.
    fn verdict(
        &self,
        exchange: &Exchange,
        message: Option<String>,
    ) -> Result<Option<String>, String> {
        let run = &exchange.interactor;
        if exchange
            .exit
            .is_some_and(|exit| program::Interactor::accepting(self).contains(&exit))
        {
            return Ok(None);
        }
        let may_be = |convention| self.convention.is_none_or(|own| own == convention);
        match &run.fault {
            Some(Fault::Crash(crash))
                if may_be(Convention::Kattis) && crash.exit == kattis::REJECTION =>
            {
                Ok(Some(message.unwrap_or_else(|| crash.excerpt.clone())))
            }
            Some(Fault::Crash(crash)) if may_be(Convention::Testlib) => {
                match &crash.failed_assertion {
                    Some(assertion) => Ok(Some(assertion.clone())),
                    None => testlib::rejection("", &run.stderr, crash).map(Some),
                }
            }
            Some(fault) => {
                Err(Vec::from_iter([fault.to_string()].into_iter().chain(message)).join("\n"))
            }
            None => Err("it exits with 0, where 42 accepts and 43 rejects".to_owned()),
        }
    }
}

impl program::Interactor for Interactor {
    fn program(&self) -> &Program {
        &self.program
    }

    fn accepting(&self) -> &[Exit] {
        match self.convention {
            Some(Convention::Testlib) => &[Exit::SUCCESS],
            Some(Convention::Kattis) => &[Protocol::KATTIS_SUCCESS],
            None => &[Exit::SUCCESS, Protocol::KATTIS_SUCCESS],
        }
    }

    fn outcome(&self, input: &str, converse: Converse<'_>) -> Result<Outcome> {
        let known = self.convention.map(|_| ARGUMENT_COUNTS[0]);
        if let Some(count) = known.or(self.argument_count.get().copied()) {
            return self.run(input, count, converse);
        }
        let mut first = None;
        for count in ARGUMENT_COUNTS {
            let outcome = self.run(input, count, converse)?;
            if !matches!(outcome.fault, Some(Fault::InteractorFails { .. })) {
                self.argument_count.get_or_init(|| count);
                return Ok(outcome);
            }
            first.get_or_insert(outcome);
        }
        Ok(first.unwrap_or_default())
    }
}
