//! Text as lines of tokens, and edits to it. A table of either would be many times the size of the
//! text, so they are found afresh each time, which costs no more than copying the text does.

use std::cmp::Reverse;
use std::ops::Range;

/// A part of the text, in bytes.
pub(super) type Span = Range<usize>;

/// Bytes, and what to put in their place.
pub(super) type Edit = (Span, String);

#[derive(Clone)]
pub(super) struct Document {
    pub text: String,
    pub line_count: usize,
}

/// Consecutive items, any run of which can be removed.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Sequence {
    Blocks(Blocks),
    /// Those of one line.
    Tokens(Span),
    /// Those of a line that is one ASCII token.
    Characters(Span),
}

/// Groups of lines that follow each other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Blocks {
    pub first_line: usize,
    pub count: usize,
    pub height: Height,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Height {
    Fixed(usize),
    /// What token `field` of a block's first line says, and `extra` lines more.
    Stated {
        field: usize,
        extra: usize,
    },
}

impl Document {
    pub fn new(text: String) -> Self {
        Self {
            line_count: text.lines().count(),
            text,
        }
    }

    fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + part.len()
    }

    pub fn lines_from(&self, first: usize) -> impl Iterator<Item = Span> {
        self.text
            .split_inclusive('\n')
            .skip(first)
            .map(|line| self.span_of(line))
    }

    /// A line past the last is empty, and at the end of the text.
    pub fn line(&self, number: usize) -> Span {
        self.lines_from(number)
            .next()
            .unwrap_or(self.text.len()..self.text.len())
    }

    pub fn tokens(&self, span: Span) -> impl Iterator<Item = Span> {
        self.text[span]
            .split_ascii_whitespace()
            .map(|token| self.span_of(token))
    }

    pub fn tokens_from(&self, line: usize) -> impl Iterator<Item = Span> {
        self.tokens(self.line(line).start..self.text.len())
    }

    pub fn integer(&self, token: &Span) -> Option<i128> {
        self.text[token.clone()].parse().ok()
    }

    /// The integers on this line and after it, with their places.
    pub fn integers_from(&self, line: usize) -> impl Iterator<Item = (Span, i128)> {
        self.tokens_from(line)
            .filter_map(|token| Some((token.clone(), self.integer(&token)?)))
    }

    /// The number of the line that follows the first `count` of these blocks.
    pub fn line_after(&self, blocks: Blocks, count: usize) -> Option<usize> {
        let (field, extra) = match blocks.height {
            Height::Fixed(height) => return Some(blocks.first_line + count * height),
            Height::Stated { field, extra } => (field, extra),
        };
        let mut lines = self.lines_from(blocks.first_line);
        (0..count).try_fold(blocks.first_line, |start, _| {
            let stated = self.integer(&self.tokens(lines.next()?).nth(field)?)?;
            let height = usize::try_from(stated).ok()?.checked_add(extra)?;
            lines.by_ref().take(height.checked_sub(1)?).for_each(drop);
            start.checked_add(height)
        })
    }

    /// The token of a line that has only one, if it is ASCII.
    fn word(&self, line: &Span) -> Option<Span> {
        let mut tokens = self.tokens(line.clone());
        let word = tokens.next()?;
        (tokens.next().is_none() && self.text[word.clone()].is_ascii()).then_some(word)
    }

    pub fn length_of(&self, sequence: &Sequence) -> usize {
        match sequence {
            Sequence::Blocks(blocks) => blocks.count,
            Sequence::Tokens(line) => self.tokens(line.clone()).count(),
            Sequence::Characters(line) => self.word(line).map_or(0, |word| word.len()),
        }
    }

    /// A run that reaches past the end is moved back, for a list that is one short of its count.
    pub fn removal(&self, sequence: &Sequence, run: Range<usize>) -> Option<Edit> {
        let end = run.end.min(self.length_of(sequence));
        let start = end.saturating_sub(run.len());
        let bytes = match sequence {
            _ if start == end => return None,
            Sequence::Blocks(blocks) => {
                let bound = |count| Some(self.line(self.line_after(*blocks, count)?).start);
                bound(start)?..bound(end)?
            }
            Sequence::Characters(line) => {
                let word = self.word(line)?;
                word.start + start..word.start + end
            }
            Sequence::Tokens(line) => {
                let mut tokens = self.tokens(line.clone());
                let previous = tokens.by_ref().take(start).last();
                let first = tokens.next()?;
                let last = tokens
                    .by_ref()
                    .take(end - start - 1)
                    .last()
                    .unwrap_or(first.clone());
                match (previous, tokens.next()) {
                    (_, Some(next)) => first.start..next.start,
                    (Some(previous), None) => previous.end..last.end,
                    (None, None) => first.start..last.end,
                }
            }
        };
        Some((bytes, String::new()))
    }

    /// The edits must come in order; one that starts inside an earlier one is dropped. `None` if
    /// they make the text longer.
    pub fn edited(&self, edits: impl IntoIterator<Item = Edit>) -> Option<String> {
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        let mut append =
            |part: &str| (text.len() + part.len() <= self.text.len()).then(|| text += part);
        for (bytes, replacement) in edits {
            if bytes.start >= copied {
                append(&self.text[copied..bytes.start])?;
                append(&replacement)?;
                copied = bytes.end;
            }
        }
        append(&self.text[copied..])?;
        Some(text)
    }
}

/// Two ordered lists of edits as one. Of two that start together, the longer comes first.
pub(super) fn merged(
    left: impl IntoIterator<Item = Edit>,
    right: impl IntoIterator<Item = Edit>,
) -> impl Iterator<Item = Edit> {
    let order = |(bytes, _): &Edit| (bytes.start, Reverse(bytes.end));
    let (mut left, mut right) = (left.into_iter().peekable(), right.into_iter().peekable());
    std::iter::from_fn(move || match (left.peek(), right.peek()) {
        (Some(one), Some(other)) if order(other) < order(one) => right.next(),
        (Some(_), _) => left.next(),
        (None, _) => right.next(),
    })
}
