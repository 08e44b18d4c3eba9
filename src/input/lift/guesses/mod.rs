//! The rules that might satisfy a failing `ensure`, those that give up least first.

mod endings;
mod words;

use std::collections::BTreeSet;

use super::draft::Plan;
use super::literals::Literals;
use super::report::{Failure, Kind, Report};
use super::roles::Part;
use super::rules::{Rule, Total};
use super::script::{Key, Relation, Value};
use crate::input::shapes::{Bounds, GraphRules};

const MOST_SUSPECTS: usize = 8;
const MOST_LISTED: usize = 256;

/// Rules that are tried together.
pub(super) type Guess = Vec<(Key, Rule)>;

/// The guesses about one site that are about equally strong.
type Tier<'a> = fn(&Guesser<'a>, &Part, &[i128]) -> Vec<Guess>;

pub(super) struct Guesser<'a> {
    pub plan: &'a Plan,
    pub literals: &'a Literals,
    pub traces: &'a [Report],
}

impl<'a> Guesser<'a> {
    /// `failure` is `None` for a crash.
    pub fn guesses(&self, failure: Option<&Failure>) -> Vec<Guess> {
        let roles = &self.plan.roles;
        let mut suspects: Vec<&Part> = match failure {
            Some(failure) => failure
                .suspects
                .iter()
                .filter_map(|suspect| roles.part(suspect.key))
                .collect(),
            None => roles
                .parts
                .iter()
                .filter(|part| part.site.is_word())
                .collect(),
        };
        suspects.retain(|part| part.site.kind != Kind::End);
        suspects.truncate(MOST_SUSPECTS);
        let numbers = failure.map_or(Vec::new(), |failure| {
            self.literals.numbers_in(&failure.text)
        });
        let tiers: [Tier<'a>; 7] = [
            Self::of_graphs,
            Self::of_words,
            Self::of_single_values,
            Self::of_ties,
            Self::of_columns,
            Self::of_cells,
            Self::of_own_values,
        ];
        let mut guesses = Vec::new();
        for tier in tiers {
            guesses.extend(suspects.iter().flat_map(|part| tier(self, part, &numbers)));
        }
        guesses.retain(|guess| {
            guess
                .iter()
                .any(|(key, rule)| !self.plan.rules.has(*key, rule))
        });
        guesses
    }

    fn of_graphs(&self, part: &Part, _: &[i128]) -> Vec<Guess> {
        if part.partner.is_none() {
            return Vec::new();
        }
        let graph = |no_loops, no_repeats, connected| {
            Rule::Graph(GraphRules {
                no_loops,
                no_repeats,
                connected,
            })
        };
        let rules = [
            vec![graph(true, false, false)],
            vec![Rule::Ordered],
            vec![Rule::Ordered, graph(true, false, false)],
            vec![graph(false, true, false)],
            vec![graph(false, false, true)],
            vec![graph(true, true, true)],
            vec![Rule::Ordered, graph(true, true, true)],
        ];
        rules
            .into_iter()
            .map(|rules| together(part, rules))
            .collect()
    }

    fn of_single_values(&self, part: &Part, numbers: &[i128]) -> Vec<Guess> {
        if part.site.is_word() {
            return Vec::new();
        }
        let mut rules: Vec<Rule> = numbers.iter().map(|&number| Rule::Not(number)).collect();
        for &divisor in numbers
            .iter()
            .filter(|&&number| (2..=1000).contains(&number))
        {
            rules.extend([0, 1].map(|remainder| Rule::Remainder { divisor, remainder }));
        }
        // Most rules hold for sizes of one or two, and that says nothing of the rule.
        let spoils_size = |bounds: &Bounds| part.size.is_some() && *bounds.end() < 5;
        let ranges = ranges(numbers, i128::MIN / 2, i128::MAX / 2);
        rules.extend(
            ranges
                .filter(|bounds| !spoils_size(bounds))
                .map(Rule::Within),
        );
        if part.size.is_some() {
            rules.extend([2, 3].map(|least| Rule::Within(least..=i128::MAX / 2)));
        }
        each(part, rules)
    }

    fn of_ties(&self, part: &Part, _: &[i128]) -> Vec<Guess> {
        use Relation::{Above, AtLeast, AtMost, Below, Differs};
        let mut guesses = Vec::new();
        for relation in [Differs, AtLeast, AtMost, Above, Below] {
            let ties = self
                .earlier(part)
                .map(|other| Rule::Tie(relation, other.site.key));
            guesses.extend(each(part, ties));
        }
        // One `ensure` may order a whole line, or the corners of a rectangle.
        let line = self.line_up_to(part);
        for step in [1, 2].into_iter().filter(|step| line.len() > step + 1) {
            for relation in [Differs, AtLeast, Above, AtMost, Below] {
                let pairs = line.iter().skip(step).zip(&line);
                guesses.push(
                    pairs
                        .map(|(&key, &other)| (key, Rule::Tie(relation, other)))
                        .collect(),
                );
            }
        }
        guesses
    }

    fn of_columns(&self, part: &Part, numbers: &[i128]) -> Vec<Guess> {
        let line = self.line_up_to(part);
        let before = &line[..line.len() - 1];
        let groups = (0..before.len()).map(|start| Rule::DistinctWith(before[start..].to_vec()));
        let mut guesses = each(
            part,
            groups.chain([Rule::Distinct, Rule::Ascending, Rule::Descending]),
        );
        for order in [Rule::Ascending, Rule::Descending] {
            guesses.push(together(part, [Rule::Distinct, order]));
        }
        if !part.site.is_word() {
            let fixed = numbers.iter().rev().map(|&number| Total::Fixed(number));
            let totals = fixed.chain(
                self.earlier(part)
                    .map(|other| Total::ValueOf(other.site.key)),
            );
            guesses.extend(each(
                part,
                totals.flat_map(|total| [Rule::SumAtMost(total), Rule::SumIs(total)]),
            ));
        }
        guesses
    }

    fn of_cells(&self, part: &Part, _: &[i128]) -> Vec<Guess> {
        let site = &part.site;
        let own = self.plan.rules.of(site.key).filter_map(|rule| match rule {
            Rule::Alphabet(letters) => Some(letters),
            _ => None,
        });
        let symbols: Vec<i128> = match site.is_word() {
            true => own
                .last()
                .unwrap_or(&site.alphabet)
                .iter()
                .map(|&letter| u32::from(letter).into())
                .collect(),
            false if site.count() == 1 => return Vec::new(),
            false => site.bounds().take(10).collect(),
        };
        let symbols = &symbols[..symbols.len().min(10)];
        let mut guesses = each(part, [Rule::Symmetric]);
        for rule in [Rule::Somewhere, Rule::Once, Rule::Diagonal, Rule::Border] {
            guesses.extend(each(part, symbols.iter().map(|&symbol| rule(symbol))));
        }
        if site.is_word() {
            for (index, &one) in symbols.iter().enumerate() {
                let pairs = symbols[..index].iter();
                guesses.extend(
                    pairs.map(|&other| together(part, [Rule::Once(one), Rule::Once(other)])),
                );
            }
        }
        guesses
    }

    /// The last resort: only what the folder's own cases have, or a few small numbers.
    fn of_own_values(&self, part: &Part, numbers: &[i128]) -> Vec<Guess> {
        let mut lists = Vec::new();
        if !part.site.is_word() && numbers.len() > 1 && part.size.is_none() {
            lists.push(numbers.iter().copied().map(Value::Number).collect());
        }
        let seen: BTreeSet<Value> = self.seen(part.site.key).into_iter().collect();
        if seen.len() > 1 && (part.size.is_none() || part.site.count() == 1) {
            lists.push(seen.into_iter().take(MOST_LISTED).collect());
        }
        each(part, lists.into_iter().map(Rule::Among))
    }

    fn seen(&self, key: Key) -> Vec<Value> {
        let sites = self.traces.iter().filter_map(|trace| trace.site(key));
        sites.flat_map(|site| site.values.iter().cloned()).collect()
    }

    /// The nearest sites before it, and the first of the input, which are its sizes.
    fn earlier(&self, part: &Part) -> impl Iterator<Item = &'a Part> {
        let parts = &self.plan.roles.parts;
        let count = parts
            .iter()
            .take_while(|other| other.site.key != part.site.key)
            .count();
        let near = parts[..count].iter().enumerate().rev();
        near.filter(move |(index, other)| {
            (*index < 3 || index + 4 >= count) && other.site.kind != Kind::End
        })
        .map(|(_, other)| other)
    }

    fn line_up_to(&self, part: &Part) -> Vec<Key> {
        let left = |key: &Key| self.plan.roles.part(*key)?.left;
        let mut line: Vec<Key> = std::iter::successors(Some(part.site.key), left)
            .take(MOST_SUSPECTS)
            .collect();
        line.reverse();
        line
    }
}

/// The ranges that a condition with these numbers may mean, roughly the widest first.
fn ranges(numbers: &[i128], least: i128, most: i128) -> impl Iterator<Item = Bounds> {
    let from = numbers
        .iter()
        .flat_map(move |&from| [from..=most, from + 1..=most]);
    let up_to = numbers
        .iter()
        .rev()
        .flat_map(move |&to| [least..=to, least..=to - 1]);
    let both = numbers.first().zip(numbers.last()).into_iter();
    let both = both.flat_map(|(&from, &to)| [from..=to, from + 1..=to, from + 1..=to - 1]);
    from.chain(up_to)
        .chain(both)
        .filter(|range| !range.is_empty())
}

fn each(part: &Part, rules: impl IntoIterator<Item = Rule>) -> Vec<Guess> {
    rules
        .into_iter()
        .map(|rule| vec![(part.site.key, rule)])
        .collect()
}

fn together(part: &Part, rules: impl IntoIterator<Item = Rule>) -> Guess {
    rules
        .into_iter()
        .map(|rule| (part.site.key, rule))
        .collect()
}
