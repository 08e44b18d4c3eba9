//! Text as lines of tokens, and edits to it.

use std::ops::Range;

/// Bytes, and what to put in their place.
pub(super) type Edit = (Range<usize>, String);

pub(super) struct Document {
    pub text: String,
    /// The tokens of each line.
    pub lines: Vec<Vec<Range<usize>>>,
    /// Where each line starts, and where the text ends.
    starts: Vec<usize>,
}

/// Consecutive items, any run of which can be removed.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Sequence {
    /// Groups of lines: the first line of each, and then the line after the last.
    Blocks(Vec<usize>),
    /// Those of one line.
    Tokens(usize),
    /// Those of a line that is one ASCII token.
    Characters(usize),
}

impl Document {
    pub fn new(text: &str) -> Self {
        let (mut lines, mut starts) = (Vec::new(), vec![0]);
        let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
        for line in text.split_inclusive('\n') {
            lines.push(
                line.split_ascii_whitespace()
                    .map(|token| offset(token)..offset(token) + token.len())
                    .collect(),
            );
            starts.push(offset(line) + line.len());
        }
        Self {
            text: text.to_owned(),
            lines,
            starts,
        }
    }

    pub fn integer(&self, token: &Range<usize>) -> Option<i128> {
        self.text[token.clone()].parse().ok()
    }

    /// The integers on these lines, with their places.
    pub fn integers(&self, lines: Range<usize>) -> impl Iterator<Item = (Range<usize>, i128)> {
        self.lines[lines]
            .iter()
            .flatten()
            .filter_map(|token| Some((token.clone(), self.integer(token)?)))
    }

    pub fn length_of(&self, sequence: &Sequence) -> usize {
        match sequence {
            Sequence::Blocks(bounds) => bounds.len() - 1,
            Sequence::Tokens(line) => self.lines.get(*line).map_or(0, Vec::len),
            Sequence::Characters(line) => match self.lines.get(*line).map(Vec::as_slice) {
                Some([token]) if self.text[token.clone()].is_ascii() => token.len(),
                _ => 0,
            },
        }
    }

    /// A run that reaches past the end is moved back, for a list that is one short of its count.
    pub fn removal(&self, sequence: &Sequence, run: Range<usize>) -> Edit {
        let end = run.end.min(self.length_of(sequence));
        let start = end.saturating_sub(run.len());
        let bytes = match sequence {
            _ if start == end => 0..0,
            Sequence::Blocks(bounds) => self.starts[bounds[start]]..self.starts[bounds[end]],
            Sequence::Characters(line) => {
                self.lines[*line][0].start + start..self.lines[*line][0].start + end
            }
            Sequence::Tokens(line) => {
                let tokens = &self.lines[*line];
                match (start.checked_sub(1), tokens.get(end)) {
                    (_, Some(next)) => tokens[start].start..next.start,
                    (Some(previous), None) => tokens[previous].end..tokens[end - 1].end,
                    (None, None) => tokens[start].start..tokens[end - 1].end,
                }
            }
        };
        (bytes, String::new())
    }

    /// An edit that starts inside an earlier, or a longer, one is dropped.
    pub fn edited(&self, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(bytes, _)| (bytes.start, std::cmp::Reverse(bytes.end)));
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (bytes, replacement) in edits {
            if bytes.start >= copied {
                text += &self.text[copied..bytes.start];
                text += &replacement;
                copied = bytes.end;
            }
        }
        text + &self.text[copied..]
    }
}
