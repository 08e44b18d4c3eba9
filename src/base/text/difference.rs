//! Where two outputs first differ.

use super::Leniency;

/// Places are byte offsets, and may be the end of a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Difference {
    pub in_expected: usize,
    pub in_actual: usize,
    pub mismatch: Mismatch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mismatch {
    OtherToken,
    MissingToken,
    ExtraToken,
    /// All the tokens are the same.
    Spacing,
}

impl Difference {
    /// Tokens come first, since a judge may forgive the spacing before them.
    pub fn first(expected: &str, actual: &str, leniency: Leniency) -> Option<Self> {
        Self::in_tokens(expected, actual, leniency).or_else(|| {
            let same = common_start(expected, actual);
            (expected != actual).then_some(Self {
                in_expected: same,
                in_actual: same,
                mismatch: Mismatch::Spacing,
            })
        })
    }

    fn in_tokens(expected: &str, actual: &str, leniency: Leniency) -> Option<Self> {
        let (mut wanted, mut got) = (
            expected.split_ascii_whitespace(),
            actual.split_ascii_whitespace(),
        );
        let (wanted, got) = std::iter::repeat_with(|| (wanted.next(), got.next()))
            .take_while(|pair| *pair != (None, None))
            .find(|&(wanted, got)| {
                !wanted
                    .zip(got)
                    .is_some_and(|(wanted, got)| leniency.equates(wanted, got))
            })?;
        let same = wanted
            .zip(got)
            .map_or(0, |(wanted, got)| common_start(wanted, got));
        let mismatch = match (wanted, got) {
            (None, _) => Mismatch::ExtraToken,
            (_, None) => Mismatch::MissingToken,
            _ => Mismatch::OtherToken,
        };
        let place = |text: &str, token: Option<&str>| {
            token.map_or(text.len(), |token| {
                token.as_ptr() as usize - text.as_ptr() as usize + same
            })
        };
        Some(Self {
            in_expected: place(expected, wanted),
            in_actual: place(actual, got),
            mismatch,
        })
    }
}

/// In bytes.
pub(crate) fn common_start(left: &str, right: &str) -> usize {
    let same = left
        .chars()
        .zip(right.chars())
        .take_while(|(left, right)| left == right);
    same.map(|(character, _)| character.len_utf8()).sum()
}
