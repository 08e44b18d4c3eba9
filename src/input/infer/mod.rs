//! Guesses a description from examples: a generator's inputs, or the samples alone. A rule is taken
//! to hold if no example breaks it.

mod constraints;
mod graph;
mod layout;
mod lines;
mod observe;
mod print;
mod search;
#[cfg(test)]
mod tests;
mod words;

use super::description::Description;
use crate::base::text::Literal;
use constraints::{Detail, Fit};
use layout::{Layout, Line, Row, Times};
pub(super) use words::form;

/// With this many examples, what holds of them all is seldom chance.
const MANY: usize = 20;

/// In one example. Each takes up to 170 bytes while a layout is looked for.
const MOST_VALUES: usize = 4_000_000;

pub(crate) struct Inferred {
    /// Each accepts every example. The one that stays closest to them comes first.
    pub descriptions: Vec<Description>,
    /// Whether the layout is more than a last resort that nearly any text would fit.
    pub is_telling: bool,
}

/// `None` if the examples share no layout that the language can state. `has_validator` lets sizes
/// fall below all that the examples have, since the validator will say how far they may.
pub(crate) fn infer(examples: &[String], has_validator: bool) -> Option<Inferred> {
    let sizes = if has_validator {
        SizeRange::FromOne
    } else {
        SizeRange::AsSeen
    };
    infer_with(examples, sizes)
}

/// The examples' shape at any size up to `most`. Nothing says that such inputs are legal.
pub(crate) fn infer_scalable(examples: &[String], most: u64) -> Option<Description> {
    // A function's arguments would pass for words, which cannot be scaled letter by letter.
    let has_lists = |text: &String| text.contains(['[', '"']) && Literal::all_in(text).is_some();
    if examples.iter().all(has_lists) {
        return None;
    }
    infer_with(examples, SizeRange::FromOneTo(most))?
        .descriptions
        .pop()
}

/// Which sizes a description allows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SizeRange {
    AsSeen,
    FromOne,
    FromOneTo(u64),
}

fn infer_with(examples: &[String], sizes: SizeRange) -> Option<Inferred> {
    let values = |example: &String| example.bytes().filter(u8::is_ascii_whitespace).count();
    if examples.iter().any(|example| values(example) > MOST_VALUES) {
        return None;
    }
    let rows: Vec<Vec<Row<'_>>> = examples
        .iter()
        .map(|example| Row::all_of(example))
        .collect();
    let layout = search::simplest_layout(&rows)?;
    let columns = observe::columns(&layout, &rows)?;
    let describe = |&fit: &Fit| {
        // Coincidences taken for rules may leave no input that can be made, so each attempt states
        // less.
        let details = [Detail::Full, Detail::NoOrderInLines, Detail::BoundsOnly];
        details.into_iter().find_map(|detail| {
            let text = print::describe(&layout, &columns, fit, detail, sizes);
            let description = Description::parse("the inferred description", &text).ok()?;
            let accepts = |example: &String| description.check(example).is_ok();
            examples.iter().all(accepts).then_some(description)
        })
    };
    let fits: &[Fit] = match examples.len() {
        ..MANY => &[Fit::Close, Fit::Wide],
        _ => &[Fit::Measured],
    };
    let mut descriptions: Vec<Description> = fits.iter().filter_map(describe).collect();
    descriptions.dedup_by(|one, other| one.text() == other.text());
    (!descriptions.is_empty()).then(|| Inferred {
        descriptions,
        is_telling: is_telling(&layout),
    })
}

/// A list without a count is believed only if no number stands before it. Such a number probably
/// counts it, in a way that was not seen.
fn is_telling(layout: &Layout) -> bool {
    layout.steps().all(|step| {
        let has_open_end = matches!(step.times(), Some(Times::Until(None)));
        let has_vague_line = step.lines().iter().any(Line::is_vague);
        let follows_only_counts = || {
            let first = step.lines().iter().flat_map(Line::slots).next();
            let scope = first.map_or(Vec::new(), |slot| layout.scope(slot));
            scope.into_iter().all(|slot| layout.counts_with(slot))
        };
        match (has_open_end, has_vague_line) {
            (false, false) => true,
            (true, true) => false,
            _ => follows_only_counts() && !step.lines().iter().any(|line| line.is_mixed),
        }
    })
}
