//! The differences between two outputs that a judge may forgive.
//!
//! A new rule of comparison is a field of `Leniency` and its flag. A rule about one token goes in
//! `equates`, and one about the whole output in `same_outputs`.

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Leniency {
    /// Numbers may differ by this much, absolutely or relative to the expected one. Two integers may not.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Spacing must match too, except at the end of a line or of the output.
    pub is_exact: bool,
}

/// Binary fractions make `0.100001 - 0.1` a little more than `1e-6`.
const ROUNDING_SLACK: f64 = 1.0 + 1e-9;

const USUAL_TOLERANCES: [f64; 5] = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

impl Leniency {
    pub const NONE: Self = Self {
        tolerance: None,
        ignores_case: false,
        is_exact: false,
    };

    /// The flags that set a rule, for messages.
    pub const FLAGS: &[&str] = &["--tolerance", "--ignore-case", "--exact"];

    /// What a tolerance has to be, for messages.
    pub const TOLERANCES: &str = "a number from 0 to 1, such as 1e-6";

    pub fn is_tolerance(number: f64) -> bool {
        (0.0..=1.0).contains(&number)
    }

    /// Combines two sets of rules. If both have a tolerance, the one of `self` counts.
    pub fn or(self, other: Self) -> Self {
        Self {
            tolerance: self.tolerance.or(other.tolerance),
            ignores_case: self.ignores_case || other.ignores_case,
            is_exact: self.is_exact || other.is_exact,
        }
    }

    pub fn equates(self, expected: &str, actual: &str) -> bool {
        let is_near = |tolerance: f64| {
            number(expected)
                .zip(number(actual))
                .is_some_and(|(expected, actual)| {
                    (expected - actual).abs()
                        <= tolerance * ROUNDING_SLACK * expected.abs().max(1.0)
                })
        };
        expected == actual
            || self.ignores_case && expected.to_lowercase() == actual.to_lowercase()
            || self.tolerance.is_some_and(is_near) && !(is_integer(expected) && is_integer(actual))
    }

    fn same_tokens(self, expected: &str, actual: &str) -> bool {
        let mut actual = actual.split_ascii_whitespace();
        let mut expected = expected.split_ascii_whitespace();
        expected.all(|wanted| actual.next().is_some_and(|got| self.equates(wanted, got)))
            && actual.next().is_none()
    }

    pub fn same_outputs(self, expected: &str, actual: &str) -> bool {
        if expected == actual {
            true
        } else if self.is_exact || is_a_picture(expected) {
            self.same_lines(expected, actual)
        } else {
            self.same_tokens(expected, actual)
        }
    }

    /// Every space counts, but for those at the end of a line.
    fn same_lines(self, expected: &str, actual: &str) -> bool {
        let words = |text| {
            let lines = trim_end(text).lines().map(trim_end);
            let lines = lines.filter(move |line| self.is_exact || !line.is_empty());
            lines.flat_map(|line| line.split(' ').chain(["\n"]))
        };
        let mut actual = words(actual);
        words(expected).all(|wanted| actual.next().is_some_and(|got| self.equates(wanted, got)))
            && actual.next().is_none()
    }

    /// The strictest of the judges' usual rules that would accept an output whose tokens differ.
    pub fn that_would_do(expected: &str, actual: &str) -> Option<Self> {
        let pairs = || {
            expected
                .split_ascii_whitespace()
                .zip(actual.split_ascii_whitespace())
        };
        let has_fractions = expected.contains('.') || actual.contains('.');
        let is_plausible =
            |&tolerance: &f64| has_fractions && (tolerance <= 1e-4 || pairs().all(is_rounding));
        let tolerances = USUAL_TOLERANCES.into_iter().filter(is_plausible).map(Some);
        [None]
            .into_iter()
            .chain(tolerances)
            .flat_map(|tolerance| {
                [false, true].map(|ignores_case| Self {
                    tolerance,
                    ignores_case,
                    is_exact: false,
                })
            })
            .find(|leniency| leniency.same_tokens(expected, actual))
            .filter(|&leniency| leniency != Self::NONE)
    }

    /// The flags that ask for these rules, in the form that corpus files and campaigns store.
    pub fn flags(self) -> Vec<String> {
        let Self {
            tolerance,
            ignores_case,
            is_exact,
        } = self;
        let tolerance = tolerance.map(|tolerance| format!("--tolerance={tolerance:e}"));
        let case = ignores_case.then(|| "--ignore-case".to_owned());
        let exact = is_exact.then(|| "--exact".to_owned());
        tolerance.into_iter().chain(case).chain(exact).collect()
    }
}

/// Whether two outputs differ in white space at most.
pub(crate) fn same_tokens(left: &str, right: &str) -> bool {
    left == right
        || left
            .split_ascii_whitespace()
            .eq(right.split_ascii_whitespace())
}

/// Drops the blanks and line breaks at the end, which every judge forgives.
pub(crate) fn trim_end(text: &str) -> &str {
    text.trim_end_matches(['\n', '\r', '\t', ' '])
}

/// Nobody prints leading or repeated spaces unless they are part of the answer.
fn is_a_picture(expected: &str) -> bool {
    let mut lines = expected.lines().map(trim_end);
    lines.any(|line| line.starts_with(' ') || line.contains("  "))
}

/// Whether the number with fewer places can be the other, rounded. A pair with a word passes.
fn is_rounding((one, other): (&str, &str)) -> bool {
    let places = |token: &str| {
        token
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len())
    };
    let half_a_unit = 0.5 * 0.1_f64.powi(places(one).min(places(other)).max(2) as i32);
    number(one)
        .zip(number(other))
        .is_none_or(|(one, other)| (one - other).abs() <= half_a_unit * ROUNDING_SLACK)
}

fn is_integer(token: &str) -> bool {
    let digits = token.strip_prefix('-').unwrap_or(token);
    digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// `nan` and `inf` count as words, not as numbers.
fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_that_would_do_is_suggested() {
        let flags = |expected, actual| {
            Leniency::that_would_do(expected, actual).map(|least| least.flags().join(" "))
        };
        assert_eq!(flags("Yes", "YES").unwrap(), "--ignore-case");
        assert_eq!(flags("12.0", "12.000000000").unwrap(), "--tolerance=1e-6");
        assert_eq!(flags("0.3333333", "0.333").unwrap(), "--tolerance=1e-3");
        for (expected, actual) in [
            ("1000000000", "1000000001"),
            ("7600932 0.5", "7600933 0.50"),
            ("Yes", "NO"),
            ("37.2", "37.0000"),
        ] {
            assert_eq!(flags(expected, actual), None);
        }
    }

    #[test]
    fn a_tolerance_is_absolute_below_one_and_relative_above() {
        let near = Leniency {
            tolerance: Some(1e-6),
            ..Leniency::NONE
        };
        for (expected, actual) in [
            ("0.1", "0.100001"),
            ("12", "1.2e1"),
            ("2e9", "2000001999.0"),
            ("0", "-0.0"),
        ] {
            assert!(near.same_tokens(expected, actual), "{actual}");
        }
        for (expected, actual) in [
            ("0.1", "0.100002"),
            ("7600932", "7600933"),
            ("1", "nan"),
            ("1e999", "2e999"),
            ("1", "1 1"),
            ("a", "A"),
        ] {
            assert!(!near.same_tokens(expected, actual), "{actual}");
        }
    }
}
