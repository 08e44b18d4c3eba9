//! Where two outputs first differ.

use super::leniency::Leniency;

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
    /// A difference in tokens wins over an earlier one in spacing, which a judge may forgive.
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
        let mut expected_tokens = expected.split_ascii_whitespace();
        let mut actual_tokens = actual.split_ascii_whitespace();
        let (wanted, got) = loop {
            match (expected_tokens.next(), actual_tokens.next()) {
                (None, None) => return None,
                (Some(wanted), Some(got)) if leniency.equates(wanted, got) => {}
                differing => break differing,
            }
        };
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

/// The length in bytes of the prefix that two texts share.
pub(crate) fn common_start(left: &str, right: &str) -> usize {
    let same = left
        .chars()
        .zip(right.chars())
        .take_while(|(left, right)| left == right);
    same.map(|(character, _)| character.len_utf8()).sum()
}
