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
use crate::input::description::{Description, GUESS_MARK, UNCLEAR_MARK};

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
            Form::Comparison(chain) => chain.groups.iter().flatten().all(|item| {
                item.names().is_empty()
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
        let all = &self.constraints.rules;
        let rules = Vec::from_iter(kept.iter().map(|&rule| &all[rule]));
        let mut lines = Vec::from_iter(self.layout.lines.iter().map(|line| (line.clone(), None)));
        if self.layout.is_guessed {
            lines.push((
                "# the statement leaves parts of this layout open".to_owned(),
                Some(String::new()),
            ));
        }
        lines.push(("---".to_owned(), None));
        lines.extend(self.constraint_lines(rules));

        let is_kept = |rule: &Rule| kept.iter().any(|&other| all[other].form == rule.form);
        let lost = all
            .iter()
            .filter(|rule| !is_kept(rule))
            .map(|rule| rule.sentence);
        let unclear: BTreeSet<usize> = self
            .constraints
            .not_understood
            .iter()
            .copied()
            .chain(lost)
            .collect();
        for sentence in unclear
            .iter()
            .filter_map(|&number| self.sentences.get(number))
        {
            lines.push((
                format!("{UNCLEAR_MARK} {}", clip(&sentence.text, LONGEST_QUOTATION)),
                Some(String::new()),
            ));
        }
        let mut seen = BTreeSet::new();
        let layout_end = self.layout.lines.len();
        let fresh = lines
            .into_iter()
            .enumerate()
            .filter(|(at, (line, _))| *at < layout_end || seen.insert(line.clone()));
        fresh.map(|(_, line)| printed(line)).collect()
    }

    fn constraint_lines(&self, mut rules: Vec<&Rule>) -> Vec<Line> {
        let mut lines = Vec::new();
        for word in self
            .layout
            .variables
            .iter()
            .filter(|variable| self.constraints.words.contains(&variable.name))
        {
            lines.push(patterns::line(word, &mut rules));
        }
        let patterns = std::mem::take(&mut lines);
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
        lines.extend(
            joined(chains)
                .into_iter()
                .map(|(chain, doubt)| (chain.to_string(), doubt)),
        );
        [lines, patterns, others].concat()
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
        low.groups[1] == high.groups[0]
            && low.groups[0].iter().all(|least| least.names().is_empty())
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
    match doubt.as_deref() {
        None => format!("{line}\n"),
        Some("") => format!("{line}  {GUESS_MARK}\n"),
        Some(why) => format!("{line}  # {why}  {GUESS_MARK}\n"),
    }
}
