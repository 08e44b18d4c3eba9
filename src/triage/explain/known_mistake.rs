//! Names the known mistake that a wrong solver behaves like. A wrong name is worse than none, so
//! one differing answer rules a mistake out.

use super::Explainer;
use super::trials::{SEED, Selection, Trial, Trials};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::base::text::same_tokens;
use crate::corpus::Record;
use crate::problem::solver::BuiltIn;
use crate::problem::{Draw, Problem, Rules};
use crate::program::outcome::Kind;

/// Cases that show whether the solver fails on everything.
const FIRST_LOOK: u64 = 8;

/// Cases to look through for ones that a candidate gets wrong.
const SEARCH_TRIES: u64 = 600;

impl Explainer<'_> {
    /// The known mistakes that are not ruled out. A later call tries only the record's new forms.
    pub(super) fn suspects(&mut self, record: &Record) -> Result<Vec<BuiltIn>> {
        let problem = self.judge.problem;
        let (Some(rules), Some(Kind::WrongAnswer | Kind::Crash)) =
            (problem.rules.as_deref(), record.kind)
        else {
            return Ok(Vec::new());
        };
        let mut candidates = self.suspects.clone().unwrap_or_else(|| rules.mistakes());
        let own = record.forms().map(|form| form.input.clone()).collect();
        rule_out(&mut candidates, self.trials.ask(own, Selection::Aimed)?);
        if self.suspects.is_none() {
            candidates = compare_with_solver(candidates, problem, rules, &mut self.trials)?;
        }
        Ok(self.suspects.insert(candidates).clone())
    }
}

fn compare_with_solver(
    mut candidates: Vec<BuiltIn>,
    problem: &Problem,
    rules: &dyn Rules,
    trials: &mut Trials<'_>,
) -> Result<Vec<BuiltIn>> {
    rule_out(
        &mut candidates,
        trials.ask(trials.generate(0..FIRST_LOOK)?, Selection::Blind)?,
    );
    if candidates.is_empty() && trials.none_passed() {
        return Ok(candidates);
    }

    let light = problem
        .inputs
        .known()?
        .into_iter()
        .filter(|known| !known.heavy);
    let inputs = light
        .map(|known| known.input)
        .chain(trials.generate(0..trials.portion())?);
    rule_out(
        &mut candidates,
        trials.ask(inputs.collect(), Selection::Blind)?,
    );
    for mistake in candidates.clone() {
        let inputs = cases_that_expose(&mistake, problem, rules, trials)?;
        rule_out(&mut candidates, trials.ask(inputs, Selection::Aimed)?);
    }
    Ok(candidates)
}

fn rule_out(candidates: &mut Vec<BuiltIn>, trials: &[Trial]) {
    let answers_alike = |mistake: &BuiltIn, trial: &Trial| {
        trial.answer.as_ref().is_some_and(|theirs| {
            mistake
                .solve(&trial.input)
                .is_ok_and(|ours| same_tokens(theirs, &ours))
        })
    };
    candidates.retain(|mistake| trials.iter().all(|trial| answers_alike(mistake, trial)));
}

/// Fresh cases that `mistake` gets wrong. For a rare mistake, only relatives of a failure do.
fn cases_that_expose(
    mistake: &BuiltIn,
    problem: &Problem,
    rules: &dyn Rules,
    trials: &Trials<'_>,
) -> Result<Vec<String>> {
    let failures: Vec<&Trial> = trials
        .all()
        .iter()
        .filter(|trial| trial.failure.is_some())
        .collect();
    let (mut rng, mut found) = (Rng::new(SEED, u64::MAX), Vec::new());
    for index in 0..SEARCH_TRIES {
        // Close relatives fail for one reason, which another mistake may share, so wander off.
        let relative = failures
            .get(rng.below(2 * failures.len()))
            .map(|trial| &trial.input);
        let input = match found.last().filter(|_| rng.percent(70)).or(relative) {
            Some(failing) => rules.vary(failing, &mut rng)?,
            None => problem.inputs.generate(Draw::mixed(SEED + 1, index))?,
        };
        let is_new = !trials.has_asked(&input) && !found.contains(&input);
        if is_new && mistake.solve(&input)? != problem.oracle.answer(&input)? {
            found.push(input);
        }
        if found.len() as u64 == trials.portion() || trials.stop.requested() {
            break;
        }
    }
    Ok(found)
}
