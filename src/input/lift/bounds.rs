//! Makes a variable of the reads at one place in the layout: its name, its bounds and its pattern.

use super::draft::{List, Variable};
use super::fields::Fit;
use super::layout::Finder;
use super::patterns::Pattern;
use super::stretches::Stretch;
use super::trace::{Key, Kind, Read};
use crate::input::description::numerals;

impl Finder<'_> {
    /// The variable that the first `lengths` reads of the lines are.
    pub fn variable(
        &self,
        lines: &[Stretch<'_, Read>],
        lengths: &[usize],
        array: Option<List>,
        fit: Fit,
    ) -> Option<Variable> {
        // Each read, with the values before it and its position.
        let (mut seen, mut given) = (Vec::new(), Vec::new());
        for (line, &length) in lines.iter().zip(lengths) {
            let start = if array.is_some() { 1 } else { line.round };
            for (position, read) in (start..).zip(&line.items[..length]) {
                seen.push((line.values_at(position), read));
                given.extend(line.is_example.then_some(read));
            }
        }
        let (first, small) = (seen.first()?.1, seen.len());
        seen.extend(self.large_reads(first.site));
        let reads = || seen.iter().map(|(_, read)| *read);

        let mut own = Variable {
            site: Some(first.site),
            least: reads().map(|read| read.low).min()?,
            most: reads().map(|read| read.high).max()?,
            most_given: given.iter().map(|read| read.value()).max().unwrap_or(0),
            earlier: self.scope.clone(),
            block: self.block.clone(),
            array,
            ..Variable::default()
        };
        if let Kind::Number { places: unit @ 1.. } = first.kind {
            let fractions = given.iter().filter_map(|read| read.text.split_once('.'));
            own.places = fractions.fold(unit, |most, (_, digits)| most.max(digits.len()));
            (own.low, own.high) = (with_point(own.least, unit), with_point(own.most, unit));
        } else {
            let mut expression = |bound: fn(&Read) -> i128, widest: i128| {
                let seen = Vec::from_iter(seen.iter().map(|(at, it)| (at.clone(), bound(it))));
                let Some(formula) = self.fit(&seen).or_else(|| self.fit(&seen[..small])) else {
                    own.is_guessed = true;
                    return widest.to_string();
                };
                own.is_positional |= formula.uses.contains(&self.scope.len());
                formula.text
            };
            own.low = expression(|read| read.low, own.least);
            own.high = expression(|read| read.high, own.most);
        }
        let mut otherwise = "x";
        if reads().any(|read| matches!(read.kind, Kind::Word { .. })) {
            (own.pattern, otherwise) = (Some(common_pattern(reads().take(small))?), "s");
        }
        let is_numbered = reads().any(|read| read.name != first.name);
        let is_position = |letter: char| is_numbered && letter.is_ascii_digit();
        own.name = self.name(&first.name.replace(is_position, ""), otherwise);
        (!own.is_guessed || fit == Fit::Loose).then_some(own)
    }

    /// The site's first read in each run with large values, and the values before it.
    fn large_reads(&self, site: Key) -> impl Iterator<Item = (Vec<i128>, &Read)> {
        self.large.iter().filter_map(move |trace| {
            let value = |&id: &usize| Some(trace.first(self.variables[id].site?)?.value());
            let values = self.scope.iter().map(value).chain([Some(1)]);
            values.collect::<Option<_>>().zip(trace.first(site))
        })
    }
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
    let mut text = String::new();
    numerals::write(&mut text, units, places as u32);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
