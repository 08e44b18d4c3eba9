//! Finds the limits that an `ensure` sets too far out for small trials to meet: on the length of a
//! word, and on the rounds of a loop that a sentinel ends.

use super::draft::{MOST_BYTES, Plan};
use super::harness::Harness;
use super::literals::Literals;
use super::report::{Report, Site};
use super::rules::{Rule, Rules};
use super::script::{Mode, Relation, Value};
use crate::base::error::Result;

/// The trials have met any limit up to this.
const SHORT_WORD: i128 = 30;
const LONGEST_WORD: i128 = 1 << 21;
const MOST_ROUNDS: i128 = 1 << 18;

/// The plan's rules, with those limits.
pub(super) fn add(harness: &Harness, literals: &Literals, plan: &Plan) -> Result<Rules> {
    let mut rules = plan.rules.clone();
    for site in plan.roles.parts.iter().map(|part| &part.site) {
        let most = *rules.narrow(site.key, &site.bounds()).end();
        if !has_free_length(site, &rules) || most <= SHORT_WORD {
            continue;
        }
        let mut letters = site.alphabet.iter();
        let letter = letters.find(|letter| letter.is_alphanumeric() && **letter != '0');
        let letter = letter.or(site.alphabet.last()).unwrap_or(&'a').to_string();
        let mut script = rules.blank_script(MOST_BYTES, 1);
        let longest = named_limit(literals, most.min(LONGEST_WORD), |length| {
            let word = Value::Word(letter.repeat(length as usize));
            let values = &mut script.track(site.key).values;
            values.splice(..values.len().min(1), [word]);
            harness.run(&script, Mode::Sketch)
        })?;
        rules
            .0
            .extend(longest.map(|longest| (site.key, Rule::Within(0..=longest))));
    }
    if let Some(key) = rules.loop_site() {
        let most = named_limit(literals, MOST_ROUNDS, |rounds| {
            harness.run(
                &rules.blank_script(MOST_BYTES, rounds as usize),
                Mode::Sketch,
            )
        })?;
        rules
            .0
            .extend(most.map(|most| (key, Rule::MostRounds(most))));
    }
    Ok(rules)
}

fn has_free_length(site: &Site, rules: &Rules) -> bool {
    let sets_length = |rule: &Rule| {
        matches!(
            rule,
            Rule::Tie(Relation::Equal, _) | Rule::Among(_) | Rule::Numeral { .. }
        )
    };
    site.is_word() && !rules.of(site.key).any(sets_length)
}

/// The least amount that an `ensure` names and passes, while it fails one more.
fn named_limit(
    literals: &Literals,
    most: i128,
    mut run: impl FnMut(i128) -> Result<Report>,
) -> Result<Option<i128>> {
    let mut limits = Vec::new();
    for failure in run(most)?.failures {
        let named = literals.numbers_in(&failure.text).into_iter();
        let candidates = named.flat_map(|limit| [limit, limit - 1]);
        let mut fails =
            |amount| run(amount).map(|report| report.failure_at(failure.line).is_some());
        for limit in candidates.filter(|limit| (2..most).contains(limit)) {
            if !fails(limit)? && fails(limit + 1)? {
                limits.push(limit);
                break;
            }
        }
    }
    Ok(limits.into_iter().min())
}
