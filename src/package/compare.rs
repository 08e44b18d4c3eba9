//! How an output is compared with the answer, where no checker does that.
//!
//! The rules that a user or a package can ask for are those of `Leniency`, and a new one goes there.
//! This file adds the judges' own rules, which hold in their packages unless another is asked for.

use super::default_validator::DefaultValidator;
use crate::base::text::{Leniency, Literal, trim_end};

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    /// The judge's own rule, unless another was asked for.
    pub own_rule: Option<OwnRule>,
    pub leniency: Leniency,
}

#[derive(Clone, Copy)]
pub(crate) enum OwnRule {
    TestcaseAc,
    Kattis(DefaultValidator),
    /// The outputs are the values that a function returns.
    Returned,
}

impl Comparison {
    pub fn new(own_rule: Option<OwnRule>, asked_for: Leniency) -> Self {
        Self {
            own_rule: own_rule
                .filter(|rule| asked_for == Leniency::NONE || matches!(rule, OwnRule::Returned)),
            leniency: match own_rule {
                Some(OwnRule::Kattis(rules)) => asked_for.or(rules.as_leniency()),
                _ => asked_for,
            },
        }
    }

    pub fn equates(self, expected: &str, output: &str) -> bool {
        match self.own_rule {
            Some(OwnRule::TestcaseAc) => same_on_testcase_ac(expected, output),
            Some(OwnRule::Kattis(rules)) => rules.accepts(expected, output),
            Some(OwnRule::Returned) => same_values(expected, output, self.leniency),
            None => self.leniency.same_outputs(expected, output),
        }
    }
}

/// As on LeetCode, numbers that are not both whole may differ by 10^-5.
fn same_values(expected: &str, output: &str, mut leniency: Leniency) -> bool {
    leniency.tolerance.get_or_insert(1e-5);
    match Literal::parse(expected).zip(Literal::parse(output)) {
        Some((expected, output)) => expected.equates(&output, leniency),
        None => leniency.same_outputs(expected, output),
    }
}

/// A line break may stand for a space, or have a space before it, but not both in one output.
fn same_on_testcase_ac(left: &str, right: &str) -> bool {
    let (left, right) = (trim_end(left), trim_end(right));
    let same_after = |old: &str, new: &str| left.replace(old, new) == right.replace(old, new);
    left == right || same_after("\n", " ") || same_after(" \n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loose(leniency: Leniency) -> Comparison {
        Comparison::new(None, leniency)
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
            assert!(same_on_testcase_ac("1 2\n3\n", same), "{same:?}");
        }
        for different in ["1  2\n3", " 1 2\n3", "1 \n2\n3", "1 2\n\n3", "1 2"] {
            assert!(!same_on_testcase_ac("1 2\n3\n", different), "{different:?}");
        }
    }
}
