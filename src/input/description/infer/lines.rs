//! Guesses the next line of a layout from the rows that the examples have in its place.

use std::collections::BTreeMap;

use super::layout::{Count, Layout, Line, Slot, Tail, Values, remember};

/// More than this many values on a line are a list, even if nothing counts them.
const MOST_SINGLES: usize = 8;
const MOST_SINGLES_BEFORE_A_LIST: usize = 3;
const MOST_KEYWORDS: usize = 10;

/// A row, with the values that were read before it.
#[derive(Clone, Copy)]
pub(super) struct Observation<'a> {
    pub tokens: &'a [&'a str],
    pub values: &'a Values,
}

pub(super) struct LineGuesser {
    /// The slots that may be counts. Those that count nothing yet come first.
    scope: Vec<Slot>,
    next_slot: Slot,
}

impl LineGuesser {
    pub fn after(layout: &Layout) -> Self {
        let mut scope = layout.scope();
        scope.sort_by_key(|&slot| layout.counts_with(slot));
        Self {
            scope,
            next_slot: layout.slot_count(),
        }
    }

    /// The counts that something here may have, the likeliest first. `own` are the slots earlier on
    /// the same line.
    pub fn counts(&self, own: &[Slot]) -> Vec<Count> {
        let slots = [own, &self.scope].concat();
        let mut counts = Vec::new();
        for offset in [0, -1, 1] {
            counts.extend(slots.iter().map(|&slot| Count::Plus(slot, offset)));
        }
        counts.extend(slots.iter().copied().map(Count::Twice));
        for (position, &one) in slots.iter().enumerate() {
            let others = slots[position..].iter();
            counts.extend(others.map(|&other| Count::Product(one, other)));
        }
        counts
    }

    pub fn line(&self, observations: &[Observation<'_>]) -> Option<Line> {
        let (singles, tail) = self.fields(observations)?;
        Some(Line {
            keyword: None,
            singles: self.next_slots(singles),
            tail,
            is_mixed: is_mixed(observations),
        })
    }

    fn next_slots(&self, count: usize) -> Vec<Slot> {
        (self.next_slot..self.next_slot + count).collect()
    }

    /// How many single values the rows begin with, and what takes the rest of them.
    fn fields(&self, observations: &[Observation<'_>]) -> Option<(usize, Option<Tail>)> {
        let widths = || {
            observations
                .iter()
                .map(|observation| observation.tokens.len())
        };
        let (narrowest, widest) = (widths().min()?, widths().max()?);
        let is_uniform = narrowest == widest;
        let most_singles = match is_uniform {
            true => 0,
            false => narrowest.min(MOST_SINGLES_BEFORE_A_LIST),
        };
        // A few values on every line are seldom a list whose length happens to be constant.
        let is_plausible = |count: &Count| {
            let is_earlier = matches!(count, Count::Plus(slot, 0) if self.scope.contains(slot));
            !is_uniform || widest > 3 || is_earlier
        };
        for singles in (0..=most_singles).filter(|_| widest > 1) {
            let count = self.list_count(&self.next_slots(singles), observations);
            if let Some(count) = count.filter(is_plausible) {
                return Some((singles, Some(Tail::List(self.next_slot + singles, count))));
            }
        }
        let mut tokens = observations
            .iter()
            .flat_map(|observation| observation.tokens);
        let tail = match widest {
            0 => return None,
            _ if is_uniform && widest <= MOST_SINGLES => return Some((widest, None)),
            _ if is_uniform => Tail::List(self.next_slot, Count::Fixed(widest)),
            _ if tokens.any(|token| token.parse::<f64>().is_err()) => Tail::Text(self.next_slot),
            _ => return None,
        };
        Some((0, Some(tail)))
    }

    fn list_count(&self, singles: &[Slot], observations: &[Observation<'_>]) -> Option<Count> {
        let fits = |count: Count, observation: &Observation<'_>| {
            let mut values = observation.values.clone();
            for (&slot, token) in singles.iter().zip(observation.tokens) {
                remember(&mut values, slot, token);
            }
            count.value(&values) == Some(observation.tokens.len() - singles.len())
        };
        let mut counts = self.counts(singles).into_iter();
        counts.find(|&count| {
            observations
                .iter()
                .all(|observation| fits(count, observation))
        })
    }

    /// The kinds of line among rows such as queries, whose first token says what the others mean.
    pub fn choices(&self, observations: &[Observation<'_>]) -> Option<Vec<Line>> {
        let mut kinds: BTreeMap<&str, Vec<&[&str]>> = BTreeMap::new();
        for observation in observations {
            let (&keyword, rest) = observation.tokens.split_first()?;
            kinds.entry(keyword).or_default().push(rest);
            if kinds.len() > MOST_KEYWORDS || keyword.contains(['"', '#']) {
                return None;
            }
        }
        let width = |rows: &Vec<&[&str]>| {
            Some(rows[0].len()).filter(|&first| rows.iter().all(|row| row.len() == first))
        };
        let widths: Vec<usize> = kinds.values().map(width).collect::<Option<_>>()?;
        let number = |token: &&str| token.parse::<usize>().ok();
        let largest_second = observations
            .iter()
            .filter_map(|observation| number(observation.tokens.get(1)?))
            .max();
        let is_significant = match kinds.keys().map(number).collect::<Option<Vec<usize>>>() {
            None => widths.iter().any(|&width| width > 0),
            // The first token counts the rest of its line, so it is no keyword.
            Some(numbers) if numbers == widths && numbers.len() > 2 => false,
            Some(_) if widths.iter().any(|&width| width != widths[0]) => true,
            Some(numbers) => numbers.iter().all(|&number| number <= 3) && largest_second > Some(4),
        };
        let mut slots = self.next_slot..;
        let line = |(keyword, &width): (&&str, &usize)| Line {
            keyword: Some((*keyword).to_owned()),
            singles: slots.by_ref().take(width).collect(),
            tail: None,
            is_mixed: false,
        };
        (is_significant && kinds.len() > 1).then(|| kinds.keys().zip(&widths).map(line).collect())
    }
}

fn is_mixed(observations: &[Observation<'_>]) -> bool {
    let mut firsts = observations.iter().filter_map(|row| row.tokens.first());
    firsts.clone().any(|token| token.parse::<i64>().is_ok())
        && firsts.any(|token| !token.contains(|letter: char| letter.is_ascii_digit()))
}
