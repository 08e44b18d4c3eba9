//! Finds what is on one line of the layout: single values, arrays, or one of several kinds of line.

use std::collections::BTreeSet;

use super::draft::{List, Variable};
use super::formula::Observation;
use super::layout::{Finder, Stretch, leading, sentinel};
use super::patterns::Pattern;
use super::trace::{Kind, Line, Read};

const MOST_KINDS: usize = 30;
/// Made-up numbers take every value of a range that is no wider.
pub(super) const WIDEST_SPREAD: i128 = 15;
/// A loop over several sites, of no more reads, is written out.
const MOST_WRITTEN_OUT: usize = 24;

/// Whether bounds and lengths must follow from earlier values.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Exact,
    Loose,
}

impl Finder<'_> {
    /// Describes the first line of each stretch. Several lines are the choices of a `one of`.
    pub fn line(
        &mut self,
        stretches: &mut [Stretch<'_, Line>],
        is_whole_round: bool,
    ) -> Option<Vec<String>> {
        let is_query = is_whole_round && is_query(stretches);
        for (fit, has_kinds) in [
            (Fit::Exact, is_query),
            (Fit::Exact, is_whole_round && !is_query),
            (Fit::Loose, false),
            (Fit::Loose, true),
        ] {
            let found = self.attempt(|finder| {
                if has_kinds {
                    return (0..3).find_map(|key| {
                        finder.attempt(|finder| finder.kinds(stretches, key, fit))
                    });
                }
                let mut lines =
                    Vec::from_iter(stretches.iter().map(|own| own.with(&own.items[0].reads)));
                let text = finder.fields(&mut lines, None, fit)?;
                for (stretch, line) in stretches.iter_mut().zip(lines) {
                    stretch.values = line.values;
                }
                Some(vec![text])
            });
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// A line for each value that the validator accepts for the field at `key`.
    fn kinds(
        &mut self,
        stretches: &[Stretch<'_, Line>],
        key: usize,
        fit: Fit,
    ) -> Option<Vec<String>> {
        let (mut kinds, mut is_narrow) = (BTreeSet::new(), true);
        for line in stretches.iter().map(|stretch| &stretch.items[0]) {
            let read = line.reads.get(key)?;
            is_narrow &=
                matches!(read.kind, Kind::Word { .. }) || read.high - read.low <= WIDEST_SPREAD;
            let first = &stretches[0].items[0].reads[key];
            if (read.low, read.high) != (first.low, first.high) {
                return None;
            }
            kinds.extend((!line.is_refused).then_some(&read.text));
        }
        let most = if is_narrow {
            MOST_KINDS
        } else {
            WIDEST_SPREAD as usize / 2
        };
        let is_plain = |kind: &&String| !kind.is_empty() && !kind.contains(['"', ' ']);
        if !(2..=most).contains(&kinds.len()) || !kinds.iter().all(is_plain) {
            return None;
        }
        let known = self.scope.len();
        let describe = |kind: &String| {
            let own = stretches
                .iter()
                .filter(|stretch| stretch.items[0].reads[key].text == *kind);
            let mut lines = Vec::from_iter(own.map(|own| own.with(&own.items[0].reads)));
            let text = self.fields(&mut lines, Some(key), fit);
            self.scope.truncate(known);
            text
        };
        kinds.into_iter().map(describe).collect()
    }

    /// The field at `key` is the same in all the lines, and is written as it is.
    fn fields(
        &mut self,
        lines: &mut [Stretch<'_, Read>],
        key: Option<usize>,
        fit: Fit,
    ) -> Option<String> {
        let mut fields = Vec::new();
        while let Some((_, mut lengths)) = leading(lines, |read| read.site) {
            let is_single = lengths.iter().all(|&length| length == 1);
            let is_key = key == Some(fields.len());
            let array = (!is_single && !is_key)
                .then(|| self.attempt(|finder| finder.array(lines, &lengths, fit)));
            if let Some(array) = array.flatten() {
                fields.push(array);
            } else if lengths.contains(&0) {
                return None;
            } else if is_key {
                lengths.fill(1);
                let text = &lines[0].items[0].text;
                fields.push(
                    text.parse::<i64>()
                        .map_or(format!("\"{text}\""), |_| text.clone()),
                );
            } else {
                lengths.fill(1);
                let variable = self.variable(lines, &lengths, None, fit)?;
                fields.push(variable.name.clone());
                self.scope.push(self.variables.len());
                self.variables.push(variable);
                lines
                    .iter_mut()
                    .for_each(|line| line.values.push(line.items[0].value()));
            }
            for (line, length) in lines.iter_mut().zip(lengths) {
                line.items = &line.items[length..];
            }
        }
        Some(if fields.is_empty() {
            "\"\"".to_owned()
        } else {
            fields.join(" ")
        })
    }

    fn array(
        &mut self,
        lines: &[Stretch<'_, Read>],
        lengths: &[usize],
        mut fit: Fit,
    ) -> Option<String> {
        let lists = || {
            lines
                .iter()
                .zip(lengths)
                .map(|(line, &length)| &line.items[..length])
        };
        let is_mixed = lists().any(|reads| reads.iter().any(|read| read.site != reads[0].site));
        if lengths
            .iter()
            .all(|&length| length == lengths[0] && length <= MOST_WRITTEN_OUT)
        {
            fit = (!is_mixed).then_some(Fit::Exact)?;
        } else if fit == Fit::Exact && lengths.iter().all(|&length| length <= 1) {
            // A value that only some lines have is more likely to belong to one kind of line.
            return None;
        }
        let (mut lengths, mut until, mut last) = (lengths.to_vec(), "", String::new());
        let count = match self.count(lines, &lengths) {
            Some(count) => count,
            None if fit == Fit::Exact => return None,
            None => {
                let texts =
                    lists().map(|reads| reads.iter().map(|read| read.text.clone()).collect());
                if let Some(text) = sentinel(&Vec::from_iter(texts)) {
                    lengths
                        .iter_mut()
                        .for_each(|length| *length = length.saturating_sub(1));
                    last = format!(" \"{text}\"");
                }
                until = " until end";
                self.open_count(lines, &lengths)
            }
        };
        let start = self.variables.len();
        let array = List {
            start,
            count: count.clone(),
        };
        let variable = self.variable(lines, &lengths, Some(array), fit)?;
        let text = format!("{}[{count}{until}]{last}", variable.name);
        self.variables.push(variable);
        Some(text)
    }

    /// The variable that the first `lengths` reads of the lines are.
    fn variable(
        &self,
        lines: &[Stretch<'_, Read>],
        lengths: &[usize],
        array: Option<List>,
        fit: Fit,
    ) -> Option<Variable> {
        let mut reads = Vec::new();
        for (line, &length) in lines.iter().zip(lengths) {
            let start = if array.is_some() { 1 } else { line.round };
            reads.extend(
                (start..)
                    .zip(&line.items[..length])
                    .map(|(position, read)| (line, position, read)),
            );
        }
        let first = reads.first()?.2;
        let all = || reads.iter().map(|&(_, _, read)| read);
        let given = || {
            reads
                .iter()
                .filter(|(line, ..)| line.is_example)
                .map(|&(_, _, read)| read)
        };
        let large = self.large.iter().filter_map(|trace| {
            let value = |&id: &usize| Some(trace.first(self.variables[id].site?)?.value());
            let values: Option<Vec<i128>> = self.scope.iter().map(value).chain([Some(1)]).collect();
            values.zip(trace.first(first.site))
        });
        let large: Vec<(Vec<i128>, &Read)> = large.collect();
        let formula = |bound: fn(&Read) -> i128| {
            let small = reads
                .iter()
                .map(|(line, position, read)| line.observe(*position, bound(read)));
            let seen: Vec<Observation> = small
                .chain(
                    large
                        .iter()
                        .map(|(values, read)| (values.clone(), bound(read))),
                )
                .collect();
            self.fit(&seen).or_else(|| self.fit(&seen[..reads.len()]))
        };
        let widest = || all().chain(large.iter().map(|(_, read)| *read));
        let (least, most) = (
            widest().map(|read| read.low).min()?,
            widest().map(|read| read.high).max()?,
        );

        let (mut places, mut pattern) = (0, None);
        let [low, high] = match first.kind {
            Kind::Number { places: own @ 1.. } => {
                let shown = given().filter_map(|read| Some(read.text.split_once('.')?.1.len()));
                places = shown.fold(own, usize::max);
                [least, most].map(|bound| Some((with_point(bound, own), false)))
            }
            _ => [formula(|read| read.low), formula(|read| read.high)].map(|bound| {
                bound.map(|bound| (bound.text, bound.uses.contains(&self.scope.len())))
            }),
        };
        if all().any(|read| matches!(read.kind, Kind::Word { .. })) {
            pattern = Some(common_pattern(all())?);
        }
        let is_guessed = low.is_none() || high.is_none();
        let (low, high) = (
            low.unwrap_or((least.to_string(), false)),
            high.unwrap_or((most.to_string(), false)),
        );
        let own_name = match all().all(|read| read.name == first.name) {
            true => first.name.clone(),
            false => first
                .name
                .replace(|letter: char| letter.is_ascii_digit(), ""),
        };
        (!is_guessed || fit == Fit::Loose).then(|| Variable {
            name: self.name(&own_name, if pattern.is_some() { "s" } else { "x" }),
            site: Some(first.site),
            is_positional: low.1 || high.1,
            low: low.0,
            high: high.0,
            least,
            most,
            is_guessed,
            most_given: given().map(Read::value).max().unwrap_or(0),
            places,
            pattern,
            earlier: self.scope.clone(),
            block: self.block.clone(),
            array,
            is_size: false,
        })
    }
}

/// Whether the lines start with one of a few values, and go on with two indices. Each kind then
/// gets pairs of its own, so that all the unions of a union-find can form one chain.
fn is_query(stretches: &[Stretch<'_, Line>]) -> bool {
    let mut highs = BTreeSet::new();
    let has_form = stretches
        .iter()
        .all(|stretch| match &stretch.items[0].reads[..] {
            [kind, one, other, ..] => {
                highs.insert(other.high);
                kind.high - kind.low < 4 && kind.high <= 9 && one.high <= other.high
            }
            _ => false,
        });
    let first = |stretch: &Stretch<'_, Line>| stretch.items[0].reads[0].high;
    has_form
        && highs.len() > 1
        && stretches
            .iter()
            .all(|stretch| first(stretch) == first(&stretches[0]))
}

/// The reads' pattern, or if they differ, any word of their letters.
fn common_pattern<'a>(reads: impl Iterator<Item = &'a Read>) -> Option<Pattern> {
    let mut different: Vec<&Read> = Vec::new();
    for read in reads {
        if different.len() < 100 && different.iter().all(|known| known.kind != read.kind) {
            different.push(read);
        }
    }
    let patterns: Option<Vec<Pattern>> = different.into_iter().map(Read::pattern).collect();
    patterns?.into_iter().reduce(|one, other| Pattern {
        letters: &one.letters | &other.letters,
        text: one.text.filter(|text| other.text.as_ref() == Some(text)),
    })
}

fn with_point(units: i128, places: usize) -> String {
    let digits = format!("{:0width$}", units.abs(), width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let text = format!("{}{whole}.{fraction}", if units < 0 { "-" } else { "" });
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
