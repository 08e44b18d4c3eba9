//! Takes one reading from each slot, so that the samples fit and the least is guessed.

use std::collections::HashMap;

use super::{Field, Item, Line, Shape, Slot, Support};
use crate::input::statement::formula::{Expression, Name};

/// How many lines and values the whole search may read.
const MOST_STEPS: usize = 1_500_000;
/// The search goes by a few short samples. What it finds must then fit them all.
const MOST_SAMPLES: usize = 8;
const LONGEST_SAMPLE: usize = 1000;

pub(super) struct Found {
    pub items: Vec<Item>,
    pub is_guessed: bool,
    /// The length of the longest sample.
    pub most_lines: usize,
    /// The samples' values, by the numbers of their item, line and field.
    pub seen: HashMap<[usize; 3], Seen>,
}

#[derive(Debug, Default)]
pub(super) struct Seen {
    pub values: Vec<String>,
    /// The earlier values that the length of each of these was equal to.
    pub lengths: Vec<Name>,
}

type Words<'a> = Vec<&'a str>;

pub(super) fn best(slots: &[Slot], samples: &[String]) -> Option<Found> {
    fn lines(sample: &str) -> Vec<Words<'_>> {
        sample
            .trim_end()
            .lines()
            .map(|line| line.split_whitespace().collect())
            .collect()
    }
    let mut samples = Vec::from_iter(samples.iter().map(String::as_str));
    samples.sort_by_key(|sample| (sample.len(), *sample));
    samples.dedup();
    let samples = Vec::from_iter(samples.into_iter().map(lines));
    let short = samples
        .iter()
        .take(MOST_SAMPLES)
        .filter(|sample| sample.len() <= LONGEST_SAMPLE);
    let searched = short.count().max(samples.len().min(1));
    let mut search = Search {
        samples: &samples[..searched],
        steps_left: MOST_STEPS,
        items: Vec::new(),
        best: None,
    };
    search.extend(slots, 0, Support::Said);
    let (_, support, items) = search.best?;
    let (mut seen, mut steps_left) = (HashMap::new(), usize::MAX);
    for sample in &samples {
        Walk::new(sample, &mut steps_left, Some(&mut seen))
            .fits(&items, true)
            .then_some(())?;
    }
    let is_guessed = support
        > if samples.is_empty() {
            Support::Said
        } else {
            Support::Allowed
        };
    Some(Found {
        items,
        is_guessed,
        most_lines: samples.iter().map(Vec::len).max().unwrap_or(0),
        seen,
    })
}

struct Search<'a> {
    samples: &'a [Vec<Words<'a>>],
    steps_left: usize,
    items: Vec<Item>,
    best: Option<(usize, Support, Vec<Item>)>,
}

impl Search<'_> {
    fn extend(&mut self, slots: &[Slot], cost: usize, support: Support) {
        let is_whole = slots.is_empty();
        self.steps_left = self.steps_left.saturating_sub(20);
        let fits = |sample: &Vec<Words<'_>>| {
            Walk::new(sample, &mut self.steps_left, None).fits(&self.items, is_whole)
        };
        if !self.samples.iter().all(fits) {
            return;
        }
        let Some((slot, later)) = slots.split_first() else {
            if matches!(self.items.last(), Some(Item::Lines(..) | Item::Choice(..))) {
                self.best = Some((cost, support, self.items.clone()));
            }
            return;
        };
        for (level, price) in [
            (Support::Said, 0),
            (Support::Allowed, 1),
            (Support::Guessed, 4),
        ] {
            for reading in slot.iter().filter(|reading| reading.support == level) {
                let is_beaten = self
                    .best
                    .as_ref()
                    .is_some_and(|(best, ..)| *best <= cost + price);
                if is_beaten || self.steps_left == 0 {
                    return;
                }
                let before = self.items.len();
                self.items.extend(reading.item.clone());
                self.extend(later, cost + price, support.max(level));
                self.items.truncate(before);
            }
        }
    }
}

/// Follows a layout through one sample.
struct Walk<'a> {
    lines: &'a [Words<'a>],
    values: Vec<(&'a Name, i128)>,
    row: i128,
    steps_left: &'a mut usize,
    seen: Option<&'a mut HashMap<[usize; 3], Seen>>,
}

impl<'a> Walk<'a> {
    fn new(
        lines: &'a [Words<'a>],
        steps_left: &'a mut usize,
        seen: Option<&'a mut HashMap<[usize; 3], Seen>>,
    ) -> Self {
        Self {
            lines,
            values: Vec::new(),
            row: 1,
            steps_left,
            seen,
        }
    }

    /// A layout that is not yet whole has to fit only the start of the first test.
    fn fits(mut self, items: &'a [Item], is_whole: bool) -> bool {
        self.items(items, 0, is_whole).is_some() && (!is_whole || self.lines.is_empty())
    }

    fn count(&self, count: &Expression) -> Option<usize> {
        let value = count.value(&|name: &Name| {
            let is_it = |known: &Name| {
                known.base.eq_ignore_ascii_case(&name.base)
                    && (known.subscripts == name.subscripts
                        || known.stem().eq_ignore_ascii_case(&name.stem()))
            };
            let known = || self.values.iter().rev();
            let found = known()
                .find(|(known, _)| *known == name)
                .or_else(|| known().find(|(known, _)| is_it(known)));
            found
                .map(|(_, value)| *value)
                .or((name.base == "i").then_some(self.row))
        });
        value?.try_into().ok()
    }

    fn items(&mut self, items: &'a [Item], from: usize, is_whole: bool) -> Option<()> {
        for (at, item) in items.iter().enumerate().skip(from) {
            let (rounds, end) = match item {
                Item::Lines(None, lines) => {
                    self.round(lines, at)?;
                    continue;
                }
                Item::Lines(Some(count), lines) | Item::Choice(count, lines) => {
                    for row in 1..=self.count(count)? {
                        let known = self.values.len();
                        self.row = row as i128;
                        match item {
                            Item::Choice(..) => self.choice(lines, at)?,
                            _ => self.round(lines, at)?,
                        }
                        self.values.truncate(known);
                    }
                    continue;
                }
                Item::Tests(count) => (Some(self.count(count)?), None),
                Item::Until(end) => (None, end.as_ref()),
            };
            if !is_whole {
                continue;
            }
            if let Some(end) = end {
                self.lines = self
                    .lines
                    .split_last()
                    .filter(|(last, _)| last.join(" ") == *end)?
                    .1;
            }
            let mut done = 0;
            while rounds.map_or(!self.lines.is_empty(), |rounds| done < rounds) {
                let (known, lines_left) = (self.values.len(), self.lines.len());
                self.items(items, at + 1, true)
                    .filter(|()| self.lines.len() < lines_left)?;
                self.values.truncate(known);
                done += 1;
            }
            break;
        }
        Some(())
    }

    fn round(&mut self, lines: &'a [Line], item: usize) -> Option<()> {
        (lines.iter().enumerate()).try_for_each(|(at, line)| self.line(line, item, at))
    }

    fn choice(&mut self, lines: &'a [Line], item: usize) -> Option<()> {
        let word = self.lines.first()?.first()?;
        let is_it = |line: &Line| matches!(&line[0].shape, Shape::Tag(tag) if tag == word);
        let at = lines.iter().position(is_it)?;
        self.line(&lines[at], item, at)
    }

    fn line(&mut self, fields: &'a [Field], item: usize, line: usize) -> Option<()> {
        // An empty list leaves an empty line, which a sample loses if it is the last.
        let is_past_end = self.lines.is_empty();
        let mut words = self.lines.first().map_or(&[][..], Vec::as_slice);
        self.lines = self.lines.get(1..).unwrap_or_default();
        let cost = if is_past_end { 1000 } else { 1 + fields.len() };
        *self.steps_left = self
            .steps_left
            .checked_sub(cost)
            .filter(|_| !is_past_end || self.row < 1000)?;
        for (at, field) in fields.iter().enumerate() {
            let width = match &field.shape {
                Shape::List(length) => self.count(length)?,
                Shape::Text => words.len().max(1),
                _ => 1,
            };
            let (own, rest) = words.split_at_checked(width)?;
            words = rest;
            match &field.shape {
                Shape::Tag(tag) if own[0] != tag => return None,
                Shape::Glued(length) if self.count(length)? != own[0].len() => return None,
                Shape::Single => self
                    .values
                    .extend(own[0].parse().ok().map(|value| (&field.written, value))),
                _ => {}
            }
            if let Some(seen) = &mut self.seen {
                let seen = seen.entry([item, line, at]).or_default();
                let is_length = |(_, value): &&(&Name, i128)| {
                    own.iter().all(|word| word.len() as i128 == *value)
                };
                let earlier = self
                    .values
                    .iter()
                    .filter(|(name, _)| **name != field.written);
                let lengths = earlier.filter(is_length).map(|(name, _)| (*name).clone());
                seen.lengths = lengths
                    .filter(|name| seen.values.is_empty() || seen.lengths.contains(name))
                    .collect();
                match field.shape {
                    Shape::Text => seen.values.push(own.join(" ")),
                    _ => seen
                        .values
                        .extend(own.iter().map(|word| (*word).to_owned())),
                }
            }
        }
        words.is_empty().then_some(())
    }
}
