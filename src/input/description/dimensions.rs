//! The things that a program's cost may grow with, and inputs that have less of them.

use super::edit::{self, Change, EVERY_VALUE, Edit, Lowering, Part};
use super::expression::Id;
use super::model::{Size, WHOLE};
use super::stats::Stats;
use super::{Description, check};

/// A size, a word's length, or how far a variable's values are from zero.
#[derive(Debug, Clone)]
pub(crate) struct Dimension {
    /// As a constraint names it, such as `n` or `len(s)`.
    pub name: String,
    pub axis: Axis,
    pub least: u64,
    pub most: u64,
    variables: Vec<Id>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Axis {
    Size,
    Tests,
    /// A number that the input has once.
    Number,
    /// The numbers of a list.
    Values,
}

impl Dimension {
    /// Whether the length of the input depends on it.
    pub fn is_a_size(&self) -> bool {
        self.axis <= Axis::Tests
    }
}

/// How far an input goes, or may go, in each of its description's dimensions.
pub(crate) type Sizes = Vec<u64>;

fn magnitude(value: i128) -> u64 {
    u64::try_from(value.unsigned_abs()).unwrap_or(u64::MAX)
}

impl Description {
    /// In the order of the input.
    pub fn dimensions(&self) -> Vec<Dimension> {
        let mut dimensions: Vec<Dimension> = Vec::new();
        for (id, variable) in self.model.variables.iter().enumerate() {
            let (name, span) = (variable.name.clone(), variable.span);
            let is_single = variable.block == WHOLE && variable.length.is_none();
            let (name, axis) = match (variable.pattern(), variable.size) {
                _ if !variable.is_chosen() || variable.places() > 0 => continue,
                _ if span.least == span.most => continue,
                (Some(pattern), _) if pattern.width().is_some() => continue,
                (Some(_), _) => (format!("len({name})"), Axis::Size),
                (None, Some(Size::Tests)) => (name, Axis::Tests),
                (None, Some(_)) => (name, Axis::Size),
                (None, None) if is_single => (name, Axis::Number),
                (None, None) => (name, Axis::Values),
            };
            let least = magnitude(span.nearest(0));
            let most = magnitude(span.least).max(magnitude(span.most));
            match dimensions.iter_mut().find(|known| known.name == name) {
                Some(known) => {
                    (known.least, known.most) = (known.least.max(least), known.most.max(most));
                    known.variables.push(id);
                }
                None => dimensions.push(Dimension {
                    name,
                    axis,
                    least,
                    most,
                    variables: vec![id],
                }),
            }
        }
        dimensions
    }

    /// `None` if the input is illegal.
    pub fn sizes_of(&self, input: &str) -> Option<Sizes> {
        let mut largest = vec![0; self.model.variables.len()];
        let mut note =
            |id: Id, value: i128, _: &str| largest[id] = magnitude(value).max(largest[id]);
        check::check(self, input, &mut note).ok()?;
        let size = |dimension: &Dimension| dimension.variables.iter().map(|&id| largest[id]).max();
        self.dimensions().iter().map(size).collect()
    }

    /// The same description with tighter bounds, so that each of its inputs is one of this one's.
    /// `None` if those contradict the others.
    pub fn capped(&self, caps: &[u64]) -> Option<Self> {
        let mut text = self.text.clone();
        for (
            Dimension {
                name,
                most,
                variables,
                ..
            },
            cap,
        ) in self.dimensions().iter().zip(caps)
        {
            let may_be_negative = |&id: &Id| self.model.variables[id].span.least < 0;
            if cap < most {
                text += &match variables.iter().any(may_be_negative) {
                    true => format!("\n-{cap} <= {name} <= {cap}"),
                    false => format!("\n{name} <= {cap}"),
                };
            }
        }
        Self::build(&self.name, &text).ok()
    }

    /// The input without the items past each cap, and with its numbers lowered to theirs. A cap that
    /// would make it illegal is passed over. `sizes` are the input's own.
    pub fn cut_down(&self, input: &str, sizes: &[u64], caps: &[u64]) -> Option<String> {
        let (mut text, mut stats) = (input.to_owned(), Stats::of(self, input)?);
        for ((dimension, size), &cap) in self.dimensions().iter().zip(sizes).zip(caps) {
            let change = match dimension.is_a_size() {
                _ if *size <= cap => continue,
                true => Change::Cut(Part::Run {
                    start: cap as usize,
                    items: (size - cap) as usize,
                }),
                false => Change::Lower(Lowering::Near(cap.saturating_sub(dimension.least).into())),
            };
            for &variable in &dimension.variables {
                let edits = [Edit {
                    variable,
                    values: EVERY_VALUE,
                    change,
                }];

                if let Some(edited) = edit::apply(&self.model, &text, &stats.hidden_counts, &edits)
                    && let Some(new) = Stats::of(self, &edited)
                {
                    (text, stats) = (edited, new);
                }
            }
        }
        Some(text)
    }
}
