//! Every legal input up to a size, each with a number, so that work can be split by position.

use crate::base::error::Error;
use crate::base::text::counted;

/// Each input has one number, from 0 to `count`, and the smaller inputs have the lower numbers.
pub(crate) trait Enumeration: Send + Sync {
    /// The size up to which every input is listed.
    fn largest_size(&self) -> u32;

    /// How many inputs have at most this size, which is at most `largest_size`.
    fn count_up_to(&self, size: u32) -> u64;

    /// Replaces `text` with the judge's text of the input with this number, which is below `count`.
    fn write(&self, index: u64, text: &mut String);

    /// The answer to that input, if an algorithm that is proved can give it sooner than the reference.
    fn proved_answer(&self, _index: u64) -> Option<String> {
        None
    }

    /// A hash of what the inputs were listed from. It may be empty if that is built in.
    fn fingerprint(&self) -> String {
        String::new()
    }

    /// Completes "right on every", as "maze with at most 4 walls" does.
    fn scope(&self, size: u32) -> String;

    /// What one input is called, for `counted`.
    fn noun(&self) -> &'static str;

    /// How many inputs there are, which is never 0.
    fn count(&self) -> u64 {
        self.count_up_to(self.largest_size())
    }

    /// The largest size whose inputs are all among the first `done`, if there are any such inputs.
    fn complete_up_to(&self, done: u64) -> Option<u32> {
        let (mut complete, mut beyond) = (0, u64::from(self.largest_size()) + 1);
        while beyond - complete > 1 {
            let middle = complete.midpoint(beyond);
            if self.count_up_to(middle as u32) <= done {
                complete = middle;
            } else {
                beyond = middle;
            }
        }
        let size = complete as u32;
        (1..=done).contains(&self.count_up_to(size)).then_some(size)
    }
}

/// Why the inputs up to a size are not listed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EnumerationError {
    #[error("up to size {size} there are more than {}; {}", counted(*limit, "input"), advice(*fits))]
    TooMany {
        size: u32,
        limit: u64,
        /// The largest size that is within the limit.
        fits: Option<u32>,
    },
    /// The inputs are too long, or too few of those that were tried are legal.
    #[error("the inputs up to size {size} take too long to list; {}", advice(*fits))]
    TooSlow { size: u32, fits: Option<u32> },
    #[error("no legal input has size {size} or less; try a larger size")]
    Empty { size: u32 },
}

impl From<EnumerationError> for Error {
    fn from(error: EnumerationError) -> Self {
        Self::CannotExhaust(error.to_string())
    }
}

fn advice(fits: Option<u32>) -> String {
    match fits {
        Some(size) => format!("the largest size that fits is {size}"),
        None => "no smaller size has an input and fits".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Has no input of size 0 and none of size 3.
    struct Uneven;

    impl Enumeration for Uneven {
        fn largest_size(&self) -> u32 {
            4
        }

        fn count_up_to(&self, size: u32) -> u64 {
            [0, 2, 5, 5, 7][size as usize]
        }

        fn write(&self, index: u64, text: &mut String) {
            *text = index.to_string();
        }

        fn scope(&self, size: u32) -> String {
            format!("number up to size {size}")
        }

        fn noun(&self) -> &'static str {
            "number"
        }
    }

    #[test]
    fn a_run_that_is_cut_short_is_complete_up_to_its_last_whole_size() {
        let sizes: Vec<_> = (0..=7).map(|done| Uneven.complete_up_to(done)).collect();
        let (one, three) = (Some(1), Some(3));
        assert_eq!(sizes, [None, None, one, one, one, three, three, Some(4)]);
    }
}
