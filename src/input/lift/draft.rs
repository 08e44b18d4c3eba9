//! A description while it is being worked out, and its text.

use super::harness::OPEN;
use super::patterns::{Pattern, class};
use super::trace::Key;
use crate::input::description::guessed;

pub(super) type Id = usize;

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub layout: Vec<String>,
    pub variables: Vec<Variable>,
}

#[derive(Clone, Default)]
pub(super) struct Variable {
    pub name: String,
    /// The count of a list with an open end has none.
    pub site: Option<Key>,
    /// The bounds of the number, or of the word's length, as expressions. `high` is empty if the
    /// pattern says it all.
    pub low: String,
    pub high: String,
    /// The widest bounds that were seen.
    pub least: i128,
    pub most: i128,
    /// Whether a bound mentions the position in the list.
    pub is_positional: bool,
    /// Whether the bounds are only the widest that were seen, or made up.
    pub is_guessed: bool,
    /// The most that an example has.
    pub most_given: i128,
    pub places: usize,
    pub pattern: Option<Pattern>,
    /// The single values that are known when this one is read.
    pub earlier: Vec<Id>,
    /// The innermost block around it, and its own list if it is an array.
    pub block: Option<List>,
    pub array: Option<List>,
    /// Whether it says how long a list is.
    pub is_size: bool,
}

#[derive(Clone, PartialEq)]
pub(super) struct List {
    /// The first variable in the list.
    pub start: Id,
    pub count: String,
}

/// Something that a validator may want beyond the bounds of its reads.
#[derive(Clone, PartialEq)]
pub(super) enum Rule {
    Line(String),
    AtMost(Id, i128),
    Length(Id, String),
    Pattern(Id, Pattern),
}

impl Variable {
    /// How a constraint mentions its number.
    pub fn term(&self) -> String {
        match self.pattern {
            Some(_) => format!("len({})", self.name),
            None => self.name.clone(),
        }
    }

    pub fn list(&self) -> Option<&List> {
        self.array.as_ref().or(self.block.as_ref())
    }

    pub fn is_whole_number(&self) -> bool {
        self.pattern.is_none() && self.places == 0 && self.site.is_some()
    }

    /// Whether it is a length that nothing limits.
    pub fn is_open(&self) -> bool {
        !self.is_whole_number() && self.places == 0 && self.high == OPEN.to_string()
    }

    pub fn limit_to(&mut self, most: i128) {
        self.most = self.most.min(most);
        self.high = match self.high.parse::<i128>() {
            Ok(high) => high.min(most).to_string(),
            Err(_) => format!("min({}, {most})", self.high),
        };
    }

    fn constraints(&self) -> Vec<String> {
        let Self {
            name, low, high, ..
        } = self;
        let term = match (self.is_positional, &self.pattern) {
            (true, Some(_)) => format!("len({name}_i)"),
            (true, None) => format!("{name}_i"),
            (false, _) => self.term(),
        };
        let mut bounds = match low == high {
            true => format!("{term} = {low}"),
            false => format!("{low} <= {term} <= {high}"),
        };
        if self.is_guessed {
            bounds = guessed(bounds);
        }
        match &self.pattern {
            None if self.places > 0 => vec![format!("decimals({name}, {})", self.places), bounds],
            None => vec![bounds],
            Some(Pattern {
                text: Some(text), ..
            }) if high.is_empty() => vec![format!("{name} ~ {text}")],
            Some(Pattern {
                text: Some(text), ..
            }) => vec![format!("{name} ~ {text}"), bounds],
            // Only rows of a stated width are a grid.
            Some(Pattern { letters, .. }) if low == high && !self.is_guessed => {
                vec![format!("{name} ~ {}{{{low}}}", class(letters))]
            }
            Some(Pattern { letters, .. }) => vec![format!("{name} ~ {}*", class(letters)), bounds],
        }
    }
}

impl Draft {
    /// While the rules are sought, a word with no limit may be as long as one of them makes it.
    pub fn widest_text(&self, rules: &[&Rule]) -> String {
        self.text(
            rules,
            |own| if own.site.is_some() { 1_000_000 } else { 1000 },
        )
    }

    /// `longest` makes up a limit for each length that has none.
    pub fn text(&self, rules: &[&Rule], longest: impl Fn(&Variable) -> i128) -> String {
        let (mut variables, mut lines) = (self.variables.clone(), Vec::new());
        for &rule in rules {
            match rule {
                Rule::Line(line) => lines.push(line.clone()),
                &Rule::AtMost(id, most) => variables[id].limit_to(most),
                Rule::Pattern(id, pattern) => variables[*id].pattern = Some(pattern.clone()),
                Rule::Length(id, length) => {
                    // The word's own bounds still hold, where the length's do not imply them.
                    let given = self.variables.iter().find(|own| own.term() == *length);
                    let number = length.parse().unwrap_or(0);
                    let (least, most) = given.map_or((number, number), |own| (own.least, own.most));
                    let (own, word) = (&self.variables[*id], &mut variables[*id]);
                    lines.extend(
                        (least < own.least).then(|| format!("{} >= {}", own.term(), own.low)),
                    );
                    lines.extend(
                        (most > own.most).then(|| format!("{} <= {}", own.term(), own.high)),
                    );
                    (word.low, word.high, word.is_guessed) =
                        (length.clone(), length.clone(), false);
                }
            }
        }
        for variable in variables.iter_mut().filter(|variable| variable.is_open()) {
            variable.limit_to(
                longest(variable)
                    .max(variable.most_given)
                    .max(variable.least),
            );
            variable.is_guessed = true;
        }
        let bounds = variables.iter().flat_map(Variable::constraints).collect();
        [self.layout.clone(), vec!["---".to_owned()], bounds, lines]
            .concat()
            .join("\n")
            + "\n"
    }
}
