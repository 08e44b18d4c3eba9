//! How an output is compared with the answer, where no checker does that.

use crate::text::Leniency;

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    /// As testcase-ac does, which is stricter than token by token.
    pub minds_spacing: bool,
    /// Any of it means that only tokens count.
    pub leniency: Leniency,
}

impl Comparison {
    pub fn equates(self, expected: &str, output: &str) -> bool {
        if self.minds_spacing && self.leniency == Leniency::NONE {
            same_output(expected, output)
        } else {
            expected == output || self.leniency.same_tokens(expected, output)
        }
    }
}

fn without_last_space(text: &str) -> &str {
    text.trim_end_matches(['\n', '\r', '\t', ' '])
}

/// A line break may stand for a space, or have a space before it, but not both in one output.
fn same_output(left: &str, right: &str) -> bool {
    let (left, right) = (without_last_space(left), without_last_space(right));
    let same_after = |old: &str, new: &str| left.replace(old, new) == right.replace(old, new);
    left == right || same_after("\n", " ") || same_after(" \n", "\n")
}

/// With no space at the end of any line, as a checker and an answer file get it.
pub(super) fn cleaned(text: &str) -> String {
    without_last_space(text)
        .split('\n')
        .map(without_last_space)
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_judges_leniencies_apply() {
        for same in ["1 2\n3", "1\n2\n3\n\n", "1 2 \n3 \r\n"] {
            assert!(same_output("1 2\n3\n", same), "{same:?}");
        }
        for different in ["1  2\n3", " 1 2\n3", "1 \n2\n3", "1 2\n\n3", "1 2"] {
            assert!(!same_output("1 2\n3\n", different), "{different:?}");
        }
    }
}
