//! The ways in which a number may say how long something is. Each pairing of the two is tried.

use super::document::{Blocks, Document, Height, Sequence, Span};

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
        let total = document.line_count;
        let evenly = |first: usize, items: usize, height: usize| {
            let fits = items > 0 && height > 0 && first >= next && first + items * height <= total;
            fits.then_some(Sequence::Blocks(Blocks {
                first_line: first,
                count: items,
                height: Height::Fixed(height),
            }))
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

    /// Whether this reading finds enough rows for the count at `place`.
    pub fn fits(self, document: &Document, place: (usize, usize), count: usize) -> bool {
        let fewest = match self {
            Self::None => 0,
            Self::All => 2,
            Self::FirstRun | Self::First | Self::OwnLine => 1,
        };
        self.find(document, place, count).take(fewest).count() == fewest
    }

    pub fn find(
        self,
        document: &Document,
        (header, token): (usize, usize),
        count: usize,
    ) -> Box<dyn Iterator<Item = Sequence> + '_> {
        let later = document
            .lines_from(header + 1)
            .map(move |line| row_of(document, line, count));
        match self {
            Self::None => Box::new(std::iter::empty()),
            Self::FirstRun => Box::new(later.skip_while(Option::is_none).map_while(|row| row)),
            Self::All => Box::new(later.flatten()),
            Self::First => Box::new(later.flatten().take(1)),
            Self::OwnLine => {
                let own = Sequence::Tokens(document.line(header));
                let fits = document.length_of(&own) == token + 1 + count;
                Box::new(fits.then_some(own).into_iter())
            }
        }
    }
}

/// A long list may also be one short, as a tree's parents are.
fn row_of(document: &Document, line: Span, count: usize) -> Option<Sequence> {
    if line.len() < count {
        return None;
    }
    let (tokens, characters) = (Sequence::Tokens(line.clone()), Sequence::Characters(line));
    let length = document.length_of(&tokens);
    if length != count && document.length_of(&characters) == count {
        return Some(characters);
    }
    (length == count || count > 4 && length == count - 1).then_some(tokens)
}

/// Blocks to the end of the text, each as high as token `field` of its first line says, give or
/// take the same few lines.
fn self_sized(
    document: &Document,
    first_line: usize,
    count: usize,
    field: usize,
) -> Option<Sequence> {
    (0..=3)
        .map(|extra| Blocks {
            first_line,
            count,
            height: Height::Stated { field, extra },
        })
        .find(|&blocks| document.line_after(blocks, count) == Some(document.line_count))
        .map(Sequence::Blocks)
}
