//! Finds what each site is for, by changing its value and seeing what else changes.

use std::collections::BTreeSet;

use super::harness::Harness;
use super::report::{End, Kind, Report, Site};
use super::rules::Rules;
use super::script::{Key, Mode, Script, Value};
use crate::base::error::Result;
use crate::base::text::pattern;
use crate::input::shapes::Role;

const PROBE_BYTES: usize = 1 << 16;
const PROBE_ROUNDS: usize = 2;
const MOST_SITES: usize = 64;
/// A site with no more values than this is tried at each, since each may lead somewhere else.
const MOST_CODES: i128 = 8;

/// A site, and what it does to the others.
#[derive(Debug, Clone)]
pub(super) struct Part {
    /// As it was first seen.
    pub site: Site,
    /// Its value changes what is read after it, or the bounds of that.
    pub steers: bool,
    /// The sites that read more as it grows, each with the power of that growth.
    pub counts: Vec<(Key, u32)>,
    /// The sites whose most is its value, give or take one.
    pub limits: Vec<Key>,
    /// The sites whose least follows it.
    pub lifts: Vec<Key>,
    pub size: Option<Role>,
    /// The second site of a pair of indices, if this is the first.
    pub partner: Option<Key>,
    /// The site that was first read just before it, on the same line.
    pub left: Option<Key>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Roles {
    pub parts: Vec<Part>,
    /// How many runs it took to find them.
    pub cost: usize,
}

impl Roles {
    pub fn part(&self, key: Key) -> Option<&Part> {
        self.parts.iter().find(|part| part.site.key == key)
    }

    pub fn size(&self, key: Key) -> Option<Role> {
        self.part(key)?.size
    }

    pub fn find(harness: &Harness, rules: &Rules) -> Result<Self> {
        let mut roles = Self::default();
        // For each part, a script that leads to it.
        let mut ways = Vec::new();
        let blank = rules.blank_script(PROBE_BYTES, PROBE_ROUNDS);
        let first = roles.sketch(harness, &blank, &mut ways)?;
        let mut index = 0;
        while index < roles.parts.len() && first.end != End::Stuck {
            let site = roles.parts[index].site.clone();
            let mut probes = Vec::new();
            for value in values_to_try(&site, rules) {
                let mut script = ways[index].clone();
                let track = script.track(site.key);
                track.values = vec![value.clone()];
                if let Some(sentinel) = track.sentinel.clone() {
                    track.values.extend([value.clone(), sentinel]);
                }
                let report = roles.sketch(harness, &script, &mut ways)?;
                if report.end == End::Stuck {
                    break;
                }
                probes.push((value, report));
            }
            roles.parts[index].compare(&probes);
            index += 1;
        }
        roles.find_pairs();
        roles.find_sizes();
        Ok(roles)
    }

    fn sketch(
        &mut self,
        harness: &Harness,
        script: &Script,
        ways: &mut Vec<Script>,
    ) -> Result<Report> {
        let report = harness.run(script, Mode::Sketch)?;
        self.cost += report.cost();
        for (index, site) in report.sites.iter().enumerate() {
            if self.part(site.key).is_none() && self.parts.len() < MOST_SITES {
                ways.push(script.clone());
                let before = index.checked_sub(1).filter(|_| !site.starts_line);
                self.parts.push(Part {
                    site: site.clone(),
                    steers: false,
                    counts: Vec::new(),
                    limits: Vec::new(),
                    lifts: Vec::new(),
                    size: None,
                    partner: None,
                    left: before.map(|before| report.sites[before].key),
                });
            }
        }
        Ok(report)
    }

    /// Neighbours on a line that both refer to the same nodes.
    fn find_pairs(&mut self) {
        let mut taken = BTreeSet::new();
        for index in 0..self.parts.len() {
            let (second, Some(first)) = (self.parts[index].site.key, self.parts[index].left) else {
                continue;
            };
            let is_index_pair =
                |nodes: &Part| nodes.limits.contains(&first) && nodes.limits.contains(&second);
            let is_listed = |size: &Part| size.counts_site(first) && size.counts_site(second);
            let is_looped = || self.part(first).is_some_and(|part| part.site.count() > 1);
            let is_plain = |key| {
                self.part(key)
                    .is_some_and(|part| part.counts.is_empty() && part.site.kind == Kind::Number)
            };
            if self.parts.iter().any(is_index_pair)
                && (self.parts.iter().any(is_listed) || is_looped())
                && is_plain(first)
                && is_plain(second)
                && !taken.contains(&first)
            {
                taken.insert(second);
                let mut parts = self.parts.iter_mut();
                if let Some(part) = parts.find(|part| part.site.key == first) {
                    part.partner = Some(second);
                }
            }
        }
    }

    fn find_sizes(&mut self) {
        let has_tests = self.parts.first().is_some_and(|first| self.is_tests(first));
        let inner = &self.parts[usize::from(has_tests)..];
        let dimensions = |key: Key| -> u32 {
            let counts = inner.iter().flat_map(|part| &part.counts);
            counts
                .filter(|count| count.0 == key)
                .map(|count| count.1)
                .sum()
        };
        let role = |part: &Part| {
            let is_nodes = part
                .limits
                .iter()
                .any(|&key| self.part(key).is_some_and(|index| index.partner.is_some()));
            match part.counts.iter().map(|count| dimensions(count.0)).max() {
                None => is_nodes.then_some(Role::Items),
                Some(0 | 1) => Some(Role::Items),
                Some(dimensions) => Some(Role::Side(dimensions.min(3))),
            }
        };
        let sizes: Vec<Option<Role>> = self.parts.iter().map(role).collect();
        for (part, size) in self.parts.iter_mut().zip(sizes) {
            part.size = size;
        }
        if has_tests {
            self.parts[0].size = Some(Role::Tests);
        }
    }

    /// It repeats all the rest, and that has sizes of its own.
    fn is_tests(&self, first: &Part) -> bool {
        let rest = &self.parts[1..];
        let has_own_sizes = rest.iter().any(|part| !part.counts.is_empty());
        let is_named_so = pattern(r"(?i)^(t|tc|z)$|test|case|sets").is_match(&first.site.name);
        let has_long_words = rest
            .iter()
            .any(|part| part.site.is_word() && *part.site.bounds().end() > 1000);
        first.limits.is_empty()
            && rest
                .first()
                .is_some_and(|next| next.site.starts_line && first.counts_site(next.site.key))
            && (has_own_sizes || has_long_words && is_named_so)
    }
}

impl Part {
    pub fn counts_site(&self, key: Key) -> bool {
        self.counts.iter().any(|count| count.0 == key)
    }

    /// `probes` are runs that differ only in this site's value, which rises.
    fn compare(&mut self, probes: &[(Value, Report)]) {
        let own = self.site.key;
        let outline = |report: &Report| -> Vec<_> {
            let others = report.sites.iter().filter(|site| site.key != own);
            others
                .map(|site| (site.key, site.amount, site.bounds()))
                .collect()
        };
        self.steers = probes
            .windows(2)
            .any(|pair| outline(&pair[0].1) != outline(&pair[1].1));

        let numbered = probes
            .iter()
            .filter(|(_, report)| report.end != End::Overflow)
            .filter_map(|(value, report)| Some((value.number()?, report)));
        let numbered: Vec<(i128, &Report)> = numbered.collect();
        let [.., (lower, before), (higher, after)] = numbered[..] else {
            return;
        };
        for site in after.sites.iter().filter(|site| site.key != own) {
            let Some(earlier) = before.site(site.key) else {
                continue;
            };
            let amounts = numbered.iter().rev().take(3).rev();
            let amounts: Vec<usize> = amounts
                .map(|(_, report)| report.site(site.key).map_or(0, |site| site.amount))
                .collect();
            if site.amount > earlier.amount && amounts.is_sorted() {
                let is_square =
                    matches!(amounts[..], [a, b, c] if a > 0 && c - b > (b - a) * 9 / 8 && b > a);
                self.counts.push((site.key, 1 + u32::from(is_square)));
            }
            let (was, is) = (earlier.bounds(), site.bounds());
            if is.end() - was.end() == higher - lower && is.end().abs_diff(higher) <= 1 {
                self.limits.push(site.key);
            }
            if is.start() > was.start() {
                self.lifts.push(site.key);
            }
        }
    }
}

fn values_to_try(site: &Site, rules: &Rules) -> Vec<Value> {
    if let Some(values) = rules.among(site.key) {
        return values
            .iter()
            .take(2 * MOST_CODES as usize)
            .cloned()
            .collect();
    }
    let bounds = rules.narrow(site.key, &site.bounds());
    let (least, most) = (*bounds.start(), *bounds.end());
    let words = |length: usize, most_words: usize| {
        let letters = site.alphabet.iter().take(most_words);
        letters.map(move |letter| Value::Word(letter.to_string().repeat(length)))
    };
    match site.kind {
        Kind::End => Vec::new(),
        Kind::Word if most == 1 => words(1, MOST_CODES as usize).collect(),
        Kind::Word => words(2, 1).chain(words(5, 1)).collect(),
        // A pattern makes its choices by the word that is wished for.
        Kind::Patterned => (1..=12).map(|wish| Value::Word(wish.to_string())).collect(),
        Kind::Number if most - least < MOST_CODES => bounds.map(Value::Number).collect(),
        Kind::Number => {
            let start = least.max(4).min(most - 4);
            [start, start + 2, start + 4].map(Value::Number).to_vec()
        }
    }
}
