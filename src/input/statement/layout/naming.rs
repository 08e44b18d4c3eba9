//! Gives each value of a layout its name in the description, and prints the layout.

use std::collections::BTreeSet;

use super::search::Found;
use super::{Anchor, Field, Item, Line, Shape};
use crate::input::statement::formula::{Expression, Kind, Name};
use crate::input::statement::sentence::Sentence;

const EMPTY_LINE: &str = "\"\"";
const MOST_VARIABLES: usize = 60;
/// Words of the description language, which no value may have for its name.
const RESERVED: [&str; 12] = [
    "times", "until", "end", "one", "of", "if", "len", "sum", "count", "min", "max", "abs",
];

#[derive(Debug)]
pub(crate) struct Variable {
    pub name: String,
    /// Its length is in the description's names.
    pub field: Field,
    /// The number of the lines that it is on, which its neighbours share.
    pub item: usize,
    /// How often those lines come, if not once.
    pub rows: Option<Expression>,
    pub is_in_choice: bool,
    pub is_in_tests: bool,
    /// The count of tests that run up to an end. It is not in the input.
    pub is_hidden: bool,
    /// Its values in the samples.
    pub seen: Vec<String>,
    /// An earlier value that was the length of each of those.
    pub seen_length: Option<Expression>,
}

impl Variable {
    pub fn is_list(&self) -> bool {
        matches!(self.field.shape, Shape::List(_))
    }

    /// How many positions tell its values apart, within one test.
    pub fn dimensions(&self) -> usize {
        usize::from(self.rows.is_some()) + usize::from(self.is_list())
    }

    pub fn expression(&self) -> Expression {
        Expression::named(&self.name)
    }
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub lines: Vec<String>,
    pub variables: Vec<Variable>,
    pub is_guessed: bool,
    /// The sentences that it was read from.
    pub sentences: BTreeSet<usize>,
    /// The names that the statement uses for anything.
    taken: BTreeSet<String>,
}

impl Layout {
    /// `None` if a count refers to a value that is not read before it, or if there are too many.
    pub(super) fn new(
        mut found: Found,
        read_from: BTreeSet<usize>,
        sentences: &[Sentence],
    ) -> Option<Self> {
        let tokens = sentences.iter().flat_map(|sentence| &sentence.tokens);
        let names = tokens.filter_map(|token| match &token.kind {
            Kind::Name(name) => Some(name.clone()),
            _ => None,
        });
        let mut layout = Self {
            lines: Vec::new(),
            variables: Vec::new(),
            is_guessed: found.is_guessed,
            sentences: read_from,
            taken: names.collect(),
        };
        let mut margin = String::new();
        for (number, item) in std::mem::take(&mut found.items).iter().enumerate() {
            let is_in_tests = !margin.is_empty();
            let (count, lines): (Option<Expression>, &[Line]) = match item {
                Item::Lines(None, lines) => (None, lines),
                Item::Lines(Some(count), lines) | Item::Choice(count, lines) => {
                    (Some(layout.renamed(count)?), lines)
                }
                Item::Tests(count) => (Some(layout.renamed(count)?), &[]),
                Item::Until(_) => (Some(layout.add_hidden_count(number, found.most_lines)), &[]),
            };
            let mut texts = Vec::new();
            for (row, line) in lines.iter().enumerate() {
                let mut words = Vec::new();
                for (column, field) in line.iter().enumerate() {
                    let seen = found
                        .seen
                        .remove(&[number, row, column])
                        .unwrap_or_default();
                    let length = seen
                        .lengths
                        .last()
                        .map(|name| Expression::Name(name.clone()));
                    words.push(layout.add(Variable {
                        name: String::new(),
                        field: field.clone(),
                        item: number,
                        rows: count.clone(),
                        is_in_choice: matches!(item, Item::Choice(..)),
                        is_in_tests,
                        is_hidden: false,
                        seen: seen.values,
                        seen_length: length.and_then(|length| layout.renamed(&length)),
                    })?);
                }
                texts.push(if words.is_empty() {
                    EMPTY_LINE.to_owned()
                } else {
                    words.join(" ")
                });
            }
            let manner = match item {
                Item::Choice(..) => " one of".to_owned(),
                Item::Until(None) => " until end".to_owned(),
                Item::Until(Some(line)) => format!(" until \"{line}\""),
                _ => String::new(),
            };
            let lines = match (count, &texts[..]) {
                (None, _) => texts,
                (Some(count), [line]) => vec![format!("{count} times{manner}: {line}")],
                (Some(count), _) => {
                    let indented = texts.iter().map(|line| format!("    {line}"));
                    [format!("{count} times{manner}:")]
                        .into_iter()
                        .chain(indented)
                        .collect()
                }
            };
            layout
                .lines
                .extend(lines.iter().map(|line| format!("{margin}{line}")));
            if matches!(item, Item::Tests(_) | Item::Until(_)) {
                margin += "    ";
            }
        }
        Some(layout)
    }

    pub fn has_empty_line(&self) -> bool {
        self.lines.iter().any(|line| line.trim() == EMPTY_LINE)
    }

    fn renamed(&self, count: &Expression) -> Option<Expression> {
        count.rewrite(&mut |part| {
            let name = part.as_name()?;
            let singles = || {
                self.variables
                    .iter()
                    .rev()
                    .filter(|variable| variable.field.shape == Shape::Single)
            };
            let exact = singles().find(|variable| variable.field.written == *name);
            let alike = || {
                singles().find(|variable| {
                    variable
                        .field
                        .written
                        .stem()
                        .eq_ignore_ascii_case(&name.stem())
                })
            };
            let position = || (name.base == "i").then(|| part.clone());
            Some(
                exact
                    .or_else(alike)
                    .map(Variable::expression)
                    .or_else(position),
            )
        })
    }

    fn add_hidden_count(&mut self, item: usize, most_lines: usize) -> Expression {
        let name = self.free_name("tests");
        self.variables.push(Variable {
            field: Field::new(Name::plain(&name), Shape::Single, Anchor::END),
            name: name.clone(),
            item,
            rows: None,
            is_in_choice: false,
            is_in_tests: false,
            is_hidden: true,
            seen: vec![most_lines.max(10).to_string()],
            seen_length: None,
        });
        Expression::named(&name)
    }

    /// Gives the field's text in the layout.
    fn add(&mut self, mut variable: Variable) -> Option<String> {
        if self.variables.len() == MOST_VARIABLES {
            return None;
        }
        match &mut variable.field.shape {
            Shape::Tag(tag) if tag.parse::<u32>().is_ok() => return Some(tag.clone()),
            Shape::Tag(tag) => return Some(format!("\"{tag}\"")),
            Shape::List(length) | Shape::Glued(length) => *length = self.renamed(length)?,
            _ => {}
        }
        // Kinds of query that are drawn together share their names, and so their constraints.
        let is_twin = |other: &&mut Variable| {
            other.is_in_choice && other.item == variable.item && other.field == variable.field
        };
        let name = match self.variables.iter_mut().find(is_twin) {
            Some(twin) => {
                twin.seen.append(&mut variable.seen);
                twin.name.clone()
            }
            None => self.new_name(&variable),
        };
        let text = match (&variable.field.shape, variable.field.first) {
            (Shape::List(length), first @ (0 | 2..100)) if variable.rows.is_none() => {
                let last = Expression::count(&Expression::number(2 - first), length);
                format!("{name}[{first}..{last}]")
            }
            (Shape::List(length), _) => format!("{name}[{length}]"),
            _ => name.clone(),
        };
        if self.variables.iter().all(|other| other.name != name) {
            self.variables.push(Variable { name, ..variable });
        }
        Some(text)
    }

    fn new_name(&self, variable: &Variable) -> String {
        if variable.field.is_named {
            return self.free_name(&variable.field.written.stem());
        }
        let is_word = variable
            .seen
            .iter()
            .any(|value| value.parse::<f64>().is_err());
        let letters = match variable.dimensions() {
            _ if is_word => "stwz",
            0 => "nmkxyz",
            _ => "abcdefgh",
        };
        let mut names = letters.chars().map(String::from);
        let unused = names.find(|name| !self.taken.contains(name) && self.free_name(name) == *name);
        unused.unwrap_or_else(|| self.free_name("value"))
    }

    fn free_name(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let is_free = |name: &String| {
            !RESERVED.contains(&name.as_str())
                && self.variables.iter().all(|variable| variable.name != *name)
        };
        [wanted.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or_default()
    }
}
