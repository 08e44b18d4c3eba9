//! Names the known mistake that a wrong solver behaves like, or else says what its failures have
//! in common. A wrong name is worse than none, so one differing answer rules a mistake out.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::corpus::{Explanation, Record};
use crate::dice::Dice;
use crate::error::Result;
use crate::judge::{Case, Judge};
use crate::outcome::{Kind, RunCost, RunMode};
use crate::puzzle::{Draw, Rule};
use crate::solver::BuiltIn;
use crate::stop::Stop;
use crate::text::same_tokens;

/// Its own stream of cases, the same for every run.
const SEED: u64 = 0xd1a6;

/// Only a slow program meets this; it then gets no name.
const LONGEST_DIAGNOSIS: Duration = Duration::from_secs(12);

const FIRST_LOOK: u64 = 8;

/// Cases to look through for ones that a candidate gets wrong.
const SEARCH_TRIES: u64 = 600;

/// One case, and what the solver made of it.
struct Trial {
    input: String,
    /// `None` after a crash, which no known mistake has.
    answer: Option<String>,
    failure: Option<Kind>,
}

struct Examination<'a> {
    judge: Judge<'a>,
    jobs: usize,
    stop: &'a Stop,
    deadline: Instant,
    asked: HashSet<String>,
    trials: Vec<Trial>,
    candidates: Vec<BuiltIn>,
}

pub(crate) fn diagnose(
    judge: Judge<'_>,
    record: &Record,
    jobs: usize,
    stop: &Stop,
) -> Result<Explanation> {
    let (puzzle, candidates) = (judge.puzzle, judge.puzzle.mistakes());
    let Some(kind) = record
        .kind
        .filter(|kind| matches!(kind, Kind::WrongAnswer | Kind::Crash) && !candidates.is_empty())
    else {
        return Ok(Explanation::default());
    };
    let deadline = Instant::now() + LONGEST_DIAGNOSIS;
    let (asked, trials) = Default::default();
    let mut exam = Examination { judge, jobs, stop, deadline, asked, trials, candidates };
    let portion = match judge.solver.cost() {
        RunCost::InProcess | RunCost::Native => 120,
        RunCost::WarmRuntime => 60,
        RunCost::ColdRuntime => 25,
    };
    let fresh = |indices: std::ops::Range<u64>| {
        indices
            .map(|index| puzzle.generate(Draw { profile: None, seed: SEED, index }))
            .collect::<Result<Vec<_>>>()
    };

    exam.ask(record.forms().map(|form| form.input.clone()).collect())?;
    // These two are alike by construction, so they would fake a pattern.
    let independent = exam.trials.len();
    exam.ask(fresh(0..FIRST_LOOK)?)?;
    // With no candidate and nothing that passes, there is neither a name nor a pattern to find.
    if exam.candidates.is_empty() && exam.trials.iter().all(|trial| trial.failure.is_some()) {
        return Ok(Explanation { compared: exam.trials.len() as u64, ..Explanation::default() });
    }
    let known = puzzle.known()?.into_iter().filter(|known| !known.heavy);
    exam.ask(known.map(|known| known.input).chain(fresh(0..portion)?).collect())?;
    // A pattern needs more cases than a name does.
    if exam.candidates.is_empty() {
        exam.ask(fresh(portion..4 * portion)?)?;
    }
    let independent = independent..exam.trials.len();
    for mistake in exam.candidates.clone() {
        exam.ask(exam.exposing(&mistake, portion as usize)?)?;
    }

    let candidates: Vec<String> =
        exam.candidates.iter().map(|mistake| mistake.name.to_owned()).collect();
    if Instant::now() > deadline && !candidates.is_empty() {
        let note = format!("it is too slow to diagnose; not ruled out: {}", candidates.join(", "));
        return Ok(Explanation { notes: vec![note], ..Explanation::default() });
    }
    let pattern =
        if candidates.is_empty() { exam.pattern(&exam.trials[independent], kind)? } else { None };
    Ok(Explanation {
        candidates,
        compared: exam.trials.len() as u64,
        notes: Vec::from_iter(pattern),
    })
}

impl Examination<'_> {
    /// Runs the solver on the new ones of `inputs`, and drops the candidates that answer otherwise.
    fn ask(&mut self, mut inputs: Vec<String>) -> Result<()> {
        inputs.retain(|input| self.asked.insert(input.clone()));
        let exam = &*self;
        let shares: Vec<Result<Vec<Option<Trial>>>> = std::thread::scope(|scope| {
            let shares = inputs.chunks(inputs.len().div_ceil(self.jobs.min(8)).max(1));
            let threads: Vec<_> = shares
                .map(|share| {
                    scope.spawn(move || share.iter().map(|input| exam.try_case(input)).collect())
                })
                .collect();
            threads
                .into_iter()
                .map(|thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        });
        for share in shares {
            for trial in share?.into_iter().flatten() {
                let agrees = |mistake: &BuiltIn| {
                    let answers = trial.answer.as_ref().zip(mistake.solve(&trial.input).ok());
                    answers.is_some_and(|(theirs, ours)| same_tokens(theirs, &ours))
                };
                self.candidates.retain(agrees);
                self.trials.push(trial);
            }
        }
        Ok(())
    }

    /// `None` if the case says nothing about the solver's logic.
    fn try_case(&self, input: &str) -> Result<Option<Trial>> {
        self.stop.check()?;
        if Instant::now() > self.deadline {
            return Ok(None);
        }
        let case = Case::answered(self.judge.puzzle, input.to_owned())?;
        let (answer, failure) = match self.judge.attempt(&case, RunMode::WarmUnchecked)? {
            None => (Some(case.expected), None),
            Some(failure) if failure.depends_on_load() => return Ok(None),
            Some(failure) => {
                let is_an_answer = failure.kind == Kind::WrongAnswer && failure.output.len() < 100;
                (is_an_answer.then_some(failure.output), Some(failure.kind))
            }
        };
        Ok(Some(Trial { input: case.input, answer, failure }))
    }

    /// Fresh cases that `mistake` gets wrong. For a rare mistake, only relatives of a failure do.
    fn exposing(&self, mistake: &BuiltIn, wanted: usize) -> Result<Vec<String>> {
        let puzzle = self.judge.puzzle;
        let failures: Vec<&Trial> =
            self.trials.iter().filter(|trial| trial.failure.is_some()).collect();
        let (mut dice, mut found) = (Dice::new(SEED, u64::MAX), Vec::new());
        for index in 0..SEARCH_TRIES {
            // Close relatives fail for one reason, which another mistake may share, so wander off.
            let relative = failures.get(dice.below(2 * failures.len())).map(|trial| &trial.input);
            let input = match found.last().filter(|_| dice.percent(70)).or(relative) {
                Some(failing) => puzzle.vary(failing, &mut dice)?,
                None => puzzle.generate(Draw { profile: None, seed: SEED + 1, index })?,
            };
            let is_new = !self.asked.contains(&input) && !found.contains(&input);
            if is_new && mistake.solve(&input)? != puzzle.reference(&input)? {
                found.push(input);
            }
            if found.len() == wanted || self.stop.requested() {
                break;
            }
        }
        Ok(found)
    }

    /// The rule that every failure exercises and few passes do, if chance cannot explain that.
    fn pattern(&self, trials: &[Trial], kind: Kind) -> Result<Option<String>> {
        let puzzle = self.judge.puzzle;
        let rules_of = |outcome: Option<Kind>| {
            let alike = trials.iter().filter(|trial| trial.failure == outcome);
            alike.map(|trial| puzzle.coverage(&trial.input)).collect::<Result<Vec<u64>>>()
        };
        let (failing, passing) = (rules_of(Some(kind))?, rules_of(None)?);
        let shared = failing.iter().fold(!0, |shared, rules| shared & rules);
        let passes_with =
            |rule: &Rule| passing.iter().filter(|&&rules| rules & rule.bit != 0).count();
        // That all have one answer is already plain from the report.
        let is_telling = |rule: &Rule| shared & rule.bit != 0 && !rule.name.starts_with("answer");
        let best = puzzle.rules().into_iter().filter(is_telling).min_by_key(passes_with);
        let Some(rule) = best.filter(|_| failing.len() >= 4 && passing.len() >= 10) else {
            return Ok(None);
        };

        let exceptions = passes_with(&rule);
        let share = (exceptions + 1) as f64 / (passing.len() + 1) as f64;
        let is_clear =
            exceptions <= failing.len() && share <= 0.4 && share.powi(failing.len() as i32) < 1e-4;
        let passes = match exceptions {
            0 => "no passing case does".to_owned(),
            _ => format!("only {exceptions} of {} passing cases do", passing.len()),
        };
        Ok(is_clear.then(|| {
            format!(
                "all {} failing cases in a sample exercise \"{}\"; {passes}",
                failing.len(),
                rule.name
            )
        }))
    }
}
