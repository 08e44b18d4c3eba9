//! The lines below `---`, as they are written.

use super::cursor::Cursor;
use super::dots::Ends;
use super::term::{Form, Mention, Term};
use super::{MOST_PLACES, dots};
use crate::input::description::error::{Parsed, Place};

pub(super) enum Constraint<'a> {
    /// One of the comparisons of a chain such as `1 <= u, v <= n`.
    Comparison {
        stated: Stated<'a>,
        conditions: Vec<Stated<'a>>,
    },
    /// A list that a chain spells out.
    Dots(Ends<'a>),
    Kind {
        names: Vec<Mention<'a>>,
        kind: StatedKind<'a>,
    },
    Property {
        place: Place,
        property: Property,
        nodes: Option<Term<'a>>,
        names: Vec<Mention<'a>>,
    },
}

/// A comparison of two terms.
#[derive(Clone)]
pub(super) struct Stated<'a> {
    pub left: Term<'a>,
    pub sign: Sign,
    pub right: Term<'a>,
}

impl<'a> Stated<'a> {
    /// `>` and `>=` are turned round, so that no other code has to know them.
    pub fn new(left: Term<'a>, sign: Sign, right: Term<'a>) -> Self {
        match sign {
            Sign::AtLeast => Self::new(right, Sign::AtMost, left),
            Sign::Greater => Self::new(right, Sign::Less, left),
            _ => Self { left, sign, right },
        }
    }

    pub fn mentions(&self) -> Vec<&Mention<'a>> {
        [self.left.mentions(), self.right.mentions()].concat()
    }
}

/// Groups of terms, with a sign between each two groups.
pub(super) struct Chain<'a> {
    pub groups: Vec<Vec<Term<'a>>>,
    pub signs: Vec<Sign>,
}

#[derive(Clone, Copy)]
pub(super) enum StatedKind<'a> {
    /// A pattern is parsed only where its variable is read, since its counts refer to earlier
    /// values.
    Pattern(Cursor<'a>),
    Decimal(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
    Differs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Property {
    Distinct,
    Sorted,
    Permutation,
    Simple,
    Connected,
    Tree,
}

const SIGNS: [(&str, Sign); 14] = [
    ("<=", Sign::AtMost),
    ("≤", Sign::AtMost),
    ("≦", Sign::AtMost),
    ("⩽", Sign::AtMost),
    ("<", Sign::Less),
    (">=", Sign::AtLeast),
    ("≥", Sign::AtLeast),
    ("≧", Sign::AtLeast),
    ("⩾", Sign::AtLeast),
    (">", Sign::Greater),
    ("!=", Sign::Differs),
    ("≠", Sign::Differs),
    ("==", Sign::Equal),
    ("=", Sign::Equal),
];

const PROPERTIES: [(&str, Property); 6] = [
    ("distinct", Property::Distinct),
    ("sorted", Property::Sorted),
    ("permutation", Property::Permutation),
    ("simple", Property::Simple),
    ("connected", Property::Connected),
    ("tree", Property::Tree),
];

impl<'a> Constraint<'a> {
    /// Reads all that one line states.
    pub fn parse(mut cursor: Cursor<'a>) -> Parsed<Vec<Self>> {
        let mut ahead = cursor;
        if let Ok(names) = ahead.list(name)
            && ahead.take("~")
        {
            let kind = StatedKind::Pattern(ahead);
            return Ok(vec![Self::Kind { names, kind }]);
        }
        let (place, mut ahead) = (cursor.place(), cursor);
        let function = ahead.take_name().filter(|_| ahead.take("("));
        let constraint = match PROPERTIES.iter().find(|(name, _)| Some(*name) == function) {
            Some(&(_, stated)) => property(&mut ahead, stated, place)?,
            None if function == Some("decimals") => decimals(&mut ahead)?,
            None => return comparisons(&mut cursor),
        };
        ahead.require(")")?;
        ahead.finish()?;
        Ok(vec![constraint])
    }
}

fn name<'a>(cursor: &mut Cursor<'a>) -> Parsed<Mention<'a>> {
    Mention::parse(cursor, 0)
}

/// A chain, and the condition that may follow it.
fn comparisons<'a>(cursor: &mut Cursor<'a>) -> Parsed<Vec<Constraint<'a>>> {
    let mut lists = Vec::new();
    let (stated, mut conditions) = (chain(cursor, &mut lists)?, Vec::new());
    if cursor.take_keyword("if") {
        conditions = chain(cursor, &mut lists)?;
    } else if cursor.take("(") {
        conditions = chain(cursor, &mut lists)?;
        cursor.require(")")?;
    }
    if !cursor.is_at_end() {
        return Err(cursor.expected(OPERATOR));
    }
    let constraint = |stated| Constraint::Comparison {
        stated,
        conditions: conditions.clone(),
    };
    let lists = lists.into_iter().map(Constraint::Dots);
    Ok(lists.chain(stated.into_iter().map(constraint)).collect())
}

const OPERATOR: &str = "an operator such as `*`, or a comparison such as `<=`";

/// `lists` gains the lists that the chain spells out with dots.
fn chain<'a>(cursor: &mut Cursor<'a>, lists: &mut Vec<Ends<'a>>) -> Parsed<Vec<Stated<'a>>> {
    let (mut groups, mut signs) = (vec![cursor.list(Term::parse)?], Vec::new());
    while let Some(sign) = cursor.take_any(&SIGNS) {
        signs.push(sign);
        groups.push(cursor.list(Term::parse)?);
    }
    if cursor.rest.starts_with('[') {
        return cursor
            .fail("an array's name alone stands for each of its values; an item is `a_i`");
    }
    if signs.is_empty() {
        return Err(cursor.expected(OPERATOR));
    }
    let mut chain = Chain { groups, signs };
    lists.extend(dots::ends(&chain));
    let of_dots = dots::collapse(&mut chain, lists)?;
    let mut stated = Vec::new();
    for (index, &sign) in chain.signs.iter().enumerate() {
        let (lefts, rights) = (chain.sides(index).1, chain.sides(index + 1).0);
        for left in lefts {
            let each = |right: &Term<'a>| Stated::new(left.clone(), sign, right.clone());
            stated.extend(rights.iter().map(each));
        }
    }
    stated.extend(of_dots);
    Ok(stated)
}

impl<'a> Chain<'a> {
    /// The terms of a group that the sign before it is about, and those that the sign after it is.
    /// They differ where a new chain begins, as in `1 <= n <= 5, 1 <= m <= 7`.
    fn sides(&self, index: usize) -> (&[Term<'a>], &[Term<'a>]) {
        let is_inner = 0 < index && index < self.signs.len();
        match &self.groups[index][..] {
            group @ [_, .., last] if is_inner && last.mentions().is_empty() => {
                group.split_at(group.len() - 1)
            }
            group => (group, group),
        }
    }
}

fn property<'a>(
    cursor: &mut Cursor<'a>,
    property: Property,
    place: Place,
) -> Parsed<Constraint<'a>> {
    let mut nodes = None;
    if matches!(property, Property::Connected | Property::Tree) {
        nodes = Some(Term::parse(cursor)?);
        cursor.require(",")?;
    }
    let names = cursor.list(name)?;
    let cause = match (property, &names[..]) {
        (Property::Distinct, _) | (Property::Sorted | Property::Permutation, [_]) => None,
        (Property::Sorted | Property::Permutation, _) => Some("this takes one name"),
        (_, [one, other]) if one.name != other.name => None,
        (Property::Simple, _) => Some("this takes the two ends of an edge, as in `simple(u, v)`"),
        _ => Some("this takes the number of nodes and the two ends of an edge, as in `(n, u, v)`"),
    };
    match cause {
        Some(cause) => place.fail(cause),
        None => Ok(Constraint::Property {
            place,
            property,
            nodes,
            names,
        }),
    }
}

/// The arguments of `decimals(x, y, 2)`.
fn decimals<'a>(cursor: &mut Cursor<'a>) -> Parsed<Constraint<'a>> {
    let error = cursor.expected(&format!(
        "names and up to {MOST_PLACES} places, as in `decimals(x, y, 2)`"
    ));
    let mut terms = cursor.list(Term::parse)?;
    let places = match terms.pop().map(|term| term.form) {
        Some(Form::Number { digits, places: 0 }) if digits <= MOST_PLACES.into() => digits as u32,
        _ => return Err(error),
    };
    if terms.is_empty() || !terms.iter().all(|term| matches!(term.form, Form::Name(_))) {
        return Err(error);
    }
    Ok(Constraint::Kind {
        names: terms.iter().flat_map(Term::mentions).cloned().collect(),
        kind: StatedKind::Decimal(places),
    })
}
