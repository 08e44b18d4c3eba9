//! What a statement says of how an output is judged.

use super::sections::{Section, Topic};
use crate::base::text::{Leniency, pattern};

const ERROR: &str =
    r"(?:absolute|relative)\W+(?:\w+\W+){0,3}?(?:error|difference|precision|tolerance)|오차";
/// Copied text may repeat a formula with nothing between, as in `10−610^{-6}`.
const EXPONENT: &str = r"(?:10\W{0,6}[-−–]\W{0,3}|1e-0?)(1[0-8]|[1-9])";

const ANY_CASE: &str = r"(?:print|output)[^.]{0,80}\bin any (?:letter )?case|(?-i:\byEs\b)|(?:judge|checker|output|answer)[^.]{0,40}case.insensitive";

const ANY_OUTPUT: [&str; 7] = [
    r"\b(?:print|output|find)\W+(?:\w+\W+)?any(?:one)?\W+(?:of|one|such|valid|possible|correct|suitable|optimal|solution|answer)\b",
    r"\b(?:print|output)\W+any(?:one)?\W*[.\n]",
    r"\bany\b[^.\n]{0,80}\b(?:accepted|acceptable|considered (?:as )?correct|will do)\b",
    r"\b(?:print|output)[^.\n]{0,80}\bin (?:any|arbitrary) order",
    r"\breturn\b[^.\n]{0,120}\bin \W*any order|\breturn \W*any\b",
    r"아무 ?(?:거나|것이나|순서)[^.\n]{0,30}출력",
    r"그 ?중(?:에서)? (?:하나|한 가지)[^.\n]{0,10}출력",
];

/// Baekjoon puts this label on problems with a tolerance too.
const SPECIAL_JUDGE: &str = "스페셜 저지";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Judging {
    pub leniency: Leniency,
    /// The words which say that several outputs are right.
    pub several_outputs: Option<String>,
}

impl Judging {
    pub(super) fn of(sections: &[Section]) -> Self {
        // Without a heading of its own, the part on the output follows that on the input.
        let has_output = sections.iter().any(|own| own.topic == Topic::Output);
        let may_tell = |section: &&Section| match section.topic {
            Topic::Story | Topic::Output | Topic::Notes => true,
            Topic::Input | Topic::Constraints => !has_output,
            _ => false,
        };
        let texts = sections.iter().filter(may_tell);
        let text = String::from_iter(texts.map(|section| section.text.as_str()));

        let tolerance = tolerance(&text);
        let any_output = pattern(&format!("(?i){}", ANY_OUTPUT.join("|"))).find(&text);
        let label = (tolerance.is_none() && text.contains(SPECIAL_JUDGE)).then_some(SPECIAL_JUDGE);
        Self {
            leniency: Leniency {
                tolerance,
                ignores_case: pattern(&format!("(?i){ANY_CASE}")).is_match(&text),
                ..Leniency::NONE
            },
            several_outputs: (any_output.map(|words| words.as_str()).or(label))
                .map(|words| Vec::from_iter(words.split_whitespace()).join(" ")),
        }
    }
}

fn tolerance(text: &str) -> Option<f64> {
    let stated = pattern(&format!(
        r"(?is)(?:{ERROR}).{{0,120}}?(?:{EXPONENT}|\b0\.(0{{0,17}}1)\b)"
    ));
    let found = stated.captures(text)?;
    let places = match found.get(1) {
        Some(exponent) => exponent.as_str().parse().ok()?,
        None => found[2].len(),
    };
    format!("1e-{places}").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::super::Statement;
    use super::*;

    fn judging(output: &str) -> Judging {
        let text = format!("Feed any of the goats.\nInput\nOne number n.\nOutput\n{output}\n");
        Statement::parse("statement", &text).unwrap().judging
    }

    #[test]
    fn a_tolerance_is_read_in_every_spelling() {
        for output in [
            "The absolute or relative error must not exceed $10^{-6}$.",
            "Its relative error may be 10 - 6 at most.",
            "An absolute error of\n10−610^{-6}\nis fine.",
            "Keep the absolute difference below 1e-6.",
            "Keep the absolute error below 0.000001.",
            "절대/상대 오차는 10-6까지 허용한다. 스페셜 저지",
        ] {
            let judging = judging(output);
            assert_eq!(judging.leniency.tolerance, Some(1e-6), "{output}");
            assert_eq!(judging.several_outputs, None, "{output}");
        }
    }

    #[test]
    fn a_choice_of_outputs_is_noticed() {
        for output in [
            "If there are several herds, print any of them.",
            "If there are several herds, output **any**.",
            "Any herd of that size will be accepted.",
            "You may print the goats in any order.",
            "답이 여럿이면 아무거나 하나 출력한다.",
            "스페셜 저지",
        ] {
            assert!(judging(output).several_outputs.is_some(), "{output}");
        }
    }

    #[test]
    fn any_case_is_no_choice_of_outputs() {
        let judging = judging("Print YES or NO. You may print each letter in any case.");
        assert!(judging.leniency.ignores_case);
        assert_eq!(judging.several_outputs, None);
    }

    #[test]
    fn one_right_output_is_compared_strictly() {
        for output in [
            "If there are several herds, print the lexicographically smallest.",
            "Print the least absolute difference, modulo 10^9+7.",
            "Print -1 if there are not any. In any case the goats are fed.",
        ] {
            let judging = judging(output);
            assert_eq!(judging.leniency, Leniency::NONE, "{output}");
            assert_eq!(judging.several_outputs, None, "{output}");
        }
    }
}
