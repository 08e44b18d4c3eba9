//! A script's expressions and `ASSERT`s, as a description writes them.

use super::syntax::{Command, Term};
use super::{Meaning, Translator};
use crate::base::text::{clip, pattern};
use crate::input::description::{Description, not_understood};
use crate::input::lift::NAME;
use crate::input::lift::draft::Rule;

/// Each sign of a script, as a description writes it, and its opposite.
const SIGNS: [(&str, &str, &str); 6] = [
    ("<", "<", ">="),
    (">", ">", "<="),
    ("<=", "<=", ">"),
    (">=", ">=", "<"),
    ("==", "=", "!="),
    ("!=", "!=", "="),
];

/// Each is tried on the description, which takes time.
const MOST_RULES: usize = 100;

impl Translator {
    /// With `subscripts`, the values of lists are written with their positions.
    pub(super) fn expression(&self, term: &Term<'_>, subscripts: bool) -> Option<String> {
        let operand = |part: &Term<'_>| {
            let text = self.expression(part, subscripts)?;
            Some(if text.contains([' ', '-']) {
                format!("({text})")
            } else {
                text
            })
        };
        let text = match (term.head, &term.parts[..]) {
            ("-", [only]) => format!("-{}", operand(only)?),
            ("^", [base, power]) => format!("{}^{}", operand(base)?, operand(power)?),
            (sign @ ("+" | "-" | "*" | "/" | "%"), [left, right]) => {
                format!("{} {sign} {}", operand(left)?, operand(right)?)
            }
            ("STRLEN", [word]) => format!("len({})", self.expression(word, subscripts)?),
            (number, []) if number.starts_with(|first: char| first.is_ascii_digit()) => {
                number.to_owned()
            }
            (name, indices) => match (self.meanings.get(name)?, indices) {
                (Meaning::Value(text), []) => text.clone(),
                (&Meaning::Position(depth), []) if subscripts && depth == self.depth => {
                    "i - 1".to_owned()
                }
                (&Meaning::Read(id), []) => self.item(id, subscripts, ""),
                (&Meaning::Items(id), [index]) => {
                    let index = self.expression(index, true)?;
                    let found = pattern(r"^(?:i - 1|\(i - 1\)( [+-] \d+))$").captures(&index)?;
                    let shift = found.get(1).map_or("", |shift| shift.as_str());
                    let is_at_hand = shift.is_empty() && self.is_in_list(id);
                    (subscripts || is_at_hand).then(|| self.item(id, subscripts, shift))?
                }
                _ => return None,
            },
        };
        // Values that are set from each other could double in length again and again.
        (text.len() < 400).then_some(text)
    }

    fn is_in_list(&self, id: usize) -> bool {
        self.list
            .as_ref()
            .is_some_and(|list| self.draft.variables[id].list() == Some(list))
    }

    fn item(&self, id: usize, subscripts: bool, shift: &str) -> String {
        let name = &self.draft.variables[id].name;
        let is_listed = |meaning: &Meaning| matches!(meaning, &Meaning::Items(own) if own == id);
        match shift {
            _ if !subscripts || !self.is_in_list(id) && !self.meanings.values().any(is_listed) => {
                name.clone()
            }
            "" => format!("{name}_i"),
            _ => format!("{name}_{{i{}}}", shift.replace(' ', "")),
        }
    }

    fn comparison(&self, term: &Term<'_>, holds: bool, subscripts: bool) -> Option<String> {
        match (term.head, &term.parts[..]) {
            ("!", [inner]) => self.comparison(inner, !holds, subscripts),
            (own, [left, right]) => {
                let (_, sign, opposite) = SIGNS.iter().find(|(sign, ..)| *sign == own)?;
                let (left, right) = (
                    self.expression(left, subscripts)?,
                    self.expression(right, subscripts)?,
                );
                Some(format!(
                    "{left} {} {right}",
                    if holds { sign } else { opposite }
                ))
            }
            _ => None,
        }
    }

    /// `conditions` are those of the `IF`s around it, each with whether it holds.
    pub(super) fn assert(
        &mut self,
        command: &Command<'_>,
        test: &Term<'_>,
        conditions: &[(&Term<'_>, bool)],
    ) {
        if test.head == "&&" {
            return test
                .parts
                .iter()
                .for_each(|part| self.assert(command, part, conditions));
        }
        let line = |subscripts| {
            let claim = |holds| self.comparison(test, holds, subscripts);
            match (test.head, &test.parts[..], conditions) {
                ("UNIQUE", names, []) => {
                    let name = |name: &Term<'_>| match self.meanings.get(name.head)? {
                        &Meaning::Items(id) => Some(&*self.draft.variables[id].name),
                        _ => None,
                    };
                    Some(format!(
                        "distinct({})",
                        names
                            .iter()
                            .map(name)
                            .collect::<Option<Vec<_>>>()?
                            .join(", ")
                    ))
                }
                ("||", [one, other], []) => Some(format!(
                    "{} if {}",
                    self.comparison(other, true, subscripts)?,
                    self.comparison(one, false, subscripts)?
                )),
                (_, _, []) => claim(true),
                (_, _, [(condition, holds)]) => Some(format!(
                    "{} if {}",
                    claim(true)?,
                    self.comparison(condition, *holds, subscripts)?
                )),
                _ => None,
            }
        };
        let Some(line) = line(false)
            .or_else(|| line(true))
            .filter(|_| self.claims.len() < MOST_RULES)
        else {
            return self.not_understood(command);
        };
        // An open length gets its bound here, in place of a made-up one.
        for word in self
            .draft
            .variables
            .iter_mut()
            .filter(|word| word.is_open() && conditions.is_empty())
        {
            let length = word.term();
            let side = |sign: &str, opposite: &str| {
                let after = line.strip_prefix(&format!("{length} {sign} "));
                let side = after.or(line.strip_suffix(&format!(" {opposite} {length}")));
                side.filter(|side| !side.contains(" if "))
                    .map(str::to_owned)
            };
            if let Some(exact) = side("=", "=") {
                let least = std::mem::replace(&mut word.low, exact.clone());
                self.claims
                    .push((format!("{length} >= {least}"), String::new()));
                return word.high = exact;
            } else if let Some(most) =
                side("<=", ">=").or(side("<", ">").map(|above| above + " - 1"))
            {
                return word.high = most;
            }
        }
        self.claims.push((line, remark(command)));
    }

    pub(super) fn not_understood(&mut self, command: &Command<'_>) {
        self.claims.push((String::new(), remark(command)));
    }

    /// The claims that a description can make, and a remark for each of the others.
    pub(super) fn rules(&self) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (line, remark) in &self.claims {
            let rule = Rule::Line(line.clone());
            let text = || {
                self.draft
                    .text(&Vec::from_iter(rules.iter().chain([&rule])), |_| 1000)
            };
            let is_said = !line.is_empty() && Description::parse(NAME, &text()).is_ok();
            let rule = if is_said {
                rule
            } else {
                Rule::Line(remark.clone())
            };
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        rules
    }
}

fn remark(command: &Command<'_>) -> String {
    let words = Vec::from_iter(command.text.split_whitespace());
    not_understood(&clip(&words.join(" "), 200))
}
