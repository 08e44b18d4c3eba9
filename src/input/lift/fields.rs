//! Finds what is on one line of the layout: single values, arrays, or one of several kinds of line.

use std::collections::BTreeSet;

use super::draft::List;
use super::layout::Finder;
use super::stretches::{Stretch, leading, sentinel};
use super::trace::{Kind, Line, Read};

const MOST_KINDS: usize = 30;
/// Made-up numbers take every value of a range that is no wider.
pub(super) const WIDEST_SPREAD: i128 = 15;
/// A loop over several sites, of no more reads, is written out.
const MOST_WRITTEN_OUT: usize = 24;

/// Whether bounds and lengths must follow from earlier values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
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
}

/// Whether the lines start with one of a few values, and go on with two indices. Each kind then
/// gets pairs of its own, so that all the unions of a union-find can form one chain.
fn is_query(stretches: &[Stretch<'_, Line>]) -> bool {
    let mut highs = BTreeSet::new();
    for stretch in stretches {
        match &stretch.items[0].reads[..] {
            [kind, _, last, ..] if kind.high - kind.low < 4 => highs.insert(last.high),
            _ => return false,
        };
    }
    highs.len() > 1
}
