//! Guesses the next line of a layout from the rows that the examples have in its place.

use std::collections::BTreeMap;

use super::layout::{Count, Layout, Line, Slot, Step, Tail, Times, Values, remember};

/// More than this many values on a line are a list, even if nothing counts them.
const MOST_SINGLES: usize = 8;
const USUAL_SINGLES: usize = 5;
const MOST_SINGLES_BEFORE_A_LIST: usize = 3;
const MOST_LIST_COUNTS: usize = 3;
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
    /// Those of them that count something already.
    used: Vec<Slot>,
    next_slot: Slot,
    /// Only the first round of a block is seen, and the others will settle what is unclear.
    is_in_block: bool,
}

impl LineGuesser {
    pub fn after(layout: &Layout) -> Self {
        let mut scope = layout.scope(layout.slot_count());
        // The number of tests counts nothing within a test.
        scope.retain(|&slot| !layout.counts_rounds(slot));
        scope.sort_by_key(|&slot| layout.counts_with(slot));
        Self {
            used: scope
                .iter()
                .copied()
                .filter(|&slot| layout.counts_with(slot))
                .collect(),
            scope,
            next_slot: layout.slot_count(),
            is_in_block: layout.open > 0,
        }
    }

    /// Whether the step is repeated by a value that counts something else too.
    pub fn is_counted_again(&self, step: &Step) -> bool {
        matches!(step.times(), Some(Times::Counted(count)) if count.slots().iter().any(|slot| self.used.contains(slot)))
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

    /// The lines that all the rows fit, the likeliest first.
    pub fn lines(&self, observations: &[Observation<'_>], is_repeated: bool) -> Vec<Line> {
        let line = |(singles, tail): (usize, Option<Tail>)| Line {
            keyword: None,
            singles: self.next_slots(singles),
            tail,
            is_mixed: is_mixed(observations),
        };
        self.fields(observations, is_repeated)
            .into_iter()
            .map(line)
            .collect()
    }

    fn next_slots(&self, count: usize) -> Vec<Slot> {
        (self.next_slot..self.next_slot + count).collect()
    }

    /// How many single values the rows may begin with, and what then takes the rest of them.
    fn fields(
        &self,
        observations: &[Observation<'_>],
        is_repeated: bool,
    ) -> Vec<(usize, Option<Tail>)> {
        let widths = || observations.iter().map(|row| row.tokens.len());
        let (Some(narrowest), Some(widest)) = (widths().min(), widths().max()) else {
            return Vec::new();
        };
        let is_uniform = narrowest == widest;
        let mut fields = Vec::new();
        // A few values on every line are seldom a list whose length happens to be constant.
        let is_plausible = |count: &Count| {
            let is_likely = match *count {
                // One small square is more often a few tests of as many values.
                _ if is_repeated && widest == observations.len() && self.scope.len() == 1 => false,
                Count::Plus(slot, 0) => self.scope.contains(&slot),
                Count::Plus(slot, -1) => self.scope.contains(&slot) && widest > 2 && !is_repeated,
                _ => false,
            };
            !is_uniform || widest > USUAL_SINGLES || is_likely || self.is_in_block
        };
        for singles in 0..=narrowest.min(MOST_SINGLES_BEFORE_A_LIST) {
            let counts = self.list_counts(&self.next_slots(singles), observations);
            let list = |count| (singles, Some(Tail::List(self.next_slot + singles, count)));
            fields.extend(
                counts
                    .into_iter()
                    .filter(is_plausible)
                    .take(MOST_LIST_COUNTS)
                    .map(list),
            );
        }
        let mut tokens = observations.iter().flat_map(|row| row.tokens);
        let ends_all = |last: &&str| {
            observations
                .iter()
                .all(|row| row.tokens.last() == Some(last))
        };
        let tail = match widest {
            0 => return fields,
            _ if is_uniform && widest <= MOST_SINGLES => {
                // One value is a list only if later rounds have more.
                fields.insert(if widest == 1 { 0 } else { fields.len() }, (widest, None));
                return fields;
            }
            _ if is_uniform => Tail::List(self.next_slot, Count::Fixed(widest)),
            // An example that has ended has no such line.
            _ if narrowest == 0 && !is_repeated => return fields,
            _ if tokens.any(|token| token.parse::<f64>().is_err()) => Tail::Text(self.next_slot),
            _ => Tail::Open(self.next_slot, ["0", "-1"].into_iter().find(ends_all)),
        };
        fields.push((0, Some(tail)));
        fields
    }

    fn list_counts(&self, singles: &[Slot], observations: &[Observation<'_>]) -> Vec<Count> {
        let fits = |count: Count, observation: &Observation<'_>| {
            let mut values = observation.values.clone();
            for (&slot, token) in singles.iter().zip(observation.tokens) {
                remember(&mut values, slot, token);
            }
            count.value(&values) == Some(observation.tokens.len() - singles.len())
        };
        let mut counts = self.counts(singles);
        counts.retain(|&count| observations.iter().all(|row| fits(count, row)));
        counts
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
            None if kinds.keys().any(|keyword| keyword.parse::<f64>().is_ok()) => false,
            None => widths.iter().any(|&width| width > 0),
            // The first token counts the rest of its line, so it is no keyword.
            Some(numbers) if numbers == widths && numbers.len() > 2 => false,
            Some(numbers) if numbers.iter().any(|&number| number > numbers.len() + 2) => false,
            Some(_) if widths.iter().any(|&width| width != widths[0]) => true,
            // A code is small beside what follows it, and unlike an edge's first end is not always so.
            Some(numbers) => {
                let most = numbers.iter().copied().max().unwrap_or(0);
                let exceeds_next = |row: &Observation<'_>| {
                    row.tokens.first().and_then(number) > row.tokens.get(1).and_then(number)
                };
                most <= 3
                    && observations.len() >= 2 * numbers.len()
                    && largest_second > Some(most + 1)
                    && (most == 1 || observations.iter().any(exceeds_next))
            }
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
