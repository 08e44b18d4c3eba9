//! Writes the description, and finds out which rules it can hold.

mod bounds;
mod patterns;

use std::collections::BTreeSet;

use super::Incomplete;
use super::constraints::{Constraints, Form, Rule};
use super::formula::{Chain, Expression};
use super::layout::Layout;
use super::sentence::Sentence;
use crate::base::text::clip;
use crate::input::description::{Description, guessed, not_understood};

/// How many texts are parsed in the search for the rules that fail.
const MOST_CHECKS: usize = 40;
const MOST_RULES: usize = 120;
const LONGEST_QUOTATION: usize = 240;

pub(super) struct Draft<'a> {
    pub name: &'a str,
    pub layout: &'a Layout,
    pub constraints: &'a Constraints,
    pub sentences: &'a [Sentence],
    pub samples: &'a [String],
}

/// A line below `---`, and why it is a guess.
type Line = (String, Option<String>);

impl Draft<'_> {
    /// A rule that the language cannot say, or that rejects a sample, was misread. It is left out,
    /// and its sentence counts as not understood.
    pub fn describe(&self) -> Result<Description, Incomplete> {
        let accepts_samples = |kept: &[usize]| {
            let checker = Description::checker(&self.text(kept));
            checker.is_some_and(|checker| {
                self.samples
                    .iter()
                    .all(|sample| checker.check(sample).is_ok())
            })
        };
        let kept = most_that_work(&self.all_rules(), MOST_CHECKS, accepts_samples);
        // Rules that hold of the samples may still be too hard to meet at random. Finding that out
        // is slow, so then only the plain bounds are tried.
        let is_bound = |&rule: &usize| match &self.constraints.rules[rule].form {
            Form::Comparison(chain) => chain.items().all(|item| {
                item.is_constant()
                    || item
                        .as_name()
                        .is_some_and(|name| name.subscripts.is_empty())
            }),
            form => matches!(form, Form::Default(_) | Form::Spelling(..)),
        };
        let bounds = Vec::from_iter(kept.iter().copied().filter(is_bound));
        self.attempt(&kept).or_else(|cause| {
            let retried = (bounds != kept).then(|| self.attempt(&bounds).ok());
            retried.flatten().ok_or_else(|| self.incomplete(cause))
        })
    }

    fn all_rules(&self) -> Vec<usize> {
        Vec::from_iter(0..self.constraints.rules.len().min(MOST_RULES))
    }

    pub fn incomplete(&self, cause: String) -> Incomplete {
        Incomplete {
            cause,
            draft: self.text(&self.all_rules()),
        }
    }

    fn attempt(&self, kept: &[usize]) -> Result<Description, String> {
        let description =
            Description::parse(self.name, &self.text(kept)).map_err(|error| error.to_string())?;
        for sample in self.samples {
            description
                .check(sample)
                .map_err(|violation| format!("a sample does not fit the statement: {violation}"))?;
        }
        Ok(description)
    }

    fn text(&self, kept: &[usize]) -> String {
        let rules = kept.iter().map(|&rule| &self.constraints.rules[rule]);
        let mut below = self.constraint_lines(rules.collect());
        let mut seen = BTreeSet::new();
        below.retain(|(line, _)| seen.insert(line.clone()));

        let mut lines = self.layout.lines.clone();
        if self.layout.is_guessed {
            lines.push(guessed("# the statement leaves parts of this layout open"));
        }
        lines.push("---".to_owned());
        lines.extend(below.into_iter().map(printed));
        let remarks = self
            .unclear(kept)
            .map(|sentence| not_understood(&clip(&sentence.text, LONGEST_QUOTATION)));
        lines.extend(remarks.filter(|remark| seen.insert(remark.clone())));
        lines.join("\n") + "\n"
    }

    /// The sentences that may say more than the kept rules do.
    fn unclear(&self, kept: &[usize]) -> impl Iterator<Item = &Sentence> {
        let all = &self.constraints.rules;
        let is_lost = |rule: &&Rule| kept.iter().all(|&other| all[other].form != rule.form);
        let mut numbers = self.constraints.not_understood.clone();
        numbers.extend(all.iter().filter(is_lost).map(|rule| rule.sentence));
        numbers
            .into_iter()
            .filter_map(|number| self.sentences.get(number))
    }

    fn constraint_lines(&self, mut rules: Vec<&Rule>) -> Vec<Line> {
        let mut patterns = Vec::new();
        for variable in &self.layout.variables {
            if self.constraints.words.contains(&variable.name) {
                patterns.push(patterns::line(variable, &mut rules));
            }
        }
        let (mut chains, mut others) = (Vec::new(), Vec::new());
        for rule in &rules {
            match &rule.form {
                Form::Comparison(chain) => chains.push((chain.clone(), rule.doubt.clone())),
                Form::Conditional(chain, condition) => {
                    others.push((format!("{chain} if {condition}"), rule.doubt.clone()))
                }
                Form::Property(name, operands) => others.push((
                    Expression::Call(name, operands.clone()).to_string(),
                    rule.doubt.clone(),
                )),
                Form::Default(_) | Form::Spelling(..) => {}
            }
        }
        let has_length = |name: &str| {
            patterns
                .iter()
                .any(|(line, _)| line.starts_with(&format!("{name} ~")) && !line.ends_with('+'))
        };
        others.extend(bounds::complete(
            self.layout,
            self.constraints,
            &rules,
            &has_length,
            &mut chains,
        ));
        let comparisons = joined(chains)
            .into_iter()
            .map(|(chain, doubt)| (chain.to_string(), doubt));
        comparisons.chain(patterns).chain(others).collect()
    }
}

/// Takes all the rules if they work together, and else as much of each half as does.
fn most_that_work(rules: &[usize], tries: usize, work: impl Fn(&[usize]) -> bool) -> Vec<usize> {
    let (mut kept, mut untried) = (Vec::new(), vec![rules]);
    for _ in 0..tries {
        let Some(next) = untried.pop() else { break };
        if work(&[&kept, next].concat()) {
            kept.extend(next);
        } else if next.len() > 1 {
            let (first, second) = next.split_at(next.len() / 2);
            untried.extend([second, first]);
        }
    }
    kept
}

/// Makes `1 <= n <= 9` of `1 <= n` and `n <= 9`, where both are stated.
fn joined(chains: Vec<(Chain, Option<String>)>) -> Vec<(Chain, Option<String>)> {
    let is_half = |(chain, doubt): &(Chain, Option<String>)| {
        matches!(chain.signs[..], ['≤' | '<']) && doubt.is_none()
    };
    let meets = |low: &Chain, high: &Chain| {
        low.groups[1] == high.groups[0] && low.groups[0].iter().all(|least| least.is_constant())
    };
    let mut joined: Vec<(Chain, Option<String>)> = Vec::new();
    for next in chains {
        let other = joined.iter_mut().find(|other| {
            is_half(other)
                && is_half(&next)
                && (meets(&other.0, &next.0) || meets(&next.0, &other.0))
        });
        let Some((other, _)) = other else {
            joined.push(next);
            continue;
        };
        let (low, high) = if meets(other, &next.0) {
            (&*other, &next.0)
        } else {
            (&next.0, &*other)
        };
        *other = Chain {
            groups: [&low.groups[..], &high.groups[1..]].concat(),
            signs: vec![low.signs[0], high.signs[0]],
        };
    }
    joined
}

fn printed((line, doubt): Line) -> String {
    match doubt {
        Some(why) => guessed(format!("{line}  # {why}")),
        None => line,
    }
}
