//! Asks the validator for the limits that small inputs never meet: on a value, on a product of
//! two, and on the sum of either over a list.

use std::collections::BTreeSet;

use super::draft::{Draft, Id, Rule, Variable};
use super::harness::{Harness, Pin, Script};
use super::trace::{Key, LAYOUT};
use crate::base::error::Result;

/// No case has more values than this, so a higher limit on sizes does not matter.
const MOST_VALUES: i128 = 6_000_000;
const MOST_MEASURES: usize = 40;

/// A limit on one value narrows the draft, and the others are returned.
pub(super) fn find(harness: &Harness, draft: &mut Draft) -> Result<Vec<Rule>> {
    let Some(mut explained) = no_limits(harness, draft)? else {
        return Ok(Vec::new());
    };
    let mut rules = Vec::new();
    for (ids, text) in measures(draft).into_iter().take(MOST_MEASURES) {
        if harness.has_spun.get() {
            break;
        }
        let factors = ids.iter().map(|&id| &draft.variables[id]).collect();
        let measure = Measure {
            harness,
            draft,
            factors,
        };
        match (measure.limit(&mut explained)?, &ids[..]) {
            (Some(limit), &[id]) if limit >= draft.variables[id].most_given => {
                draft.variables[id].limit_to(limit)
            }
            (Some(limit), _) => rules.push(Rule::Line(format!("{text} <= {limit}"))),
            (None, _) => {}
        }
    }
    Ok(rules)
}

/// The checks that are known to be no limit: the bounds of reads, and those that small values fail
/// too. `None` if there are no others.
fn no_limits(harness: &Harness, draft: &Draft) -> Result<Option<BTreeSet<Key>>> {
    let sites = draft.variables.iter().filter(|own| !own.is_guessed);
    let mut known = BTreeSet::from_iter(sites.filter_map(|own| own.site).chain([LAYOUT]));
    let mut reached = BTreeSet::new();
    for seed in 0..16 {
        let (offset, spread) = if seed < 6 { (seed.into(), 0) } else { (1, 4) };
        let trace = harness.run(&Script {
            shown: 1,
            seed,
            offset,
            spread,
            most_reads: 2000,
            ..Script::default()
        })?;
        known.extend(trace.failed);
        reached.extend(trace.reached);
    }
    Ok((harness.literals.has_quits || !reached.is_subset(&known)).then_some(known))
}

/// What may have a limit: its factors and its text. A sum is its term times the list's count.
fn measures(draft: &Draft) -> Vec<(Vec<Id>, String)> {
    let variables = &draft.variables;
    let is_read = |&id: &Id| variables[id].site.is_some() && variables[id].places == 0;
    let ids = (0..variables.len()).filter(is_read);
    let mut plain = Vec::from_iter(ids.clone().map(|id| (vec![id], variables[id].term())));
    for (id, own) in ids.clone().map(|id| (id, &variables[id])) {
        for (other, partner) in own.earlier.iter().map(|&id| (id, &variables[id])) {
            if is_read(&other)
                && partner.list() == own.list()
                && (partner.is_size || other + 1 == id)
            {
                plain.push((
                    vec![id, other],
                    format!("{} * {}", partner.term(), own.term()),
                ));
            }
        }
    }
    let sum = |(factors, text): &(Vec<Id>, String)| {
        let count = &variables[factors[0]].list()?.count;
        let counter = ids.clone().find(|&id| variables[id].name == *count)?;
        Some(([&factors[..], &[counter]].concat(), format!("sum({text})")))
    };
    let sums = Vec::from_iter(plain.iter().filter_map(sum));
    [plain, sums].concat()
}

struct Measure<'a> {
    harness: &'a Harness,
    draft: &'a Draft,
    factors: Vec<&'a Variable>,
}

/// What the rest of the input is like while a measure is tried.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Least,
    AboveLeast,
    /// The values that are no sizes are at their most.
    Most,
    /// The last factor is the large one, in place of the first.
    Reversed,
}

impl Measure<'_> {
    fn limit(&self, explained: &mut BTreeSet<Key>) -> Result<Option<i128>> {
        let product = |of: fn(&Variable) -> i128| {
            self.factors
                .iter()
                .map(|own| of(own).max(1))
                .fold(1, i128::saturating_mul)
        };
        let is_large = self.factors[0].is_size || self.factors[0].pattern.is_some();
        let top = product(|own| own.most).min(if is_large { MOST_VALUES } else { 1 << 62 });
        let bottom = product(|own| own.least);
        if top <= bottom.saturating_add(8) {
            return Ok(None);
        }
        let checks = &self.failed(top, Setting::Least)? - explained;
        if checks.is_empty() {
            return Ok(None);
        }
        let fails = |value, setting| -> Result<bool> {
            Ok(!self.failed(value, setting)?.is_disjoint(&checks))
        };
        let rungs = self.rungs(bottom, top);
        let beyond = rungs.partition_point(|&rung| fails(rung, Setting::Least).is_ok_and(|it| !it));
        let Some(&[limit, beyond]) = rungs.get(beyond.max(1) - 1..=beyond) else {
            return Ok(None);
        };
        // A limit that moves with the other values is a rule about several of them.
        let well_beyond = (beyond + beyond / 8 + 1).min(top);
        let is_fixed = !fails(limit, Setting::AboveLeast)?
            && fails(beyond, Setting::AboveLeast)?
            && fails(well_beyond, Setting::Most)?
            && fails(well_beyond, Setting::Reversed)?;
        explained.extend(checks.into_iter().filter(|_| is_fixed));
        Ok(is_fixed.then_some(limit))
    }

    /// The numbers that a limit is likely to be: round ones, and the validator's own.
    fn rungs(&self, bottom: i128, top: i128) -> Vec<i128> {
        let round = (0..18).flat_map(|power| (1..100).map(move |it| it * 10_i128.pow(power)));
        let own = self
            .harness
            .literals
            .numbers
            .iter()
            .copied()
            .chain([i32::MAX.into()]);
        let below = i128::from(self.factors.len() == 1);
        let all = round.chain(own.flat_map(|number| [number - below, number]));
        let between = all.filter(|rung| (bottom..top).contains(rung));
        Vec::from_iter(BTreeSet::from_iter(between.chain([bottom, top])))
    }

    /// Values for the factors that multiply to `product`, or a little less.
    fn split(&self, mut product: i128, setting: Setting) -> Vec<i128> {
        let mut order = Vec::from_iter(0..self.factors.len());
        if setting != Setting::Reversed {
            order.reverse();
        }
        let mut values = vec![0; order.len()];
        while let [index, later @ ..] = &order[..] {
            let room = later
                .iter()
                .map(|&it| self.factors[it].most.max(1))
                .fold(1, i128::saturating_mul);
            let needed = (product - 1) / room + 1;
            let value = needed
                .min(self.factors[*index].most)
                .max(self.factors[*index].least)
                .max(1);
            (values[*index], product, order) = (value, product / value, later.to_vec());
        }
        values
    }

    /// The checks that fail when the measure has this value.
    fn failed(&self, value: i128, setting: Setting) -> Result<BTreeSet<Key>> {
        let factors = self.factors.iter().copied().zip(self.split(value, setting));
        // A loop that only a sentinel ends has to be stopped.
        let sizes = factors
            .clone()
            .filter(|(own, _)| own.is_size || own.pattern.is_some());
        let reads = sizes.fold(8, |reads: i128, (_, size)| reads.saturating_mul(size + 1));

        let others = self
            .draft
            .variables
            .iter()
            .filter(|own| setting == Setting::Most && own.is_whole_number() && !own.is_size);
        let pinned = others.map(|own| (own, own.most)).chain(factors);
        let script = Script {
            offset: if setting == Setting::AboveLeast { 3 } else { 0 },
            most_reads: reads.clamp(20_000, MOST_VALUES * 3 / 2),
            pins: pinned
                .filter_map(|(own, value)| Some((own.site?, Pin::NumberOrLength(value))))
                .collect(),
            ..Script::default()
        };
        Ok(self.harness.run(&script)?.failed)
    }
}
