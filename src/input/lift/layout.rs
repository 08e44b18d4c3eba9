//! Finds the layout by walking through all the traces side by side. This file finds the blocks of
//! lines, and `fields` what is on a line.

use std::collections::BTreeMap;

use super::draft::{Draft, Id, List, Variable};
use super::formula::{self, Formula, Observation};
use super::harness::OPEN;
use super::names::distinct_name;
use super::stretches::{Stretch, leading, sentinel};
use super::trace::{Key, Line, Trace};

/// How often a line may be tried, since a wrong guess at a loop is taken back.
const MOST_STEPS: usize = 600;

pub(super) struct Finder<'a> {
    pub variables: Vec<Variable>,
    pub scope: Vec<Id>,
    pub block: Option<List>,
    /// The first reads of runs with large values, which show where a bound stops growing.
    pub large: &'a [Trace],
    /// For each place that ends a line, the first site of such a line.
    starts: BTreeMap<Key, Key>,
    steps_left: usize,
}

pub(super) fn find(examples: &[Trace], made_up: &[Trace], large: &[Trace]) -> Option<Draft> {
    let traces = examples.iter().chain(made_up);
    let lines = traces.clone().flat_map(|trace| &trace.lines);
    let mut finder = Finder {
        variables: Vec::new(),
        scope: Vec::new(),
        block: None,
        large,
        starts: (lines.filter_map(|line| Some((line.end, line.reads.first()?.site)))).collect(),
        steps_left: MOST_STEPS,
    };
    let whole = traces.enumerate().map(|(index, trace)| Stretch {
        items: &trace.lines[..],
        values: Vec::new(),
        round: 1,
        is_example: index < examples.len(),
    });
    let layout = finder.steps(whole.collect())?;
    let variables = finder.variables;
    Some(Draft { layout, variables })
}

impl Finder<'_> {
    /// Runs `attempt`, and takes back what it found if it fails.
    pub fn attempt<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let before = (
            self.variables.clone(),
            self.scope.clone(),
            self.block.clone(),
        );
        let found = attempt(self);
        if found.is_none() {
            (self.variables, self.scope, self.block) = before;
        }
        found
    }

    pub fn fit(&self, seen: &[Observation]) -> Option<Formula> {
        let names = self.scope.iter().map(|&id| self.variables[id].term());
        formula::fit(&Vec::from_iter(names.chain(["i".to_owned()])), seen)
    }

    /// The expression that says how long each stretch's list is.
    pub fn count<Item>(
        &mut self,
        stretches: &[Stretch<'_, Item>],
        counts: &[usize],
    ) -> Option<String> {
        let observe = |(stretch, &count): (&Stretch<'_, Item>, &usize)| {
            (stretch.values_at(stretch.round), count as i128)
        };
        let formula = self.fit(&Vec::from_iter(stretches.iter().zip(counts).map(observe)))?;
        for &id in formula
            .uses
            .iter()
            .filter_map(|&index| self.scope.get(index))
        {
            self.variables[id].is_size = true;
        }
        Some(formula.text)
    }

    /// Adds the count of a list that has none in the input, and gives its name.
    pub fn open_count<Item>(
        &mut self,
        stretches: &[Stretch<'_, Item>],
        counts: &[usize],
    ) -> String {
        let given = stretches
            .iter()
            .zip(counts)
            .filter(|(stretch, _)| stretch.is_example);
        let given = given.map(|(_, &count)| count as i128);
        let least = given.clone().fold(1, i128::min);
        let name = self.name("", if self.block.is_none() { "t" } else { "k" });
        self.variables.push(Variable {
            name: name.clone(),
            low: least.to_string(),
            high: OPEN.to_string(),
            least,
            most: OPEN,
            most_given: given.max().unwrap_or(0),
            block: self.block.clone(),
            ..Variable::default()
        });
        name
    }

    pub fn name(&self, own: &str, otherwise: &str) -> String {
        distinct_name(own, otherwise, |name| {
            self.variables.iter().any(|known| known.name == name)
        })
    }

    fn site(&self, line: &Line) -> Key {
        let first = line.reads.first().map(|read| read.site);
        first
            .or(self.starts.get(&line.end).copied())
            .unwrap_or(line.end)
    }

    fn steps(&mut self, mut stretches: Vec<Stretch<'_, Line>>) -> Option<Vec<String>> {
        let mut layout = Vec::new();
        while let Some((head, mut lengths)) = leading(&stretches, |line| self.site(line)) {
            let is_loop = lengths.iter().any(|&length| length != 1);
            let block =
                is_loop.then(|| self.attempt(|finder| finder.repeated(&stretches, head, &lengths)));
            if let Some(block) = block.flatten() {
                layout.extend(block);
            } else if lengths.contains(&0) {
                return None;
            } else {
                // What looks like a loop may be one function that is called for different lines.
                lengths.fill(1);
                let lines = self.line(&mut stretches, false)?;
                layout.extend(if lines.len() > 1 {
                    indented("1 times one of", lines)
                } else {
                    lines
                });
            }
            for (stretch, length) in stretches.iter_mut().zip(lengths) {
                stretch.items = &stretch.items[length..];
            }
        }
        Some(layout)
    }

    fn repeated(
        &mut self,
        stretches: &[Stretch<'_, Line>],
        head: Key,
        lengths: &[usize],
    ) -> Option<Vec<String>> {
        let mut rounds: Vec<Vec<&[Line]>> = Vec::new();
        for (stretch, &length) in stretches.iter().zip(lengths) {
            rounds.push(
                stretch.items[..length]
                    .chunk_by(|_, next| self.site(next) != head)
                    .collect(),
            );
        }
        let counts = |rounds: &[Vec<&[Line]>]| Vec::from_iter(rounds.iter().map(Vec::len));
        let (count, mut header) = if let Some(count) = self.count(stretches, &counts(&rounds)) {
            (count.clone(), format!("{count} times"))
        } else {
            let text = |round: &&[Line]| {
                Vec::from_iter(round[0].reads.iter().map(|read| &*read.text)).join(" ")
            };
            let texts = Vec::from_iter(rounds.iter().map(|own| own.iter().map(text).collect()));
            let is_last =
                |(stretch, &length): (&Stretch<'_, Line>, &usize)| stretch.items.len() == length;
            let end = match sentinel(&texts) {
                Some(last) => {
                    rounds
                        .iter_mut()
                        .for_each(|own| own.truncate(own.len().saturating_sub(1)));
                    format!("\"{last}\"")
                }
                None if self.block.is_none() && stretches.iter().zip(lengths).all(is_last) => {
                    "end".to_owned()
                }
                None => return None,
            };
            let count = self.open_count(stretches, &counts(&rounds));
            (count.clone(), format!("{count} times until {end}"))
        };

        let mut inner = Vec::new();
        for (stretch, own) in stretches.iter().zip(rounds) {
            inner.extend((1..).zip(own).map(|(round, lines)| Stretch {
                round,
                ..stretch.with(lines)
            }));
        }
        let (start, known) = (self.variables.len(), self.scope.len());
        let outer = self.block.replace(List { start, count });
        let body = match inner.iter().all(|round| round.items.len() == 1) {
            true => self.line(&mut inner, true).inspect(|lines| {
                header += if lines.len() > 1 { " one of" } else { "" };
            })?,
            false => self.steps(inner)?,
        };
        self.block = outer;
        self.scope.truncate(known);
        Some(indented(&header, body))
    }
}

pub(super) fn indented(header: &str, body: Vec<String>) -> Vec<String> {
    if let [line] = &body[..]
        && !line.contains(" times")
    {
        return vec![format!("{header}: {line}")];
    }
    let body = body.iter().map(|line| format!("  {line}"));
    std::iter::once(format!("{header}:")).chain(body).collect()
}
