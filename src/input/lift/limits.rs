//! Asks the validator for the limits that small inputs never meet: on a value, on a product of
//! two, and on the sum of either over a list.

use std::collections::BTreeSet;

use super::draft::{Draft, Id, Rule};
use super::harness::{Harness, Pin, Script};
use super::trace::{Key, LAYOUT};
use crate::base::error::Result;

/// No case has more values than this, so a higher limit on sizes does not matter.
const MOST_VALUES: i128 = 6_000_000;
const MOST_MEASURES: usize = 40;

/// Something that may have a limit. A sum is the product of its term and the list's count.
struct Measure {
    factors: Vec<Id>,
    text: String,
}

pub(super) fn find(harness: &Harness, draft: &Draft) -> Result<Vec<Rule>> {
    let mut asker = Asker {
        harness,
        draft: draft.clone(),
        explained: BTreeSet::from([LAYOUT]),
    };
    let mut rules = Vec::new();
    for Measure { factors, text } in measures(draft).into_iter().take(MOST_MEASURES) {
        match (asker.limit(&factors)?, &factors[..]) {
            (Some(limit), &[id]) => {
                asker.draft.variables[id].limit_to(limit);
                rules.push(Rule::AtMost(id, limit));
            }
            (Some(limit), _) => rules.push(Rule::Line(format!("{text} <= {limit}"))),
            (None, _) => {}
        }
    }
    Ok(rules)
}

fn measures(draft: &Draft) -> Vec<Measure> {
    let variables = &draft.variables;
    let is_read = |&id: &Id| variables[id].site.is_some() && variables[id].places == 0;
    let mut terms = Vec::from_iter((0..variables.len()).filter(is_read).map(|id| vec![id]));
    for (id, variable) in variables.iter().enumerate().filter(|(id, _)| is_read(id)) {
        let is_partner = |&&other: &&Id| {
            let partner = &variables[other];
            partner.list() == variable.list() && (partner.is_size || other + 1 == id)
        };
        let partners = variable
            .earlier
            .iter()
            .filter(is_partner)
            .filter(|other| is_read(other));
        terms.extend(partners.map(|&other| vec![id, other]));
    }
    let (mut plain, mut sums) = (Vec::new(), Vec::new());
    for factors in terms {
        let text = Vec::from_iter(factors.iter().rev().map(|&id| variables[id].term())).join(" * ");
        let count = variables[factors[0]].list().map(|list| &list.count);
        if let Some(counter) = (0..factors[0])
            .filter(is_read)
            .find(|&id| Some(&variables[id].name) == count)
        {
            let (factors, text) = ([&factors[..], &[counter]].concat(), format!("sum({text})"));
            sums.push(Measure { factors, text });
        }
        plain.push(Measure { factors, text });
    }
    plain.into_iter().chain(sums).collect()
}

struct Asker<'a> {
    harness: &'a Harness,
    draft: Draft,
    /// The checks whose limit has been found.
    explained: BTreeSet<Key>,
}

impl Asker<'_> {
    fn limit(&mut self, factors: &[Id]) -> Result<Option<i128>> {
        let variables = Vec::from_iter(factors.iter().map(|&id| &self.draft.variables[id]));
        let mut top = variables
            .iter()
            .fold(1, |top: i128, own| top.saturating_mul(own.most));
        let bottom = variables
            .iter()
            .fold(1, |low: i128, own| low.saturating_mul(own.least.max(1)));
        let is_large = variables[0].is_size || variables[0].pattern.is_some();
        top = top.min(if is_large {
            MOST_VALUES
        } else {
            i64::MAX.into()
        });
        if top <= bottom.saturating_add(8) {
            return Ok(None);
        }
        // A check that small values fail too is no limit.
        let mut checks = &self.failed(factors, top, 0)? - &self.explained;
        for (step, offset) in (0..6).flat_map(|step| [(step, 0), (step, 3)]) {
            if !checks.is_empty() {
                checks = &checks - &self.failed(factors, bottom + step + 1, offset)?;
            }
        }
        if checks.is_empty() {
            return Ok(None);
        }
        let fails = |value, offset| Ok(!self.failed(factors, value, offset)?.is_disjoint(&checks));
        let rungs = self.rungs(bottom, top, factors.len() == 1);
        let (mut passing, mut failing) = (0, rungs.len() - 1);
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            *(if fails(rungs[middle], 0)? {
                &mut failing
            } else {
                &mut passing
            }) = middle;
        }
        // A limit that moves with the other values belongs to another measure.
        let (limit, beyond) = (rungs[passing], rungs[failing]);
        let is_fixed: Result<bool> = fails(limit, 3);
        if is_fixed? || !fails(beyond, 3)? || !fails((beyond + 1).min(top), 0)? {
            return Ok(None);
        }
        self.explained.extend(checks);
        Ok(Some(limit))
    }

    /// The numbers that a limit is likely to be: round ones, and the validator's own.
    fn rungs(&self, bottom: i128, top: i128, may_be_strict: bool) -> Vec<i128> {
        let round =
            (0..18).flat_map(|power| (1..100).map(move |digits| digits * 10_i128.pow(power)));
        let own = self
            .harness
            .literals
            .numbers
            .iter()
            .copied()
            .chain([i32::MAX.into()]);
        let own = own.flat_map(|number| [number, number - i128::from(may_be_strict)]);
        let all = round.chain(own).filter(|rung| (bottom..top).contains(rung));
        Vec::from_iter(BTreeSet::from_iter(all.chain([bottom, top])))
    }

    /// The checks that fail when the factors multiply to `product` or a little more, and all other
    /// values are `offset` above their least.
    fn failed(&self, factors: &[Id], product: i128, offset: i128) -> Result<BTreeSet<Key>> {
        let variables = Vec::from_iter(factors.iter().map(|&id| &self.draft.variables[id]));
        let (mut rest, mut pins) = (product, Vec::new());
        for (index, variable) in variables.iter().enumerate() {
            let later = variables[index + 1..]
                .iter()
                .map(|later| later.least.max(1));
            let room = rest / later.fold(1, i128::saturating_mul);
            let most = variable.most.min(room).max(variable.least).max(1);
            let round = 10_i128.pow(most.ilog10());
            let is_exact = |&value: &i128| rest % value == 0 && value >= variable.least;
            let may_round =
                index + 1 < variables.len() && rest / round <= variables[index + 1].most;
            let value = [most, round]
                .into_iter()
                .find(is_exact)
                .filter(|_| may_round)
                .unwrap_or(most);
            rest = (rest + value - 1) / value;
            pins.extend(variable.site.map(|site| (site, Pin::NumberOrLength(value))));
        }
        let script = Script {
            offset,
            most_reads: MOST_VALUES * 3 / 2,
            pins,
            ..Script::default()
        };
        Ok(self.harness.run(&script)?.failed)
    }
}
