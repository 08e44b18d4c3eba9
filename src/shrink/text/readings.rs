//! The ways in which a number may say how long something is. Each pairing of the two is tried.

use super::document::{Document, Sequence};

/// Which groups of lines a count may count.
#[derive(Clone, Copy)]
pub(super) enum Lines {
    None,
    /// One line each, once this many lines after the count's are skipped.
    Following(usize),
    /// One line each, up to the end of the text.
    Last,
    /// One line fewer than the count, once this many are skipped.
    TreeEdges(usize),
    /// Two grids of one size.
    TwoGrids,
    /// Several tests in one input, all of one height.
    EqualTests,
    /// Several tests, each with its height in this token of its first line.
    SizedTests(usize),
}

impl Lines {
    pub const ALL: [Self; 12] = [
        Self::None,
        Self::Following(0),
        Self::Following(1),
        Self::Following(2),
        Self::Last,
        Self::TreeEdges(0),
        Self::TreeEdges(1),
        Self::TwoGrids,
        Self::EqualTests,
        Self::SizedTests(0),
        Self::SizedTests(1),
        Self::SizedTests(2),
    ];

    /// `count` groups of lines at or after the line `next`, if this reading finds them.
    pub fn find(self, document: &Document, next: usize, count: usize) -> Option<Vec<Sequence>> {
        let total = document.lines.len();
        let evenly = |first: usize, items: usize, height: usize| {
            let fits = items > 0 && height > 0 && first >= next && first + items * height <= total;
            fits.then(|| Sequence::Blocks((0..=items).map(|item| first + item * height).collect()))
        };
        Some(match self {
            Self::None => vec![],
            Self::Following(skipped) => vec![evenly(next + skipped, count, 1)?],
            Self::Last => vec![evenly(total.checked_sub(count)?, count, 1)?],
            Self::TreeEdges(skipped) => vec![evenly(next + skipped, count - 1, 1)?],
            Self::TwoGrids => vec![evenly(next, count, 1)?, evenly(next + count, count, 1)?],
            Self::EqualTests if total - next < 2 * count => return None,
            Self::EqualTests => vec![evenly(next, count, (total - next) / count)?],
            Self::SizedTests(field) => vec![self_sized(document, next, count, field)?],
        })
    }
}

/// Which lines may hold as many tokens or characters as a count says.
#[derive(Clone, Copy)]
pub(super) enum Rows {
    None,
    /// The first such lines that follow each other.
    FirstRun,
    All,
    First,
    /// The rest of the count's own line.
    OwnLine,
}

impl Rows {
    pub const ALL: [Self; 5] = [
        Self::None,
        Self::FirstRun,
        Self::All,
        Self::First,
        Self::OwnLine,
    ];

    pub fn find(
        self,
        document: &Document,
        (header, token): (usize, usize),
        count: usize,
    ) -> Option<Vec<Sequence>> {
        let later = (header + 1..document.lines.len()).map(|line| row_of(document, line, count));
        let (rows, fewest): (Vec<Sequence>, usize) = match self {
            Self::None => (Vec::new(), 0),
            Self::FirstRun => (
                later
                    .skip_while(Option::is_none)
                    .map_while(|row| row)
                    .collect(),
                1,
            ),
            Self::All => (later.flatten().collect(), 2),
            Self::First => (later.flatten().take(1).collect(), 1),
            Self::OwnLine if document.lines[header].len() != token + 1 + count => return None,
            Self::OwnLine => (vec![Sequence::Tokens(header)], 1),
        };
        (rows.len() >= fewest).then_some(rows)
    }
}

/// A long list may also be one short, as a tree's parents are.
fn row_of(document: &Document, line: usize, count: usize) -> Option<Sequence> {
    let (tokens, characters) = (Sequence::Tokens(line), Sequence::Characters(line));
    let length = document.length_of(&tokens);
    if length != count && document.length_of(&characters) == count {
        return Some(characters);
    }
    (length == count || count > 4 && length == count - 1).then_some(tokens)
}

/// Blocks to the end of the text, each as high as token `field` of its first line says, give or
/// take the same few lines.
fn self_sized(document: &Document, first: usize, count: usize, field: usize) -> Option<Sequence> {
    (0..=3).find_map(|extra: usize| {
        let mut bounds = vec![first];
        while bounds.len() <= count {
            let start = bounds[bounds.len() - 1];
            let height =
                usize::try_from(document.integer(document.lines.get(start)?.get(field)?)?).ok()?;
            bounds.push(start.checked_add(height)?.checked_add(extra)?);
        }
        (bounds[count] == document.lines.len()).then_some(Sequence::Blocks(bounds))
    })
}
