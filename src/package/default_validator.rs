//! How Kattis compares outputs where a package has no output validator of its own.

use crate::base::text::Leniency;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct DefaultValidator {
    minds_case: bool,
    minds_spaces: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

impl DefaultValidator {
    /// The error says what is wrong with the flags.
    pub(super) fn with_flags(flags: &[String]) -> Result<Self, String> {
        let (mut rules, mut flags) = (Self::default(), flags.iter());
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let value = flags
                    .next()
                    .and_then(|word| number(word))
                    .filter(|&value| value >= 0.0);
                value
                    .map(Some)
                    .ok_or(format!("`{flag}` must be followed by a number"))
            };
            match flag.as_str() {
                "case_sensitive" => rules.minds_case = true,
                "space_change_sensitive" => rules.minds_spaces = true,
                "float_absolute_tolerance" => rules.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => rules.relative_tolerance = tolerance()?,
                "float_tolerance" => {
                    rules.absolute_tolerance = tolerance()?;
                    rules.relative_tolerance = rules.absolute_tolerance;
                }
                _ => return Err(format!("the default output validator has no flag `{flag}`")),
            }
        }
        Ok(rules)
    }

    /// The nearest of the usual rules, by which a report finds the first difference.
    pub(super) fn as_leniency(self) -> Leniency {
        Leniency {
            tolerance: self.absolute_tolerance.or(self.relative_tolerance),
            ignores_case: !self.minds_case,
            is_exact: self.minds_spaces,
        }
    }

    pub(super) fn accepts(self, answer: &str, output: &str) -> bool {
        let tokens = |text| str::split(text, is_space).filter(|token| !token.is_empty());
        let gaps = |text| str::split(text, |c| !is_space(c)).filter(|gap| !gap.is_empty());
        let mut printed = tokens(output);
        tokens(answer).all(|wanted| printed.next().is_some_and(|got| self.equates(wanted, got)))
            && printed.next().is_none()
            && (!self.minds_spaces
                || gaps(answer).eq(gaps(output))
                    && answer.starts_with(is_space) == output.starts_with(is_space))
    }

    fn equates(self, wanted: &str, got: &str) -> bool {
        let has_tolerance = self
            .absolute_tolerance
            .or(self.relative_tolerance)
            .is_some();
        match has_tolerance.then(|| number(wanted)).flatten() {
            Some(wanted) => number(got).is_some_and(|got| {
                let tolerances = [
                    self.absolute_tolerance,
                    self.relative_tolerance.map(|it| it * wanted.abs()),
                ];
                tolerances
                    .into_iter()
                    .flatten()
                    .any(|tolerance| (got - wanted).abs() <= tolerance)
            }),
            None if self.minds_case => wanted == got,
            None => wanted.eq_ignore_ascii_case(got),
        }
    }
}

fn is_space(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0b'
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_compared_as_the_specification_says() {
        for (flags, answer, output, is_accepted) in [
            ("", "Yes  1\n", " yES\n1", true),
            ("", "1.0", "1", false),
            ("", "1 2", "1 2 3", false),
            ("", "É", "é", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "A b\n", true),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("space_change_sensitive", "a ", " a", false),
            ("float_tolerance 1e-6", "0.0314", "3.14000000e-2", true),
            ("float_tolerance 1e-6", "7600932", "7600933", true),
            ("float_tolerance 1e-6", "1", "nan", false),
            ("float_absolute_tolerance 1e-6", "7600932", "7600933", false),
            ("float_relative_tolerance 1e-3", "0.0001", "0.0002", false),
            ("float_absolute_tolerance 1e-3", "0.0001", "0.0002", true),
        ] {
            let words = Vec::from_iter(flags.split_whitespace().map(str::to_owned));
            let rules = DefaultValidator::with_flags(&words).unwrap();
            assert_eq!(
                rules.accepts(answer, output),
                is_accepted,
                "{flags}: {output:?}"
            );
        }
    }
}
