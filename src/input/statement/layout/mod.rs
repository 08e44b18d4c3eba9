//! Which values stand on which line.
//!
//! A statement gives its layout as a block of names (`block`) or in prose (`prose`), and lists
//! kinds of query in either (`kinds`). Each stretch of it gives a `Slot` of possible readings, and
//! `search` takes one reading from each so that the samples fit.

mod block;
mod kinds;
mod naming;
mod passages;
mod prose;
mod readings;
mod search;

use std::collections::BTreeSet;

use super::formula::{Expression, Name};
use super::sentence::Sentence;
pub(super) use naming::{Layout, Variable};

/// Where the prose starts to speak of a line. The lines of a drawn block all have the default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Anchor {
    pub sentence: usize,
    /// In the sentence's shape.
    pub offset: usize,
}

impl Anchor {
    /// After every sentence.
    pub const END: Self = Self::new(usize::MAX, 0);

    pub const fn new(sentence: usize, offset: usize) -> Self {
        Self { sentence, offset }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Shape {
    Single,
    /// This many values with spaces between them.
    List(Expression),
    /// This many letters with nothing between them.
    Glued(Expression),
    /// The rest of the line, with its spaces.
    Text,
    /// That very word, which tells a kind of query.
    Tag(String),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Field {
    pub written: Name,
    /// If not, `written` is only a key for the counts that refer to it.
    pub is_named: bool,
    pub shape: Shape,
    /// The position of a list's first item, as in `p_2, …, p_n`.
    pub first: i128,
    pub anchor: Anchor,
}

impl Field {
    fn new(written: Name, shape: Shape, anchor: Anchor) -> Self {
        Self {
            written,
            is_named: true,
            shape,
            first: 1,
            anchor,
        }
    }

    /// The list that runs from one name to another.
    fn run(first: &Expression, last: &Expression, anchor: Anchor) -> Option<Self> {
        let written = super::sentence::Part::Run(first.clone(), last.clone()).name()?;
        let mut ends = first
            .as_name()?
            .subscripts
            .iter()
            .zip(&last.as_name()?.subscripts);
        let (from, to) = ends.rfind(|(from, to)| from != to)?;
        Some(Self {
            first: from.constant().unwrap_or(1),
            ..Self::new(written, Shape::List(Expression::count(from, to)), anchor)
        })
    }

    fn shaped(&self, shape: Shape) -> Self {
        Self {
            shape,
            ..self.clone()
        }
    }

    pub fn length(&self) -> Option<&Expression> {
        match &self.shape {
            Shape::List(length) | Shape::Glued(length) => Some(length),
            _ => None,
        }
    }
}

type Line = Vec<Field>;

#[derive(Debug, Clone, PartialEq)]
enum Item {
    /// Lines that come once, or so many times.
    Lines(Option<Expression>, Vec<Line>),
    /// So many lines, each like one of these.
    Choice(Expression, Vec<Line>),
    /// All that follows comes so many times.
    Tests(Expression),
    /// All that follows comes again and again, up to that line or the end.
    Until(Option<String>),
}

/// How well the statement bears a reading out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    Said,
    /// The words allow it, so a sample that fits settles it.
    Allowed,
    Guessed,
}

#[derive(Debug, Clone)]
struct Reading {
    item: Option<Item>,
    support: Support,
}

impl Reading {
    fn new(item: Item, support: Support) -> Self {
        Self {
            item: Some(item),
            support,
        }
    }

    fn nothing(support: Support) -> Self {
        Self {
            item: None,
            support,
        }
    }
}

/// Readings of one stretch of the statement, the likelier first.
type Slot = Vec<Reading>;

#[derive(Default)]
struct Outline {
    slots: Vec<Slot>,
    /// The sentences that it was read from.
    sentences: BTreeSet<usize>,
}

/// The layout that fits the samples, or else the one that the statement seems to give, if any.
pub(super) fn find(sentences: &[Sentence], samples: &[String]) -> Result<Layout, Option<Layout>> {
    let outlines = [
        block::outline(sentences),
        prose::outline(sentences, samples),
    ];
    let lay_out = |samples: &[String]| {
        outlines.iter().find_map(|outline| {
            let found = search::best(&outline.slots, samples)?;
            Layout::new(found, outline.sentences.clone(), sentences)
        })
    };
    lay_out(samples).ok_or_else(|| lay_out(&[]))
}
