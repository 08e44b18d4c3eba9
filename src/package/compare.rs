//! How an output is compared with the answer, where no checker does that.

use crate::base::text::Leniency;

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    /// As testcase-ac does, which is stricter than token by token.
    pub minds_spacing: bool,
    /// Any of it sets testcase-ac's way aside.
    pub leniency: Leniency,
}

impl Comparison {
    pub fn equates(self, expected: &str, output: &str) -> bool {
        if self.minds_spacing && self.leniency == Leniency::NONE {
            same_output(expected, output)
        } else if expected == output {
            true
        } else if self.leniency.is_exact || is_a_picture(expected) {
            self.same_lines(expected, output)
        } else {
            self.leniency.same_tokens(expected, output)
        }
    }

    /// Every space counts, but for those at the end of a line.
    fn same_lines(self, expected: &str, output: &str) -> bool {
        let words = |text| {
            let lines = without_last_space(text).lines().map(without_last_space);
            let lines = lines.filter(move |line| self.leniency.is_exact || !line.is_empty());
            lines.flat_map(|line| line.split(' ').chain(["\n"]))
        };
        let mut got = words(output);
        words(expected).all(|wanted| {
            got.next()
                .is_some_and(|got| self.leniency.equates(wanted, got))
        }) && got.next().is_none()
    }
}

/// Nobody prints leading or repeated spaces unless they are part of the answer.
fn is_a_picture(expected: &str) -> bool {
    let mut lines = expected.lines().map(without_last_space);
    lines.any(|line| line.starts_with(' ') || line.contains("  "))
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

/// With no space at the end of any line.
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

    fn loose(leniency: Leniency) -> Comparison {
        Comparison {
            minds_spacing: false,
            leniency,
        }
    }

    #[test]
    fn leading_and_repeated_spaces_count_where_the_answer_has_them() {
        let plain = loose(Leniency::NONE);
        assert!(plain.equates(" *\n**\n", " * \r\n\n**"));
        assert!(plain.equates("1 2\n3\n", " 1   2 3"));
        for (expected, output) in [
            (" *\n**\n", "*\n**\n"),
            ("*  *\n", "* *\n"),
            (" *\n", " *\n*\n"),
        ] {
            assert!(!plain.equates(expected, output), "{output:?}");
        }
    }

    #[test]
    fn an_exact_comparison_minds_lines_and_blank_ones() {
        let exact = loose(Leniency {
            is_exact: true,
            ignores_case: true,
            ..Leniency::NONE
        });
        assert!(exact.equates("a b\n\nc\n", "A b \r\n\r\nc\n\n"));
        for output in ["a b\nc\n", "a\nb\n\nc\n", "a  b\n\nc\n", "\na b\n\nc\n"] {
            assert!(!exact.equates("a b\n\nc\n", output), "{output:?}");
        }
    }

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
