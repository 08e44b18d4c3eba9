//! Constraints in the words of Programmers.

use regex_lite::Captures;

use super::{Constraints, Reader};
use crate::base::text::pattern;

impl Reader<'_> {
    /// Such as "numbers의 길이는 2 이상 100 이하입니다", or "1 ≤ numbers의 원소 ≤ 100".
    pub(super) fn in_korean(&self, line: &str) -> Option<Constraints> {
        let subject = r"(?:배열 |문자열 |정수 |자연수 )?(?<name>[A-Za-z]\w*)(?: 배열)?(?:의 (?:(?<size>길이|크기)|(?<items>(?:각 |모든 )?(?:원소|수|값))))?";
        let term = |found: &Captures<'_>| {
            let items = found.name("items").map(|_| "[i]");
            format!(
                "{}{}",
                &found["name"],
                found
                    .name("size")
                    .map(|_| ".length")
                    .or(items)
                    .unwrap_or_default()
            )
        };
        let range = r"(?:(?<least>-?[\d,]+) ?이상,? ?)?(?:(?<most>-?[\d,]+) ?이하)?";
        let ending = r"(?:인|의)? ?(?:정수|(?<natural>자연수)|문자열|(?:정수 )?배열|수)?입니다$";
        let sentence = pattern(&format!(
            r"^{subject}[은는] (?:각각 )?(?<length>길이가? )?{range}{ending}"
        ));
        if let Some(found) = sentence.captures(line) {
            let value = term(&found) + found.name("length").map_or("", |_| ".length");
            let [least, most] = ["least", "most"].map(|end| found.name(end).map(|it| it.as_str()));
            let sides = [
                least.or(found.name("natural").map(|_| "1")),
                Some(&value),
                most,
            ];
            return self.chain(&Vec::from_iter(sides.into_iter().flatten()).join(" <= "));
        }
        let equal = pattern(&format!(
            r"^{subject}[은는] (?:(?<other>\w+)의 길이와 같습|(?<number>\d+)입)니다$"
        ));
        if let Some(found) = equal.captures(line) {
            let other = found
                .name("other")
                .map(|name| format!("{}.length", name.as_str()));
            let other = other.or(found.name("number").map(|it| it.as_str().to_owned()))?;
            return self.chain(&format!("{} == {other}", term(&found)));
        }
        let letters = pattern(&format!(
            r"^(?:(?<first>\w+)[과와] )?{subject}[은는] (?:알파벳 |영어 |영문? ?)?(?<case>소|대)문자로만? (?:이루어져 있습|구성되어 있습|이루어진 문자열입)니다$"
        ));
        if let Some(found) = letters.captures(line) {
            let case = if &found["case"] == "소" {
                "lowercase"
            } else {
                "uppercase"
            };
            let first = found
                .name("first")
                .map_or(Some(Constraints::default()), |it| {
                    self.made_of(it.as_str(), case, false)
                });
            return Some(first?.and(self.made_of(&term(&found), case, false)?));
        }
        let formula = pattern(subject).replace_all(line, term);
        formula.is_ascii().then(|| self.chain(&formula))?
    }
}
