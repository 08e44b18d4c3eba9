//! One argument of a function as variables of a description.

use std::collections::BTreeSet;

use super::constraints::Constraints;
use crate::base::text::{Literal, pattern};
use crate::input::description::{guessed, letter_class};
use crate::input::infer::form;
use crate::program::function::{Parameter, Type};

/// With no bound stated, a size goes this far, and so does a value that no sample shows.
const USUAL_MOST: i128 = 10;
const WIDEST_TUPLE: usize = 5;
const RESERVED: [&str; 14] = [
    "i", "j", "min", "max", "abs", "sum", "count", "len", "times", "until", "if", "end", "sorted",
    "tree",
];

pub(super) struct Argument {
    /// As the statement calls it.
    pub name: String,
    /// The length of the list, and then of its rows.
    pub sizes: Vec<Size>,
    /// One, or one for each place of a list of short rows, such as edges.
    pub columns: Vec<Column>,
    pub item: Type,
}

pub(super) struct Size {
    pub name: String,
    /// Each row has a length of its own.
    pub is_open: bool,
    seen: Vec<i128>,
}

pub(super) struct Column {
    pub name: String,
    /// Its name in a statement's `edges[i] = [u, v]`.
    pub alias: Option<String>,
    seen: Vec<Literal>,
}

fn items(value: &Literal) -> &[Literal] {
    match value {
        Literal::List(items) => items,
        _ => &[],
    }
}

impl Argument {
    /// `None` if its type is not known, or is more than a list of lists.
    pub fn new(parameter: &Parameter, seen: &[&Literal], statement: &str) -> Option<Self> {
        let mut item = seen
            .iter()
            .copied()
            .fold(parameter.kind.clone(), Type::seen_as);
        let mut base = parameter.name.replace('_', "");
        if RESERVED.contains(&&*base) {
            base += "Value";
        }
        let (mut values, mut sizes) = (seen.to_vec(), Vec::new());
        while let Type::List(inner) = item {
            sizes.push(Size {
                name: format!("{base}{}", ["Length", "Width"].get(sizes.len())?),
                is_open: false,
                seen: values
                    .iter()
                    .map(|list| items(list).len() as i128)
                    .collect(),
            });
            (item, values) = (*inner, values.iter().flat_map(|list| items(list)).collect());
        }
        let column = |name: String, alias: Option<String>, seen: Vec<&Literal>| Column {
            name,
            alias,
            seen: seen.into_iter().cloned().collect(),
        };
        let aliases = tuple_in(statement, &parameter.name).filter(|names| {
            sizes.len() == 2
                && sizes[1]
                    .seen
                    .iter()
                    .all(|&width| width == names.len() as i128)
        });
        let columns = match aliases {
            Some(aliases) => {
                sizes.pop();
                let width = aliases.len();
                let at = |place: usize| {
                    Vec::from_iter(values.iter().copied().skip(place).step_by(width))
                };
                let letters = (0..width).zip('A'..).zip(aliases);
                letters
                    .map(|((place, letter), alias)| {
                        column(format!("{base}{letter}"), alias, at(place))
                    })
                    .collect()
            }
            None => vec![column(base, None, values)],
        };
        if let Some(width) = sizes.get_mut(1) {
            let widths = |list: &Literal| {
                BTreeSet::from_iter(items(list).iter().map(|row| items(row).len()))
            };
            width.is_open = seen.iter().any(|list| widths(list).len() > 1);
        }
        (item != Type::Any).then(|| Self {
            name: parameter.name.clone(),
            sizes,
            columns,
            item,
        })
    }

    pub fn has_words(&self) -> bool {
        matches!(self.item, Type::Text | Type::Letter)
    }

    pub fn layout(&self) -> String {
        let values = Vec::from_iter(self.columns.iter().map(|column| &*column.name)).join(" ");
        match &self.sizes[..] {
            [] => values,
            // A string on a line of its own may be empty, or have spaces.
            [length] if self.item == Type::Text || self.columns.len() > 1 => {
                format!("{} times: {values}", length.name)
            }
            [length] => format!("{values}[{}]", length.name),
            [length, width, ..] => {
                let end = if width.is_open { " until end" } else { "" };
                format!("{} times: {values}[{}{end}]", length.name, width.name)
            }
        }
    }

    /// The lines for all that the statement has left open, as the samples suggest it.
    pub fn guesses(&self, stated: &Constraints) -> Vec<String> {
        let mut lines = Vec::new();
        let mut bound = |name: &str, [least, most]: [i128; 2]| {
            let least = (!stated.lower.contains(name)).then(|| format!("{least} <= "));
            let most = (!stated.upper.contains(name)).then(|| format!(" <= {most}"));
            if least.is_some() || most.is_some() {
                let [least, most] = [least, most].map(Option::unwrap_or_default);
                lines.push(guessed(format!("{least}{name}{most}")));
            }
        };
        for (depth, size) in self.sizes.iter().enumerate() {
            bound(&size.name, range_of_a_size(&size.seen, depth > 0));
        }
        let mut kinds = Vec::new();
        for Column { name, seen, .. } in &self.columns {
            let texts = Vec::from_iter(seen.iter().filter_map(|it| match it {
                Literal::Number(text) | Literal::Text(text) => Some(text.as_str()),
                _ => None,
            }));
            if self.item == Type::Boolean {
                kinds.push(format!("{name} ~ (true|false)"));
            } else if self.has_words() {
                let lengths = Vec::from_iter(texts.iter().map(|text| text.len() as i128));
                if self.item == Type::Text && !stated.single_letters.contains(name) {
                    bound(
                        &format!("len({name})"),
                        range_of_a_size(&lengths, !self.sizes.is_empty()),
                    );
                }
                if !stated.spelled.contains(name) {
                    let more = if self.item == Type::Text { "*" } else { "" };
                    let any_word = || class_of(&texts.concat()) + more;
                    let spelling = form(texts.iter().copied()).unwrap_or_else(any_word);
                    kinds.push(guessed(format!("{name} ~ {spelling}")));
                }
            } else {
                let numbers = texts.iter().filter_map(|text| text.parse::<f64>().ok());
                let least = numbers
                    .clone()
                    .map(|it| it.floor() as i128)
                    .min()
                    .unwrap_or(1);
                let most = numbers
                    .map(|it| it.ceil() as i128)
                    .max()
                    .unwrap_or(USUAL_MOST);
                bound(name, [least.min(1), most.max(2)]);
                kinds.extend(
                    (self.item == Type::Real).then(|| guessed(format!("decimals({name}, 5)"))),
                );
            }
        }
        [lines, kinds].concat()
    }
}

/// Rows or words that all have one size probably must.
fn range_of_a_size(seen: &[i128], may_be_fixed: bool) -> [i128; 2] {
    match (seen.iter().min(), seen.iter().max()) {
        (Some(&least), Some(&most)) if least == most && may_be_fixed && seen.len() > 2 => {
            [least, most]
        }
        (Some(&least), Some(&most)) => [least.min(1), most.max(USUAL_MOST)],
        _ => [1, USUAL_MOST],
    }
}

/// The class of a pattern that has these letters, or lower case if there are none.
pub(super) fn class_of(letters: &str) -> String {
    match letters {
        "" => letter_class('a'..='z'),
        _ => letter_class(letters.chars()),
    }
}

/// The names of the places of each row, if the statement says that there are only a few.
fn tuple_in(statement: &str, name: &str) -> Option<Vec<Option<String>>> {
    let name = regex_lite::escape(name);
    let named = pattern(&format!(r"\b{name}\[[ij]\] ?==? ?\[([^\]\[]+)\]")).captures(statement);
    let named = named.map(|it| {
        Vec::from_iter(
            it[1]
                .split(',')
                .map(|name| Some(name.replace([' ', '_', '{', '}'], ""))),
        )
    });
    let counted = || {
        pattern(&format!(r"\b{name}\[[ij]\]\.length ?==? ?(\d)\b")).captures(statement)?[1]
            .parse()
            .ok()
    };
    let places = named.or_else(|| Some(vec![None; counted()?]))?;
    (2..=WIDEST_TUPLE).contains(&places.len()).then_some(places)
}
