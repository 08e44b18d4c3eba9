//! Where no known mistake fits: the rule that every failure exercises and few passes do.

use super::trials::{Selection, Trials};
use crate::base::error::Result;
use crate::corpus::Record;
use crate::problem::{Problem, Rule};
use crate::program::outcome::Kind;

const FEWEST_FAILURES: usize = 4;
const FEWEST_PASSES: usize = 10;

/// Of the passing cases, the largest share that may exercise the rule too.
const LARGEST_SHARE: f64 = 0.4;

/// How likely it may be that all the failures exercise the rule by luck.
const LARGEST_CHANCE: f64 = 1e-4;

pub(super) fn note(
    problem: &Problem,
    trials: &mut Trials<'_>,
    record: &Record,
) -> Result<Option<String>> {
    if trials.none_passed() {
        return Ok(None);
    }
    // Finding a common rule takes more cases than ruling out a known mistake does.
    trials.ask(trials.generate(0..4 * trials.portion())?, Selection::Blind)?;
    let coverage_of = |failure: Option<Kind>| {
        let blind = trials
            .all()
            .iter()
            .filter(|trial| trial.selection == Selection::Blind);
        let alike = blind.filter(|trial| trial.failure == failure);
        alike
            .map(|trial| problem.coverage(&trial.input))
            .collect::<Result<Vec<u64>>>()
    };
    let (failing, passing) = (coverage_of(record.kind)?, coverage_of(None)?);
    Ok(common_rule(problem.rule_list(), &failing, &passing))
}

fn common_rule(rules: Vec<Rule>, failing: &[u64], passing: &[u64]) -> Option<String> {
    if failing.len() < FEWEST_FAILURES || passing.len() < FEWEST_PASSES {
        return None;
    }
    let count =
        |cases: &[u64], rule: &Rule| cases.iter().filter(|&&bits| bits & rule.bit != 0).count();
    // That all failures have the same answer is already plain from the report.
    let is_shared =
        |rule: &Rule| count(failing, rule) == failing.len() && !rule.name.starts_with("answer");
    let rule = rules
        .into_iter()
        .filter(is_shared)
        .min_by_key(|rule| count(passing, rule))?;

    let exceptions = count(passing, &rule);
    let share = (exceptions + 1) as f64 / (passing.len() + 1) as f64;
    let chance = share.powi(failing.len() as i32);
    if exceptions > failing.len() || share > LARGEST_SHARE || chance >= LARGEST_CHANCE {
        return None;
    }
    let passes = match exceptions {
        0 => "no passing case does".to_owned(),
        _ => format!("only {exceptions} of {} passing cases do", passing.len()),
    };
    Some(format!(
        "all {} failing cases in a sample exercise \"{}\"; {passes}",
        failing.len(),
        rule.name
    ))
}
